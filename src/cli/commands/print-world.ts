import type { Authoring } from "../../core/authoring.js";
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Options } from "../../core/options.js";
import { listed, printable } from "../../core/words.js";
import { MAX_BYTES, type Syntax, tooLarge } from "../../scenario/document.js";
import { optionsOf } from "../../scenario/options.js";
import { SCENARIO_VERSION } from "../../scenario/source.js";
import { jsonLine } from "../../views/terminal/json-line.js";
import type { ScenarioFlags } from "../flags.js";
import { interruptible } from "../interrupt.js";
import { note, write } from "../output.js";

/** What `compat` leaves bare, though YAML 1.1 reads it as a tag, a date or the end of a word. */
const SPECIAL_IN_YAML_1_1 = /^(=|<<)$|^\d{4}-\d\d?-\d|^:|[?\t]/;

/** The flags of generate and convert. */
export interface WritingFlags extends ScenarioFlags {
  readonly format?: "lab" | "yaml";
  /** The dialect, which is handed to the game. */
  readonly count?: string;
  readonly exit?: string;
}

export async function authoringOf(game: Game): Promise<Authoring<unknown>> {
  if (game.authoring !== undefined) return game.authoring();
  throw new InputError(`The worlds of ${game.name} cannot be generated or converted. Those of maze can.`);
}

/**
 * Prints a scenario, or nothing at all if it would be too large to read back. `isUsers`: all that is in it came from the
 * user, who should hear of whatever is left out.
 */
export async function printWorld(game: Game, scenario: Scenario, flags: WritingFlags, isUsers: boolean): Promise<void> {
  if (flags.json || flags.format !== "lab") {
    if (flags.count !== undefined || flags.exit !== undefined)
      throw new InputError("--count and --exit go with the lab format, not with YAML or JSON.");
    return write(await scenarioText(game, scenario, flags.json ? "JSON" : "YAML"));
  }
  const authoring = await authoringOf(game);
  const { setup, description, next } = scenario;
  for (const piece of authoring.text(setup, flags)) await write(piece);
  const common = [...(description === "" ? [] : ["the description"]), ...(next === undefined ? [] : ["what is next"])];
  const lost = isUsers ? [...common, ...authoring.lostInText(setup)] : [];
  if (lost.length > 0) note(`Note: the lab format cannot hold ${listed(lost, "or")}.`);
  const sets = ownOptions(game, scenario, authoring).map(([option, value]) => `--set ${option}=${value}`);
  if (sets.length > 0) note(`Note: the lab format cannot hold options. To keep them, run it with ${sets.join(" ")}`);
}

/** A scenario as the text of a file. One too large to read back is refused. */
export async function scenarioText(game: Game, scenario: Scenario, syntax: Syntax): Promise<string> {
  const authoring = await authoringOf(game);
  const { setup, name, description, next } = scenario;
  const options = ownOptions(game, scenario, authoring);
  const refuseOver = (bytes: number): void => {
    if (bytes > MAX_BYTES[syntax]) throw tooLarge(`Written as ${syntax}, this world`, syntax);
  };
  refuseOver(authoring.leastBytes(setup));
  const document = {
    version: SCENARIO_VERSION,
    game: game.name,
    name: printable(name),
    ...(description !== "" && { description: printable(description) }),
    ...(next !== undefined && { next }),
    ...(options.length > 0 && { options: Object.fromEntries(options) }),
    ...authoring.document(setup),
  };
  const text = syntax === "JSON" ? jsonLine(document) : await yamlOf(document);
  refuseOver(Buffer.byteLength(text));
  return text;
}

/** The options that are neither at their defaults nor part of the written world. */
function ownOptions(game: Game, { options }: Scenario, authoring: Authoring<unknown>): [string, Options[string]][] {
  return Object.entries(options).filter(
    ([option, value]) => value !== optionsOf(game)[option].default && !authoring.absorbedOptions.includes(option),
  );
}

/** Each item of a list on a line of its own, and a blank line before each list. A YAML 1.1 reader reads it alike. */
async function yamlOf(value: object): Promise<string> {
  const { Document, isCollection, isScalar, isSeq, visit } = await import("yaml");
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && SPECIAL_IN_YAML_1_1.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  visit(document, {
    Pair(_, { key, value: list }) {
      if (!isSeq(list) || !isScalar(key)) return undefined;
      key.spaceBefore = true;
      for (const item of list.items) if (isCollection(item)) item.flow = true;
      return visit.SKIP;
    },
  });
  return interruptible(() => document.toString({ lineWidth: 0 }));
}
