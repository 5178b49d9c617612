// The fields of the selected thing, or of the level as a whole.

import type { ReactElement } from "react";
import type { Path } from "../../../../core/format.js";
import { capitalised, counted, listed } from "../../../../core/words.js";
import { isMapping, startsWith } from "../../../../scenario/fault.js";
import { Button } from "../../../../views/web/page/button.js";
import { type Entry, type Identity, type Level, SORTS, type Sort, type Thing } from "../level.js";
import { chooseBot, makeExit, namedBot, referToDoor, removeStop, toggleLock } from "./changes.js";
import type { Desk } from "./desk.js";
import { CheckField, type Choice, ChoiceField, Field, TextField } from "./fields.js";
import { snapped } from "./gestures.js";
import { ALLOWANCES, numberOf } from "./typing.js";

/** More are counted, not named. */
const MOST_LISTED = 6;

/** "Deleting it also deletes…", or with `done` "This also deleted…". Empty when nothing depends on it. */
export function consequences(level: Level, thing: Thing, done: boolean): string {
  const { deleted, changed } = level.dependents(thing);
  const some = (names: string[]): string =>
    listed(
      names.length > MOST_LISTED
        ? [...names.slice(0, MOST_LISTED - 1), `${names.length - MOST_LISTED + 1} more`]
        : names,
    );
  const isPlain = (other: Thing): boolean => other.sort === "door" && level.get(other).name === undefined;
  const plain = deleted.filter(isPlain).length;
  const names = deleted.filter((other) => !isPlain(other)).map((other) => level.label(other));
  const parts = [
    deleted.length > 0 &&
      `${done ? "deleted" : "deletes"} ${some([...(plain > 0 ? [counted(plain, "door")] : []), ...names])}`,
    changed.length > 0 && `${done ? "changed" : "changes"} ${some(changed)}`,
  ].filter(Boolean);
  return parts.length === 0 ? "" : `${done ? "That" : "Deleting it"} also ${parts.join("; and it ")}.`;
}

function faultAt({ faults }: Desk, ...path: Path): string | undefined {
  return faults.find((fault) => startsWith(fault.path, path))?.message;
}

function thingsOf(level: Level, sort: Sort): Choice[] {
  return level.all(sort).map((_, id) => [`#${id}`, level.label({ sort, id })]);
}

function behavioursOf({ opening }: Desk, role: unknown): Choice[] {
  const known = Object.hasOwn(opening.behaviours, String(role)) ? opening.behaviours[String(role)] : [];
  return known.map(({ name, summary }) => [name, name, summary]);
}

export function Properties({ desk }: { desk: Desk }): ReactElement {
  const { level, selected } = desk;
  const choose = (value: string): void => {
    const [sort, id] = value.split("#");
    desk.select(id === undefined ? undefined : { sort: sort as Sort, id: Number(id) }, true);
  };
  const key = selected ? `${selected.sort}#${selected.id}` : "";
  return (
    <section className="properties scrolls" aria-label="Properties">
      <select className="picker" aria-label="Selected" value={key} onChange={({ target }) => choose(target.value)}>
        <option value="">The whole level</option>
        {SORTS.map((sort) => (
          <optgroup key={sort} label={`${capitalised(sort)}s`}>
            {thingsOf(level, sort).map(([id, label]) => (
              <option key={id} value={sort + id}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {selected ? (
        <ThingFields key={level.identityOf(selected)} desk={desk} thing={selected} />
      ) : (
        <LevelFields desk={desk} />
      )}
    </section>
  );
}

function ThingFields({ desk, thing }: { desk: Desk; thing: Thing }): ReactElement {
  const { level, edit } = desk;
  const { sort, id } = thing;
  const entry = level.get(thing);
  const set = (fields: Entry): void => edit((level) => level.set(thing, fields));
  const about = (field: string, label = capitalised(field)) => ({ label, fault: faultAt(desk, `${sort}s`, id, field) });
  const text = (field: string) => ({
    ...about(field),
    desk,
    slot: { owner: level.identityOf(thing) as Identity, field },
  });
  /** A field that names another thing. `others` are choices that are not things. */
  const reference = (field: string, to: Sort, others: Choice[] = [], choices = thingsOf(level, to)): ReactElement => {
    const found = level.find(to, entry[field]);
    const commit = (value: string): void =>
      edit((level) => {
        const other = /^#\d+$/.test(value) ? Number(value.slice(1)) : undefined;
        const named =
          other !== undefined && (to === "door" ? referToDoor(level, other) : level.refer({ sort: to, id: other }));
        level.set(thing, { [field]: named === false ? numberOf(value) : named });
      });
    const value = found === undefined ? String(entry[field] ?? "") : `#${found}`;
    return <ChoiceField {...about(field)} {...{ value, commit }} choices={[...others, ...choices]} />;
  };
  const isGuard = sort === "creature" && entry.kind === "guard";
  const targets = thingsOf(level, "creature").filter(
    (_, other) => level.get({ sort: "creature", id: other }).kind !== "guard",
  );
  const stray = desk.faults.filter(({ path }) => startsWith(path, [`${sort}s`, id]) && path.length === 3);
  return (
    <>
      <TextField {...text("name")} placeholder="None" />
      {sort === "room" && <TextField {...text("description")} long placeholder="What a player reads on coming in" />}
      {sort === "door" && (
        <>
          {reference("from", "room")}
          {reference("to", "room", [[String(level.outside), "outside"]])}
          <CheckField
            {...about("locked")}
            value={entry.locked === true}
            commit={() => edit((level) => toggleLock(level, thing))}
          />
          {level.exit !== id && (
            <Button onClick={() => edit((level) => makeExit(level, thing))}>Make it the exit</Button>
          )}
        </>
      )}
      {(sort === "key" || sort === "creature") && reference("room", "room")}
      {sort === "key" && reference("opens", "door")}
      {sort === "creature" && (
        <>
          <ChoiceField
            {...about("kind")}
            value={String(entry.kind ?? "")}
            choices={Object.keys(desk.opening.behaviours).map((kind) => [kind, kind])}
            commit={(kind) =>
              set({ kind, behaviour: undefined, ...(kind !== "guard" && { target: undefined, route: undefined }) })
            }
          />
          <ChoiceField
            {...about("behaviour")}
            value={String(entry.behaviour ?? "")}
            choices={[
              ["", level.route(id).length > 0 ? "walks its route" : "as the level says"],
              ...behavioursOf(desk, entry.kind),
            ]}
            commit={(behaviour) => set({ behaviour: behaviour || undefined })}
          />
        </>
      )}
      {isGuard && reference("target", "creature", [["", "the player"]], targets)}
      {isGuard && <RouteField {...{ desk, thing }} />}
      {stray
        .filter(({ message }) => message.startsWith("There is no field") || message.startsWith("Only a guard"))
        .map(({ path }) => (
          <Button key={path[2]} onClick={() => set({ [path[2]]: undefined })}>
            Remove the field “{path[2]}”
          </Button>
        ))}
      <div className="deleting row fine">
        <Button onClick={() => desk.remove(thing)}>Delete</Button>
        <p>{consequences(level, thing, false)}</p>
      </div>
    </>
  );
}

function RouteField({ desk, thing }: { desk: Desk; thing: Thing }): ReactElement {
  const stops = desk.level.route(thing.id).map((stop) => desk.level.roomLabel(stop));
  const remove = (stop: number): void => desk.edit((level) => removeStop(level, thing, stop));
  return (
    <Field label="Route" fault={faultAt(desk, "creatures", thing.id, "route")}>
      {() => (
        <div className="stops row wraps">
          {[...stops.entries()].map(([stop, name]) => (
            <Button key={stop} aria-label={`Remove stop ${stop + 1}, ${name}`} onClick={() => remove(stop)}>
              {name} ×
            </Button>
          ))}
          <Button className="add" onClick={() => desk.setTool("route")}>
            {stops.length === 0 ? "Draw a route" : "Add stops"}
          </Button>
        </div>
      )}
    </Field>
  );
}

function LevelFields({ desk }: { desk: Desk }): ReactElement {
  const { level, edit, opening } = desk;
  const given = isMapping(level.document.options) ? level.document.options : {};
  const field = (name: string) => ({
    label: capitalised(name),
    fault: faultAt(desk, name),
    desk,
    slot: { owner: "level", field: name } as const,
  });
  const unplaced = desk.scene.places.filter(({ id, unexplored }) => !unexplored && level.at(id) === undefined);
  const keepLayout = (): void =>
    edit((level) => {
      for (const { id, at } of unplaced) level.set({ sort: "room", id }, { at: [...snapped(at ?? [0, 0], 10)] });
    });
  // The options for capacity and leadership only override those fields, so they are shown only in a file that has them.
  const options = Object.entries(opening.options).filter(([name]) => !ALLOWANCES.includes(name) || name in given);
  return (
    <>
      <TextField {...field("name")} placeholder={opening.name.replace(/\.\w+$/, "")} />
      <TextField {...field("description")} long />
      <TextField {...field("ending")} long placeholder="What a player reads on winning" />
      <TextField {...field("next")} placeholder="Where a win leads: a file beside this one, or a built-in name" />
      {ALLOWANCES.map((name) => (
        <TextField key={name} {...field(name)} placeholder="1" help={opening.options[name].summary} />
      ))}
      {unplaced.length > 0 && (
        <Button title="Some rooms have no place in the file, and are laid out afresh each time" onClick={keepLayout}>
          Keep this layout
        </Button>
      )}
      <h2>Options</h2>
      {options.map(([name, option]) => {
        const common = { label: name, help: option.summary, fault: faultAt(desk, "options", name) };
        if (option.kind !== "behaviour" && option.kind !== "choice") {
          const slot = { owner: "options", field: name } as const;
          return <TextField key={name} {...common} {...{ desk, slot }} placeholder={String(option.default ?? "")} />;
        }
        const isBot = name === "player";
        const value = String((isBot ? namedBot(level) : given[name]) ?? "");
        const commit = (text: string): void =>
          edit((level) => (isBot ? chooseBot(level, text || undefined) : level.setOption(name, numberOf(text))));
        const choices =
          option.kind === "choice"
            ? option.choices.map((choice): Choice => [String(choice), String(choice)])
            : behavioursOf(desk, option.role);
        const unset = `default (${option.default})`;
        return <ChoiceField key={name} {...common} {...{ value, commit }} choices={[["", unset], ...choices]} />;
      })}
    </>
  );
}
