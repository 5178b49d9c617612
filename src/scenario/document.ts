import type { CST, Document } from "yaml";
import { InputError, LineError, messageOf } from "../core/errors.js";
import type { Path } from "../core/format.js";
import { grouped, printable, quote } from "../core/words.js";

const MIB = 1024 * 1024;
export const MAX_BYTES: Readonly<Record<Syntax, number>> = { YAML: 2 * MIB, JSON: 16 * MIB };
/** How many lists and mappings may stand inside one another. */
const MAX_NESTING = 64;
const TOO_DEEP = `Lists and mappings are nested more than ${MAX_NESTING} deep here, which is the limit.`;
/** How many nodes aliases may expand to. Without a limit, a few hundred bytes can stand for gigabytes. */
const MAX_ALIAS_EXPANSION = 10_000;
/** What a token of YAML, and a list, mapping or escape of JSON, take of the heap while they are read. */
const BYTES_EACH: Readonly<Record<Syntax, number>> = { YAML: 270, JSON: 64 };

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

/** For a whole text with LF line ends. */
export function syntaxOf(text: string): Syntax | "text" {
  return syntaxByLine(text.split("\n").find((line) => TELLING_LINE.test(line)));
}

/** Reads a text whole, or throws a `LineError`. `memory` is how many bytes of heap are free. */
export function parseDocument(text: string, syntax: Syntax, memory: number = Infinity): Promise<ParsedDocument> {
  return syntax === "JSON" ? parseJson(text, memory) : parseYaml(text, memory);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function twice(key: string): string {
  return `The field ${quote(key)} is given twice. Keep one of them.`;
}

/** Running out of heap would end the process with no message at all. */
function tooBigForHeap(syntax: Syntax, bytes: number, line: number): LineError {
  const megabytes = Math.ceil(bytes / MIB);
  return new LineError(
    line,
    `The file takes about ${megabytes} MB to read as ${syntax}, which is more than Node may use here. ` +
      `Use ${syntax === "YAML" ? "JSON or " : ""}the lab format, or NODE_OPTIONS=--max-old-space-size=${2 * megabytes}.`,
  );
}

async function parseJson(text: string, memory: number): Promise<ParsedDocument> {
  let needed = 0;
  for (const costly = /[\]}\\]/g; costly.test(text); ) needed += BYTES_EACH.JSON;
  if (needed > memory) throw tooBigForHeap("JSON", needed, 1);
  const { visit, parse, printParseErrorCode } = await import("jsonc-parser");
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > MAX_NESTING) throw new LineError(line + 1, TOO_DEEP);
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        const keys = open[open.length - 1];
        if (keys.has(key)) throw new LineError(line + 1, `This is not valid JSON. ${twice(key)}`);
        keys.add(key);
      },
      onError(error, offset, length, line) {
        const cause = printParseErrorCode(error).replace(/\B[A-Z][a-z]|EOF/g, " $&");
        const at = length === 0 ? "" : `, at ${quote(text.slice(offset, offset + length))}`;
        throw new LineError(line + 1, `This is not valid JSON: ${cause.toLowerCase()}${at}.`);
      },
    },
    { allowTrailingComma: true },
  );
  const lineOf = async (path: Path): Promise<number> => lineInJson(visit, text, path);
  try {
    return { value: JSON.parse(text), lineOf };
  } catch {
    // This parser is slower, but it allows comments and trailing commas.
    return { value: parse(text), lineOf };
  }
}

/** Without building a tree, which would take fifty times the text's size. */
function lineInJson(visit: typeof import("jsonc-parser").visit, text: string, path: Path): number {
  let best = { depth: 0, line: 0 };
  const enter = (_offset: number, _length: number, line: number, _column: number, pathHere: () => Path): boolean => {
    const here = pathHere();
    const onTheWay = here.length <= path.length && here.every((step, i) => step === path[i]);
    if (onTheWay && here.length > best.depth) best = { depth: here.length, line };
    return onTheWay;
  };
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    // Without these, the visitor never resumes after skipping a part.
    onObjectEnd() {},
    onArrayEnd() {},
    onLiteralValue: (_value, ...place) => void enter(...place),
  });
  return best.line + 1;
}

async function parseYaml(text: string, memory: number): Promise<ParsedDocument> {
  const { isMap, isNode, isScalar } = await import("yaml");
  const { document, value } = await readYaml(text, memory);
  const offsetOf = (path: Path): number => {
    if (path.length === 0) return 0;
    const parent = document.getIn(path.slice(0, -1), true);
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
    const node = pair?.key ?? document.getIn(path, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(path.slice(0, -1));
  };
  return { value, lineOf: async (path) => lineAt(text, offsetOf(path)) };
}

function invalidYaml(text: string, offset: number, message: string): LineError {
  return new LineError(lineAt(text, offset), `This is not valid YAML. ${printable(message).replace(/\.?$/, ".")}`);
}

/** The one document of a YAML text. What the parser only warns of is refused too, since it would have to guess. */
export async function readYaml(
  text: string,
  memory: number = Infinity,
): Promise<{ document: Document.Parsed; value: unknown }> {
  const yaml = await import("yaml");
  const invalid = (offset: number, message: string): LineError => invalidYaml(text, offset, message);
  // The parser's own search for a repeated key takes time by the square of a mapping's size.
  const composer = new yaml.Composer({ merge: true, uniqueKeys: false, logLevel: "silent" });
  // Only the first fault is told, and keeping a million of them would fill the heap.
  const hooks = composer as unknown as { onError(...fault: unknown[]): void };
  const keep = [hooks.onError];
  hooks.onError = (...fault) => keep.pop()?.(...fault);
  let whole: Document.Parsed | undefined;
  const isBlank = ({ contents }: Document.Parsed): boolean => !contents || contents.range[0] === contents.range[1];
  for (const next of composer.compose(yamlTokens(yaml, text, memory), true, text.length)) {
    if (whole !== undefined && !isBlank(whole) && !isBlank(next)) {
      const line = lineAt(text, next.range[0]);
      throw new LineError(
        line,
        "A second YAML document starts here, but a file holds one scenario. Remove the ---, or split the file.",
      );
    }
    const [fault] = [...next.errors, ...next.warnings];
    if (fault !== undefined) throw invalid(fault.pos[0], fault.message);
    if (whole === undefined || isBlank(whole)) whole = next;
  }
  const document = whole as Document.Parsed;
  const anchors = new Set<string>();
  yaml.visit(document, (_, node) => {
    if (yaml.isAlias(node) && !anchors.has(node.source)) {
      throw invalid(
        node.range?.[0] ?? 0,
        `No &${node.source} comes before *${node.source}. If it is text, put it in quotes`,
      );
    }
    if (yaml.isNode(node) && !yaml.isAlias(node) && node.anchor) anchors.add(node.anchor);
    if (!yaml.isMap(node)) return;
    const keys = new Set<string>();
    for (const { key } of node.items) {
      const offset = (yaml.isNode(key) ? key : node).range?.[0] ?? 0;
      if (yaml.isCollection(key)) throw invalid(offset, "A field's name cannot be a list or a mapping");
      const name = String(key);
      if (keys.has(name) && !(yaml.isScalar(key) && key.source === "<<")) throw invalid(offset, twice(name));
      keys.add(name);
    }
  });
  try {
    return { document, value: document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION }) };
  } catch (error) {
    const tooMany = `Its aliases expand to more than ${grouped(MAX_ALIAS_EXPANSION)} nodes`;
    throw invalid(0, /alias count|call stack/i.test(messageOf(error)) ? tooMany : messageOf(error));
  }
}

/** The parser's tokens. It is stopped as soon as it passes a limit. */
function* yamlTokens(yaml: typeof import("yaml"), text: string, memory: number): Iterable<CST.Token> {
  const parser = new yaml.Parser();
  let needed = 0;
  for (const lexeme of new yaml.Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw invalidYaml(text, token.offset, `${token.message}: ${quote(token.source)}`);
      yield token;
    }
    // The stack also holds the document, and the value that is being read.
    if (parser.stack.length > MAX_NESTING + 2) throw new LineError(lineAt(text, parser.offset), TOO_DEEP);
    if (lexeme !== yaml.CST.SCALAR) needed += BYTES_EACH.YAML;
    if (needed > memory)
      throw tooBigForHeap("YAML", (needed * text.length) / parser.offset, lineAt(text, parser.offset));
  }
  yield* parser.end();
}
