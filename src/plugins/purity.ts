// A table holds what a machine's functions answered once, at loading. That is right only for functions that depend on
// nothing but their arguments, and act on nothing else. So each is parsed by itself, and may use no name from outside
// but a few of JavaScript's own. A file's constant numbers and strings pass because the loader writes them in place.
import findGlobals, { type Node } from "acorn-globals";
import type { AnyStateMachine } from "xstate";
import { quote } from "../core/words.js";
import { isPlainData } from "../engine/behaviours/machine-objects.js";

/** They may be called, and their members read. The loader renames any variable of a user's that is called so. */
export const PURE_GLOBALS: readonly string[] = [
  "Math",
  "Number",
  "String",
  "Boolean",
  "Array",
  "Object",
  "JSON",
  "Error",
  "isNaN",
  "isFinite",
  "parseInt",
  "parseFloat",
];
/** The compilers' own. */
const HELPERS = /^(__name$|__pow$|__warren)/;
const PURE_VALUES = ["NaN", "Infinity"];
/** xstate's own actions whose whole effect a table holds. */
const PURE_ACTIONS = ["assign", "raise", "emit", "cancel", "enqueueActions"];
/** Where those, and xstate's own guards, keep what they were given. */
const ARGUMENTS = ["assignment", "event", "delay", "sendId", "collect", "guards"];
/** Members of what xstate hands to a function, and of any object, that lead out of the machine. */
const WAYS_OUT = ["self", "system", "sendTo", "sendParent", "constructor", "prototype", "__proto__", "callee"];
/** Syntax that does the same. */
const KEYWORDS: Readonly<Record<string, string>> = {
  ThisExpression: "this",
  Super: "super",
  ImportExpression: "import",
  MetaProperty: "import",
};
const OPEN_LOOPS = ["WhileStatement", "DoWhileStatement", "ForStatement"];

/** Why a machine must run as an actor, if it must. */
export function impurityOf({ config, implementations }: AnyStateMachine): string | undefined {
  const seen = new Set<unknown>();
  const search = (value: unknown): string | undefined => {
    if (Object(value) !== value || seen.has(value)) return undefined;
    seen.add(value);
    if (typeof value !== "function") {
      if (!isPlainData(value as object)) return "holds something other than plain data";
      return Object.values(value as object)
        .map(search)
        .find(Boolean);
    }
    if (!("resolve" in value || "check" in value)) return impurityIn(Function.prototype.toString.call(value));
    const name = "type" in value ? String(value.type).replace("xstate.", "") : undefined;
    if (name !== undefined && !PURE_ACTIONS.includes(name)) return `has the action ${quote(name)}`;
    return search(ARGUMENTS.map((key) => Reflect.get(value, key)));
  };
  return search([config, implementations.guards, implementations.actions, implementations.delays]);
}

function impurityIn(text: string): string | undefined {
  const program = parsed(`(${text})`) ?? parsed(`({${text}})`);
  if (program === undefined) return "has a function whose text cannot be read";
  const nodes = nodesIn(program);
  // A function's own name is outside it too: something may be kept on the function, or the name given to another.
  const outermost = nodes.find(({ type }) => /Function|Class/.test(type));
  if (outermost !== undefined) outermost.id = null;
  const outside = findGlobals(program)
    .flatMap(({ name, nodes: uses }) => uses.map((use) => impureUse(name, use)))
    .find(Boolean);
  if (outside !== undefined) return `has a function that uses ${outside}, from outside the machine`;
  const wayOut = nodes.map(wayOutAt).find(Boolean);
  if (wayOut !== undefined) return `has a function that uses ${quote(wayOut)}`;
  // It might never end, in a mode that no run reaches.
  return nodes.some(({ type }) => OPEN_LOOPS.includes(type)) ? "has a function with a loop" : undefined;
}

/** Undefined for a bound or native function, whose text is no program. */
function parsed(text: string): Node | undefined {
  try {
    return findGlobals.parse(text);
  } catch {
    return undefined;
  }
}

function nodesIn(tree: unknown): Node[] {
  if (typeof tree !== "object" || tree === null) return [];
  const below = Object.values(tree).flatMap(nodesIn);
  return "type" in tree ? [tree as Node, ...below] : below;
}

/** What to call this use of a name from outside, unless it is pure. */
function impureUse(name: string, use: Node): string | undefined {
  if (PURE_VALUES.includes(name)) return undefined;
  const { type, object, property, computed } = use.parents[use.parents.length - 2];
  const member = object === use && !computed ? String(property?.name) : undefined;
  if (!PURE_GLOBALS.includes(name) && !HELPERS.test(name)) return asWritten(name, member);
  if (object !== use) return name !== "Math" && /^(Call|New)Expression$/.test(type) ? undefined : quote(name);
  if (member === undefined) return quote(name);
  // What a program itself has put on one of JavaScript's objects is enumerable, or is not there yet.
  const isStandard =
    Object.getOwnPropertyDescriptor(Object(Reflect.get(globalThis, name)), member)?.enumerable === false;
  return member !== "random" && (isStandard || HELPERS.test(name))
    ? undefined
    : quote(`${name.replace(/^__warren/, "")}.${member}`);
}

/** The bundler makes an import a member of `import_x`, and gives endings to other names. A user's own may end so too. */
function asWritten(name: string, member: string | undefined): string {
  if (name.startsWith("import_") && member !== undefined && member !== "default") return quote(member);
  const unhidden = name.replace(/^__constant_/, "");
  const stem = unhidden.replace(/^import_|(_default|_exports)?\d*$/g, "");
  return stem === unhidden ? quote(stem) : `a name like ${quote(stem)}`;
}

function wayOutAt({ type, name, value, async }: Node): string | undefined {
  return async ? "async" : (KEYWORDS[type] ?? WAYS_OUT.find((word) => word === (name ?? value)));
}
