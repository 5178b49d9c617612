import { InputError } from "../core/errors.js";
import type { Compiling, Path } from "../core/format.js";
import type { Game, Scenario } from "../core/game.js";
import { unknownName } from "../core/words.js";
import { shareScenario } from "../engine/state/scenario-data.js";
import { type Fault, isMapping, startsWith } from "./fault.js";
import { type DataFile, type DataReader, readFiles } from "./file-options.js";
import { checkOptions, optionsOf, roleBehaviours, spelling, unknownBehaviour } from "./options.js";
import { keepOrigin, type Recipe } from "./recipe.js";
import { shapeFaults } from "./schema-faults.js";
import { applySetting, parseSetting, removalOf, type Setting, unquoted } from "./sets.js";

/** Compiling stops here, so that a huge file that is wrong all through is still refused at once. */
const MAX_FAULTS = 100;
const MAX_FAULTS_SHOWN = 20;
/** Thrown through a game's `compile`, to end it. */
const STOP = new Error("The scenario has faults.");

/** A scenario as it was read, before `--set` and before its game has checked it. */
export interface Draft extends Recipe {
  readonly game: Game;
  readonly name: string;
  readonly description: string;
  /** Empty, or "none", at the end of a chain. */
  readonly next?: string;
  /** Reads the files that its options name. Without it, none can be. */
  readonly readData?: DataReader;
  /** Those found in reading it. */
  readonly faults?: readonly Fault[];
  /** "prison.yaml, line 12". Without it, an error gives the scenario's name. */
  placeOf?(path: Path): Promise<string>;
}

/** There is a scenario exactly when there are no faults. The game is missing only when it could not be told. */
export interface Compiled {
  readonly game?: Game;
  readonly scenario?: Scenario;
  readonly faults: readonly Fault[];
}

/** As `compileDraft`, but it throws an error that lists the faults. */
export async function resolveDraft(
  draft: Draft,
  sets: readonly string[],
  swept?: readonly string[],
): Promise<Scenario> {
  const { scenario, faults } = await compileDraft(draft, sets, swept);
  if (scenario === undefined) throw await refusal(faults, draft.placeOf ?? (async () => draft.name));
  return scenario;
}

/** An error with a line for each fault. */
export async function refusal(faults: readonly Fault[], placeOf: (path: Path) => Promise<string>): Promise<InputError> {
  const lines: string[] = [];
  for (const { path, message, setting } of faults.slice(0, MAX_FAULTS_SHOWN)) {
    lines.push(`${setting ?? (await placeOf(path))}: ${message}`);
  }
  const lineNumber = (text: string): number => Number(/, line (\d+): /.exec(text)?.[1] ?? 0);
  lines.sort((one, other) => lineNumber(one) - lineNumber(other));
  if (faults.length > lines.length) lines.push("There are more faults than these.");
  return new InputError(lines.join("\n"));
}

/** Applies the settings to a draft, which is left as it was, and has the game check the result. */
export async function compileDraft(
  draft: Draft,
  sets: readonly string[] = [],
  swept: readonly string[] = [],
): Promise<Compiled> {
  const { game, name, description, body } = draft;
  const faults = [...(draft.faults ?? [])];
  const { given, document, applied, removals, next } = await withSettings(draft, faults, [
    ...sets.map((text) => parseSetting("--set", text)),
    ...swept.map((text) => parseSetting("--sweep", text)),
  ]);
  const isTrusted = body.kind === "document" && body.trusted && document === body.document;
  const related = (one: Path, other: Path): boolean => startsWith(one, other) || startsWith(other, one);
  // A value that has been refused is left out, and what the game then says of it or around it is not news.
  const refused: Path[] = [];
  const report = (path: Path, message: string): void => {
    if (refused.some((other) => related(path, other))) return;
    if (faults.some((fault) => fault.message === message && String(fault.path) === String(path))) return;
    const blamed = path.length === 0 ? undefined : applied.findLast((set) => related(path, set.path));
    if (faults.push({ path, message, ...(blamed && { setting: blamed.origin }) }) >= MAX_FAULTS) throw STOP;
  };
  try {
    const options = checkOptions(game, given, report);
    const wasSet = (path: Path): boolean => applied.some((set) => startsWith(path, set.path));
    const files = { ...draft.files, ...(await readFiles(game, given, draft.readData, { wasSet, report })) };
    const eachFile = <Part>(part: (file: DataFile) => Part): Record<string, Part> =>
      Object.fromEntries(Object.entries(files).map(([option, file]) => [option, part(file)]));
    if (document !== undefined && !isTrusted) {
      const schema = await game.format.schema?.();
      for (const { path, message, meant } of shapeFaults(schema, document, Object.keys(optionsOf(game)))) {
        report(path, message);
        if (meant !== undefined) refused.push(meant);
      }
    }
    refused.push(...faults.map(({ path }) => path).filter((path) => path.length > 0));
    const context: Compiling = {
      options,
      files: eachFile(({ rows }) => rows),
      wasSet,
      wasGiven: (option) => Object.hasOwn(given, option) || Object.hasOwn(files, option),
      takenOut: (list) => removals.filter(([field]) => field === list).map(([, index]) => Number(index)),
      report,
      fail(path, message) {
        report(path, message);
        throw STOP;
      },
      behaviour(role, typed, path) {
        const spelt = spelling(typed, roleBehaviours(game, role));
        if (spelt === undefined) report(path, unknownBehaviour(game, role, typed));
        return spelt ?? typed;
      },
    };
    const setup =
      document === undefined && body.kind === "text"
        ? game.format.text?.compile(body.parsed, context)
        : game.format.compile(refused.reduce(without, document), context);
    if (faults.length > 0) return { game, faults };
    const leadsOn = next !== undefined && next !== "" && next !== "none";
    const named = Object.keys(files).length > 0 && { files: eachFile((file) => file.name) };
    const scenario = { game: game.name, name, description, options, ...named, setup, ...(leadsOn && { next }) };
    // V8 does not count shared memory when it decides to collect, so a sweep's many worlds would pile up.
    if (swept.length > 0) return { game, faults, scenario };
    const shared = shareScenario(scenario);
    const recipe: Recipe = {
      options: Object.fromEntries(Object.entries(given).filter(([option]) => !Object.hasOwn(files, option))),
      body: document === undefined ? body : { kind: "document", document, trusted: true },
      files,
      settled: { paths: applied.map(({ path }) => path), removals },
    };
    keepOrigin(shared, { scenario: shared, recipe });
    return { game, faults, scenario: shared };
  } catch (error) {
    // After a fault the game works on made-up values, and may stumble over them.
    if (faults.length === 0) throw error;
    return { game, faults };
  }
}

/** A copy of a document that lacks one part. */
function without(whole: unknown, [step, ...deeper]: Path): unknown {
  if (Array.isArray(whole))
    return whole.map((item, i) => (i !== step ? item : deeper.length > 0 ? without(item, deeper) : {}));
  if (!isMapping(whole)) return whole;
  const { [step]: part, ...rest } = whole;
  return deeper.length > 0 && part !== undefined ? { ...rest, [step]: without(part, deeper) } : rest;
}

/** The options and the document as the settings leave them. A text has no document unless a setting reaches into it. */
async function withSettings({ game, options, body, next, settled }: Draft, faults: Fault[], settings: Setting[]) {
  const schemaFields = async () => Object.keys((await game.format.schema?.())?.shape ?? {});
  const given = { ...options };
  const names = Object.keys(optionsOf(game));
  const applied: { path: Path; origin?: string }[] = settled?.paths.map((path) => ({ path })) ?? [];
  const removals = [...(settled?.removals ?? [])];
  let document = body.kind === "document" ? body.document : undefined;
  for (const setting of settings) {
    const { origin, steps } = setting;
    const option = steps.length === 1 ? spelling(steps[0], names) : undefined;
    // A game may have an option and a field of one name, and no option is a mapping.
    if (option !== undefined && !(setting.value.startsWith("{") && (await schemaFields()).includes(option))) {
      given[option] = unquoted(setting.value);
      applied.push({ path: ["options", option], origin });
      continue;
    }
    try {
      const fields = await schemaFields();
      if (String(steps) === "next" && !fields.includes("next")) {
        next = unquoted(setting.value);
        continue;
      }
      if (!fields.includes(steps[0])) {
        const [what, known] = steps.length === 1 ? ["option", [...names, ...fields]] : ["field", fields];
        throw new InputError(unknownName(what, steps[0], known));
      }
      const changed = {
        ...(document ?? (body.kind === "text" ? (game.format.text?.document(body.parsed) as object) : {})),
      };
      const removal = removalOf(changed, setting, game.format.removable ?? []);
      if (removal !== undefined) removals.push(removal);
      applied.push({ path: removal ?? (await applySetting(changed, setting)), origin });
      document = changed;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push({ path: [], message: error.message, setting: origin });
    }
  }
  return { given, document, applied, removals, next };
}
