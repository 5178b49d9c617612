import { InputError, LineError, messageOf } from "../core/errors.js";
import type { Path } from "../core/format.js";
import { grouped } from "../core/words.js";

const MIB = 1024 * 1024;
export const MAX_BYTES: Readonly<Record<Syntax, number>> = { YAML: 2 * MIB, JSON: 16 * MIB };
/** How many nodes aliases may expand to. Without a limit, a few hundred bytes can stand for gigabytes. */
const MAX_ALIAS_EXPANSION = 10_000;

export type Syntax = "YAML" | "JSON";

/** A YAML or JSON file's value, and where its parts stand. */
export interface ParsedDocument {
  readonly value: unknown;
  /** The line of a part, or of the nearest thing around it that exists. */
  lineOf(path: Path): Promise<number>;
}

export function tooLarge(name: string, syntax: Syntax): InputError {
  const instead = syntax === "YAML" ? "JSON (up to 16 MiB) or the lab format" : "the lab format";
  return new InputError(
    `${name} is larger than ${MAX_BYTES[syntax] / MIB} MiB, the limit for ${syntax}. Use ${instead}.`,
  );
}

/** A line that is neither blank nor a comment. */
export const TELLING_LINE: RegExp = /^\s*(?!#|\/\/)\S/;

export function syntaxByEnding(file: string): Syntax | undefined {
  return /\.json$/i.test(file) ? "JSON" : /\.ya?ml$/i.test(file) ? "YAML" : undefined;
}

/** From a text's first `TELLING_LINE`. "text" is a game's own line-based format. */
export function syntaxByLine(first = ""): Syntax | "text" {
  if (/^\s*\{/.test(first)) return "JSON";
  return /^(---|%YAML|\s*["']?[$a-z]+["']?\s*:)/.test(first) ? "YAML" : "text";
}

/** Throws a `LineError` for a text that is not valid. */
export async function parseDocument(text: string, syntax: Syntax): Promise<ParsedDocument> {
  try {
    return await (syntax === "JSON" ? parseJson(text) : parseYaml(text));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new LineError(1, `This is not a scenario in ${syntax}. ${plainly(messageOf(error))}.`);
  }
}

function plainly(message: string): string {
  if (/call stack/i.test(message)) return "It is nested too deeply";
  return /alias count/i.test(message)
    ? `Its aliases expand to more than ${grouped(MAX_ALIAS_EXPANSION)} nodes`
    : message;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function nearestOffset(path: Path, offsetOf: (path: Path) => number | undefined): number {
  return offsetOf(path) ?? (path.length === 0 ? 0 : nearestOffset(path.slice(0, -1), offsetOf));
}

/** Without building a tree, which would take fifty times the text's size. */
async function lineInJson(text: string, path: Path): Promise<number> {
  const { visit } = await import("jsonc-parser");
  let best = { depth: 0, line: 0 };
  const meet = (line: number, here: Path): boolean => {
    const onTheWay = here.length <= path.length && here.every((step, i) => step === path[i]);
    if (onTheWay && here.length > best.depth) best = { depth: here.length, line };
    return onTheWay;
  };
  const enter = (_offset: number, _length: number, line: number, _column: number, here: () => Path): boolean =>
    meet(line, here());
  try {
    visit(text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      // Without these, the visitor never resumes after skipping a part.
      onObjectEnd() {},
      onArrayEnd() {},
      onLiteralValue: (_value, ...place) => void enter(...place),
    });
  } catch (error) {
    // Nested too deeply to go on. The nearest line so far will do.
    if (!(error instanceof RangeError)) throw error;
  }
  return best.line + 1;
}

async function parseJson(text: string): Promise<ParsedDocument> {
  const lineOf = (path: Path): Promise<number> => lineInJson(text, path);
  try {
    return { value: JSON.parse(text), lineOf };
  } catch {
    // This parser is slower, but it allows comments and trailing commas, and says where a fault is.
    const { parse, printParseErrorCode } = await import("jsonc-parser");
    const errors: import("jsonc-parser").ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (errors.length === 0) return { value, lineOf };
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new LineError(lineAt(text, errors[0].offset), `This is not valid JSON: ${cause}.`);
  }
}

async function parseYaml(text: string): Promise<ParsedDocument> {
  const { parseDocument: parse, isMap, isNode, isScalar } = await import("yaml");
  const document = parse(text, { prettyErrors: false, merge: true, logLevel: "silent" });
  const [error] = document.errors;
  if (error !== undefined) {
    throw new LineError(lineAt(text, error.pos[0]), `This is not valid YAML. ${plainly(error.message)}.`);
  }
  const offsetOf = (path: Path): number | undefined => {
    const parent = path.length > 0 ? document.getIn(path.slice(0, -1), true) : undefined;
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
    const node = pair?.key ?? document.getIn(path, true);
    return isNode(node) ? node.range?.[0] : undefined;
  };
  return {
    value: document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION }),
    lineOf: async (path) => lineAt(text, nearestOffset(path, offsetOf)),
  };
}
