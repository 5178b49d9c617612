import { InputError } from "../core/errors.js";
import type { Compiling, Path } from "../core/format.js";
import type { Game, Scenario } from "../core/game.js";
import { unknownName } from "../core/words.js";
import { shareScenario } from "../engine/state/scenario-data.js";
import { Fault } from "./fault.js";
import { checkOptions, optionsOf, roleBehaviours, spelling, unknownBehaviour } from "./options.js";
import { checkShape } from "./schema-faults.js";
import { applySetting, parseSetting, type Setting } from "./sets.js";

const COMMON_FIELDS = ["version", "game", "name", "description", "options"];

/** A scenario as it was read, before `--set` and before its game has checked it. */
export interface Draft {
  readonly game: Game;
  readonly name: string;
  readonly description: string;
  readonly options: Readonly<Record<string, unknown>>;
  readonly body:
    | { readonly kind: "text"; readonly parsed: unknown }
    /** A trusted one is built in, and the tests hold it against its schema. */
    | { readonly kind: "document"; readonly document: Record<string, unknown>; readonly trusted: boolean };
  /** "prison.yaml, line 12" */
  placeOf(path: Path): Promise<string>;
}

/** Applies the settings to a draft, which is left as it was, and has the game check the result. */
export async function resolveDraft(
  draft: Draft,
  sets: readonly string[],
  swept: readonly string[] = [],
): Promise<Scenario> {
  const { game, name, description } = draft;
  const given = { ...draft.options };
  const applied: { readonly path: Path; readonly origin: string }[] = [];
  const reaching: Setting[] = [];
  const settings = [
    ...sets.map((text) => parseSetting("--set", text)),
    ...swept.map((text) => parseSetting("--sweep", text)),
  ];
  for (const setting of settings) {
    const option = setting.steps.length === 1 ? spelling(setting.steps[0], Object.keys(optionsOf(game))) : undefined;
    if (option === undefined) reaching.push(setting);
    else {
      given[option] = setting.value;
      applied.push({ path: ["options", option], origin: setting.origin });
    }
  }
  try {
    const document = await documentFor(draft, reaching, applied);
    const options = checkOptions(game, given);
    const context: Compiling = {
      options,
      wasSet: (path) => applied.some((set) => startsWith(path, set.path)),
      fail(path, message) {
        throw new Fault(path, message);
      },
      behaviour(role, typed, path) {
        return spelling(typed, roleBehaviours(game, role)) ?? context.fail(path, unknownBehaviour(game, role, typed));
      },
    };
    const { format } = game;
    const plain = document === undefined && draft.body.kind === "text";
    const setup = plain ? format.text?.compile(draft.body.parsed, context) : format.compile(document, context);
    return shareScenario({ game: game.name, name, description, options, setup });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const related = ({ path }: { path: Path }): boolean =>
      startsWith(error.path, path) || (error.path.length > 0 && startsWith(path, error.path));
    const blamed = applied.findLast(related);
    throw new InputError(`${blamed?.origin ?? (await draft.placeOf(error.path))}: ${error.message}`);
  }
}

/** The checked document, with the settings in it. Undefined for a text that no setting reaches into. */
async function documentFor(
  { game, body }: Draft,
  settings: readonly Setting[],
  applied: { readonly path: Path; readonly origin: string }[],
): Promise<Record<string, unknown> | undefined> {
  if (settings.length === 0 && body.kind === "text") return undefined;
  if (settings.length === 0 && body.kind === "document" && body.trusted) return body.document;
  const schema = await game.format.schema?.();
  const fields = Object.keys(schema?.shape ?? {});
  for (const { origin, steps } of settings) {
    if (fields.includes(steps[0])) continue;
    const known = steps.length === 1 ? [...Object.keys(optionsOf(game)), ...fields] : fields;
    throw new InputError(`${origin}: ${unknownName(steps.length === 1 ? "option" : "field", steps[0], known)}`);
  }
  const original = body.kind === "text" ? game.format.text?.document(body.parsed) : body.document;
  const document = { ...(original as Record<string, unknown>) };
  for (const setting of settings) applied.push({ path: await applySetting(document, setting), origin: setting.origin });
  const [stray] = Object.keys(document);
  if (schema !== undefined) checkShape(schema, document, COMMON_FIELDS);
  else if (stray !== undefined) throw new Fault([stray], unknownName("field", stray, COMMON_FIELDS));
  return document;
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((step, i) => step === path[i]);
}
