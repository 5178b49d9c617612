import type { Compiling } from "../core/format.js";
import type { Game } from "../core/game.js";
import { COMMON_OPTIONS, type FileOption, type Option, type Options } from "../core/options.js";
import { grouped, listed, unknownName } from "../core/words.js";
import { found } from "./fault.js";

export function optionsOf(game: Game): Readonly<Record<string, Option>> {
  return { ...game.options, ...COMMON_OPTIONS };
}

export function roleBehaviours(game: Game, role: string): string[] {
  return game.roles.filter(({ name }) => name === role).flatMap(({ behaviours }) => behaviours.map(({ name }) => name));
}

/** The one of `names` that was meant, whatever its letter case. */
export function spelling<Name>(typed: string, names: readonly Name[]): Name | undefined {
  return (
    names.find((name) => String(name) === typed) ??
    names.find((name) => String(name).toLowerCase() === typed.toLowerCase())
  );
}

/** What an option accepts: "a whole number from 1 to 9". */
export function accepted(game: Game, option: Option): string {
  if (option.kind === "integer") return `a whole number from ${grouped(option.min)} to ${grouped(option.max)}`;
  if (option.kind === "number") return `a number from ${option.min} to ${option.max}`;
  if (option.kind === "boolean") return "true or false";
  if (option.kind === "chance") return "a number from 0 to 1";
  if (option.kind === "file") return "the name of a CSV file";
  return listed(option.kind === "choice" ? option.choices.map(String) : roleBehaviours(game, option.role), "or");
}

/** Checks the given values, but for files, and fills in the defaults. A default also stands in for a value that is wrong. */
export function checkOptions(
  game: Game,
  given: Readonly<Record<string, unknown>>,
  report: Compiling["report"],
): Options {
  const known = optionsOf(game);
  const options: Record<string, string | number | boolean> = {};
  for (const [name, option] of Object.entries(known)) if (option.default !== undefined) options[name] = option.default;
  for (const [name, value] of Object.entries(given)) {
    const path = ["options", name];
    if (!Object.hasOwn(known, name)) {
      report(path, unknownName("option", name, Object.keys(known)));
      continue;
    }
    const option = known[name];
    if (option.kind === "file") continue;
    const text = typeof value === "object" ? "" : String(value).trim();
    const checked = parsedValue(game, option, text);
    if (checked !== undefined) options[name] = checked;
    else if (option.kind === "behaviour" && text !== "") report(path, unknownBehaviour(game, option.role, text));
    else report(path, `${name} must be ${accepted(game, option)}, but found ${found(value)}.`);
  }
  return options;
}

export function unknownBehaviour(game: Game, role: string, name: string): string {
  return `${unknownName(`${role} behaviour`, name, roleBehaviours(game, role))} If it is your own, add --load FILE.`;
}

function parsedValue(
  game: Game,
  option: Exclude<Option, FileOption>,
  text: string,
): string | number | boolean | undefined {
  if (option.kind === "boolean")
    return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : undefined);
  if (option.kind === "choice") return spelling(text, option.choices);
  if (option.kind === "behaviour") return spelling(text, roleBehaviours(game, option.role));
  const number = text === "" ? Number.NaN : Number(text) + 0;
  if (option.kind === "chance") return number >= 0 && number <= 1 ? number : undefined;
  return (option.kind === "number" || Number.isInteger(number)) && number >= option.min && number <= option.max
    ? number
    : undefined;
}
