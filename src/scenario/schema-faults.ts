import type { core, ZodObject } from "zod";
import type { Path } from "../core/format.js";
import { grouped, listed, nearest, quote, unknownName } from "../core/words.js";
import { type Fault, found } from "./fault.js";
import { spelling } from "./options.js";

type Issue = core.$ZodIssue;

const COMMON_FIELDS = ["version", "game", "name", "description", "next", "options"];
const WINDOW = 2000;

const KINDS: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a mapping",
  record: "a mapping",
  null: "null",
};

/** A fault in a document's shape. For an unknown field, `meant` is the missing one that it resembles. */
type ShapeFault = Fault & { readonly meant?: Path };

/** All that is wrong with a document's shape, in a designer's words. A game with no schema has no fields of its own. */
export function* shapeFaults(
  schema: ZodObject | undefined,
  document: Record<string, unknown>,
  options: readonly string[],
): Iterable<ShapeFault> {
  if (schema === undefined) {
    for (const key of Object.keys(document))
      yield { path: [key], message: misplacedOption(key, options) ?? unknownName("field", key, COMMON_FIELDS) };
    return;
  }
  const valueAt = (path: Path): unknown =>
    path.reduce<unknown>((part, key) => (part as Record<string, unknown> | undefined)?.[key], document);
  for (const issues of windowedIssues(schema, document)) {
    // A misspelt field also makes the right one missing, and the misspelling is the better thing to report.
    for (const issue of issues.filter((issue) => issue.code === "unrecognized_keys")) {
      const path = issue.path as Path;
      const known = new Set([...fieldsAt(schema, path), ...(path.length === 0 ? COMMON_FIELDS : [])]);
      const missing = issues
        .filter(
          (other) => String(other.path.slice(0, -1)) === String(path) && valueAt(other.path as Path) === undefined,
        )
        .map((other) => String(other.path.at(-1)));
      for (const key of issue.keys) {
        const misplaced = path.length === 0 ? misplacedOption(key, options) : undefined;
        if (misplaced !== undefined) {
          yield { path: [key], message: misplaced };
          continue;
        }
        // A field that is there already cannot be the one meant. One stranger in place of one missing field is that field.
        const absent = [...known].filter((field) => valueAt([...path, field]) === undefined);
        const guess =
          nearest(key, absent) ?? (issue.keys.length === 1 && missing.length === 1 ? missing[0] : undefined);
        const meant = [...path, guess ?? key];
        const message =
          guess === undefined
            ? unknownName("field", key, known)
            : `There is no field ${quote(key)}. Did you mean ${quote(guess)}?`;
        yield { path: [...path, key], message, ...(valueAt(meant) === undefined && { meant }) };
      }
    }
    for (const issue of issues.filter((issue) => issue.code !== "unrecognized_keys")) {
      const path = issue.path as Path;
      yield { path, message: described(issue, path.length === 0 ? "The scenario" : path.join("."), valueAt(path)) };
    }
  }
}

function misplacedOption(key: string, options: readonly string[]): string | undefined {
  const option = spelling(key, options);
  return option && `${quote(option)} is an option, so it belongs under "options".`;
}

function described(issue: Issue, subject: string, value: unknown): string {
  if (issue.message !== "") return `${subject}: ${issue.message.replace(/\.$/, "")}. Found ${found(value)}.`;
  if (value === undefined) return `${subject} is missing. It must be ${expected(issue)}.`;
  const fault = `${subject} must be ${expected(issue)}, but found ${found(value)}.`;
  const isQuoted = issue.code === "invalid_type" && typeof value === "string" && /^(-?[\d.]+|true|false)$/.test(value);
  return isQuoted ? `${fault} Leave out the quotes.` : fault;
}

/** zod gathers every fault and copies all that is right, so long lists are shown to it a window at a time. */
function* windowedIssues(schema: ZodObject, document: Record<string, unknown>): Iterable<Issue[]> {
  const lists = Object.entries(document).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const longest = Math.max(1, ...lists.map(([, list]) => list.length));
  for (let from = 0; from < longest; from += WINDOW) {
    const starts = new Map(
      lists.map(([field, list]) => [field as PropertyKey, Math.max(0, Math.min(from, list.length - WINDOW))]),
    );
    const windows = lists.map(([field, list]) => [field, list.slice(starts.get(field), from + WINDOW)]);
    const { error } = schema.safeParse({ ...document, ...Object.fromEntries(windows) }, { error: () => "" });
    yield (error?.issues ?? [])
      .flatMap((issue) => flatten(issue, []))
      .map((issue) => {
        const [field, index] = issue.path;
        return typeof index === "number"
          ? { ...issue, path: issue.path.with(1, index + (starts.get(field) ?? 0)) }
          : issue;
      });
  }
}

/** Of a union's branches, the one that took the value's type is the one that was meant. */
function flatten(issue: Issue, above: readonly PropertyKey[]): Issue[] {
  const path = [...above, ...issue.path];
  if (issue.code === "invalid_union") {
    const meant = issue.errors.find((branch) => !branch.some(isMismatch));
    if (meant !== undefined) return meant.flatMap((inner) => flatten(inner, path));
  }
  return [{ ...issue, path }];
}

function isMismatch(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_union") return issue.errors.every((branch) => branch.some(isMismatch));
  return issue.code === "invalid_type" || issue.code === "invalid_value";
}

function expected(issue: Issue): string {
  switch (issue.code) {
    case "invalid_type":
      return KINDS[issue.expected] ?? issue.expected;
    case "invalid_value":
      return listed(
        issue.values.map((value) => (typeof value === "string" ? quote(value) : String(value))),
        "or",
      );
    case "invalid_union":
      return listed([...new Set(issue.errors.map(([first]) => expected(first)))], "or") || "one of the known kinds";
    case "too_small":
      return sized(issue.origin, `at least ${grouped(Number(issue.minimum))}`);
    case "too_big":
      return sized(issue.origin, `at most ${grouped(Number(issue.maximum))}`);
    case "invalid_format":
      return `text that matches ${issue.pattern ?? issue.format}`;
    default:
      return "something else";
  }
}

function sized(origin: string, bound: string): string {
  if (origin === "string") return `text of length ${bound}`;
  return origin === "array" ? `a list of length ${bound}` : bound;
}

function fieldsAt(schema: core.$ZodType, path: Path): string[] {
  const { def } = (schema as core.$ZodTypes)._zod;
  if (def.type === "union") return def.options.flatMap((option) => fieldsAt(option, path));
  if ("innerType" in def) return fieldsAt(def.innerType, path);
  if (def.type === "array") return path.length > 0 ? fieldsAt(def.element, path.slice(1)) : [];
  if (def.type !== "object") return [];
  if (path.length === 0) return Object.keys(def.shape);
  return Object.hasOwn(def.shape, path[0]) ? fieldsAt(def.shape[path[0]], path.slice(1)) : [];
}
