import { type ReactElement, useCallback, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { flushSync } from "react-dom";
import { messageOf } from "../../../../core/errors.js";
import { quote } from "../../../../core/words.js";
import { Button, IconButton } from "../../../../views/web/page/button.js";
import { download } from "../../../../views/web/page/download.js";
import { LocalPlay } from "../../../../views/web/page/local-play.js";
import { Header } from "../../../../views/web/page/panels/header.js";
import { useTimeout } from "../../../../views/web/page/use-timeout.js";
import { keepsNumbers } from "../identities.js";
import { type Identity, type Thing, thingAt } from "../level.js";
import type { Opening } from "../protocol.js";
import { type AdvisedFault, advised } from "./advice.js";
import { address, ask } from "./api.js";
import { Board } from "./board.js";
import { Clash } from "./clash.js";
import type { Desk } from "./desk.js";
import { Findings, heatTally, type Layers } from "./findings.js";
import { EditingKeys, useCommandKeys, usePlayKey } from "./keys.js";
import type { Shown } from "./marks.js";
import { sceneOf } from "./picture.js";
import { consequences, Properties } from "./properties.js";
import { SetAside } from "./set-aside.js";
import { Source } from "./source.js";
import { type Tool, Toolbar } from "./tools.js";
import { type Latest, useResults } from "./use-results.js";
import type { Workspace } from "./workspace.js";

const LOOK_EVERY_MS = 700;

interface Selection {
  readonly identity: Identity | undefined;
  readonly beginsDoor?: boolean;
}

export function Editor({ opening, workspace }: { opening: Opening; workspace: Workspace }): ReactElement {
  const { text, typing, left, past, future, level, broken, clash, cutOff } = useSyncExternalStore(
    workspace.subscribe,
    () => workspace.state,
  );
  const latest = useResults(text, cutOff === undefined);
  const [tool, takeTool] = useState<Tool>("select");
  const [chosen, setChosen] = useState<Selection>(() => resumedIn(workspace));
  const [revealed, setRevealed] = useState<{ thing: Thing }>();
  const [layers, setLayers] = useState<Layers>({ verdict: true, heat: "catches" });
  const [source, setSource] = useState<{ goTo?: { line: number } }>();
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const [notice, setNotice] = useState<{ text: string; undoable: boolean }>();
  const say = useCallback((text: string, undoable = false) => setNotice({ text, undoable }), []);
  // It goes away by itself, after time enough to read it.
  useTimeout(notice, 2500 + 70 * (notice?.text.length ?? 0), () => setNotice(undefined));
  const [whyNotSaved, setWhyNotSaved] = useState<string>();
  const drawnAt = useRef(new Map());
  const scene = useMemo(() => sceneOf(level, drawnAt.current), [level]);
  const shown = useShown(latest, layers, level.identities.room);
  const compiled = latest.compiled?.stale ? undefined : latest.compiled;
  const faults = useMemo(() => advised(compiled?.faults ?? [], level), [compiled?.faults, level]);
  const selected = level.thingOf(chosen.identity);
  const { isUnsaved } = workspace;

  const select: Desk["select"] = (thing, reveal) => {
    // After an edit, the thing is one of a level that this render has not seen.
    setChosen({ identity: thing && workspace.state.level.identityOf(thing) });
    if (reveal && thing) setRevealed({ thing });
  };
  const setTool = (next: Tool): void => {
    takeTool(next);
    setChosen(({ identity }) => ({ identity }));
  };
  const desk: Desk = {
    opening,
    level,
    scene,
    faults,
    selected,
    beginsDoor: selected !== undefined && chosen.beginsDoor === true,
    typing,
    tool,
    setTool,
    select,
    beginDoor: (room) => setChosen({ identity: level.identityOf(room), beginsDoor: true }),
    type: (slot, typed) => workspace.typeIn(slot, typed),
    enterTyping: () => void workspace.enterTyping(),
    say,
    edit: (change, reveal) =>
      workspace.edit(change, level).then(
        // At once, so that the next key acts on it.
        (thing) => thing && flushSync(() => select(thing as Thing, reveal)),
        (error) => say(messageOf(error)),
      ),
    remove(thing) {
      select(undefined);
      const message = `Deleted ${level.label(thing)}. ${consequences(level, thing, true)}`;
      workspace
        .edit((level) => level.delete(thing), level)
        .then(
          () => say(message, true),
          (error) => say(messageOf(error)),
        );
    },
  };

  const save = (): void => {
    setWhyNotSaved(undefined);
    workspace.save().then(
      (saved) => {
        const refused = workspace.state.typing.find(({ refusal }) => refusal !== undefined);
        if (!saved) say(`Not saved, since ${opening.name} had changed.`);
        else if (refused === undefined) say(`Saved ${opening.name}.`);
        else say(`The ${refused.field} ${quote(refused.text)} is not saved, but the rest is. ${refused.refusal}`);
      },
      (error) => setWhyNotSaved(`Not saved. ${messageOf(error)}`),
    );
  };
  const exportPage = (): Promise<void> =>
    workspace
      .enterTyping()
      .then(() => ask("export", { text: workspace.state.text }))
      .then(async (response) => download(`${opening.name.replace(/\.\w+$/, "")}.html`, await response.blob()))
      .catch((error) => say(`Not exported. ${messageOf(error)}`));
  const travel = (way: "undo" | "redo") => (): void => {
    say("");
    void workspace[way]();
  };
  const [undo, redo] = [travel("undo"), travel("redo")];
  const showFault = ({ path, line = 1, tool }: AdvisedFault): void => {
    const thing = thingAt(path);
    if (tool !== undefined) setTool(tool);
    else if (thing && source === undefined) select(thing, true);
    else setSource({ goTo: { line } });
  };

  useEffect(() => {
    const look = async (): Promise<void> => {
      if (await workspace.look()) say(`${opening.name} changed, and was loaded again.`, true);
      setTimeout(look, LOOK_EVERY_MS);
    };
    if (workspace.isRecovered) say("Your unsaved changes from last time are back.", true);
    void look();
  }, [workspace, opening, say]);
  useEffect(() => {
    if (!wantsToPlay || compiled === undefined || compiled.scenario !== undefined) return;
    setWantsToPlay(false);
    say("Mend the level's faults before you play it.");
  }, [wantsToPlay, compiled, say]);
  useCommandKeys({ s: save, ...(!wantsToPlay && { z: undo, Z: redo, y: redo }) });
  usePlayKey(() => setWantsToPlay((wants) => !wants));

  if (wantsToPlay && compiled?.scenario !== undefined && clash === undefined) {
    const back = (
      <Button className="primary" onClick={() => setWantsToPlay(false)}>
        Edit <kbd>F4</kbd>
      </Button>
    );
    const start = { engine: address("engine.js"), scenario: compiled.scenario, seed: opening.seed };
    return <LocalPlay key={text} {...start} mode="play" tools={back} />;
  }
  const showsSource = source !== undefined || broken !== undefined;
  return (
    <>
      <Header
        title={opening.name}
        about={<span className={isUnsaved ? "unsaved" : ""}>{isUnsaved ? "Unsaved" : "Saved"}</span>}
      >
        <IconButton icon="undo" label="Undo" shortcut="Ctrl+Z" disabled={past.length === 0} onClick={undo} />
        <IconButton icon="redo" label="Redo" shortcut="Ctrl+Y" disabled={future.length === 0} onClick={redo} />
        <Button aria-pressed={showsSource} onClick={() => setSource(source ? undefined : {})}>
          Text
        </Button>
        <Button icon="download" title="One HTML file that plays this level offline" onClick={exportPage}>
          Export
        </Button>
        <Button title="Ctrl+S" onClick={save}>
          Save
        </Button>
        <Button icon="play" className="primary" onClick={() => setWantsToPlay(true)}>
          Play <kbd>F4</kbd>
        </Button>
      </Header>
      {(cutOff ?? whyNotSaved) && (
        <p className="banner row" role="alert">
          {cutOff ?? whyNotSaved}
          <Button onClick={() => download(opening.name, text)}>Download the level</Button>
        </p>
      )}
      <SetAside
        {...{ desk, left }}
        recover={(draft) =>
          workspace.recover(draft).then(
            () => {
              setChosen(resumedIn(workspace));
              say("Those unsaved changes are back.", true);
            },
            (error) => say(messageOf(error)),
          )
        }
        discard={(draft) => workspace.discard(draft)}
      />
      <main className={broken ? "editor broken" : "editor"}>
        <EditingKeys desk={desk} />
        <Toolbar tool={tool} choose={setTool} />
        <Board {...{ desk, shown, revealed }} isNarrow={showsSource}>
          <div className="asides column" role="status">
            {(broken ?? notice?.text) && (
              <p className="notice row">
                {broken ?? notice?.text}
                {notice?.undoable && !broken && <Button onClick={undo}>Undo</Button>}
              </p>
            )}
          </div>
        </Board>
        {showsSource && (
          <Source
            text={text}
            goTo={source?.goTo}
            type={(typed, amend) => {
              setSource((open) => open ?? {});
              return workspace.type(typed, amend);
            }}
          />
        )}
        <aside className="panel-column column">
          <Findings {...{ desk, text, latest, layers, setLayers, showFault }} />
          <Properties desk={desk} />
        </aside>
      </main>
      {clash !== undefined && (
        <Clash name={opening.name} page={text} file={clash} settle={(keep) => workspace.settle(keep)} />
      )}
    </>
  );
}

/** Work that is taken up again shows the field that was being typed in. */
function resumedIn({ resumed }: Workspace): Selection {
  return { identity: typeof resumed?.owner === "number" ? resumed.owner : undefined };
}

/** A stale result names rooms by number, so it is drawn only while those still mean the same rooms. */
function useShown(latest: Latest, layers: Layers, rooms: readonly Identity[]): Shown {
  const { check, odds } = latest;
  const about = useRef({ check: rooms, odds: rooms });
  for (const part of ["check", "odds"] as const) if (!latest[part]?.stale) about.current[part] = rooms;
  const tally = keepsNumbers(about.current.odds, rooms) ? heatTally(latest, layers) : undefined;
  const runs = odds?.runs ?? 1;
  const heat = useMemo(() => {
    const scaled = (by: number) => new Map(tally?.counts.map(({ id, count }) => [id, count / by]));
    return { heat: scaled(tally?.counts[0]?.count ?? 1), perRun: scaled(runs) };
  }, [tally, runs]);
  const drawn = (layers.verdict || layers.step !== undefined) && keepsNumbers(about.current.check, rooms);
  return { ...heat, heatIsStale: odds?.stale, check: drawn ? check : undefined, step: layers.step };
}
