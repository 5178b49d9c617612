// A table holds what a machine's functions answered once, at loading. That is right only for functions that depend on
// nothing but their arguments, and act on nothing else. JavaScript cannot be asked, so their text is read.
import findGlobals from "acorn-globals";
import type { AnyStateMachine } from "xstate";
import { quote } from "../core/words.js";

/** `__name` is put in by the compiler of TypeScript. */
const PURE_GLOBALS =
  /^(undefined|NaN|Infinity|Number|String|Boolean|Array|Object|JSON|Error|isNaN|isFinite|parseInt|parseFloat|__name)$/;
const LITERAL_CONSTANT =
  /^(?:export\s+)?const\s+([\w$]+)\s*(?::\s*\w+\s*)?=\s*(?:-?\d[\d_.]*|"[^"\n]*"|'[^'\n]*'|true|false)\s*(?:;|\/\/|$)/gm;
const TYPE_IMPORT = /^import\s+type\s[^"']*["'].*?["']/gm;
/** An import of anything but Warren, xstate or Node itself. */
const FOREIGN_IMPORT = /\b(?:(?:from|import)\s*(?=["'])|(?:require|import)\s*\()(?!\s*["'](?:warren-sim|xstate|node:))/;
/** xstate's own actions that touch nothing outside their machine. */
const PURE_ACTIONS = ["assign", "raise", "cancel", "enqueueActions"];
/** Where those, and xstate's own guards, keep what they were given. */
const ARGUMENTS = ["assignment", "event", "delay", "sendId", "collect", "guards"];

/** Why a machine must run as an actor, if it must. `source` is the text of the file that exports it. */
export function impurityOf({ config, implementations }: AnyStateMachine, source: string): string | undefined {
  const isConstant = constantsIn(source);
  const seen = new Set<unknown>();
  const search = (value: unknown): string | undefined => {
    if (Object(value) !== value || seen.has(value)) return undefined;
    seen.add(value);
    if (typeof value !== "function") {
      if (!isData(value as object)) return "holds something other than plain data";
      return Object.values(value as object)
        .map(search)
        .find(Boolean);
    }
    if (!("resolve" in value || "check" in value)) return impurityIn(String(value), isConstant);
    const name = "type" in value ? String(value.type).replace("xstate.", "") : undefined;
    if (name !== undefined && !PURE_ACTIONS.includes(name)) return `has the action ${quote(name)}`;
    return search(ARGUMENTS.map((key) => Reflect.get(value, key)));
  };
  return search([config, implementations.guards, implementations.actions, implementations.delays]);
}

/** The methods of a class, or of `Math`, would escape the search. */
function isData(value: object): boolean {
  return [Array.prototype, Object.prototype].includes(Object.getPrototypeOf(value)) && !(Symbol.toStringTag in value);
}

/** A constant is declared at the top of the file, as a number, text or truth value, and is declared nowhere else. */
function constantsIn(source: string): (name: string) => boolean {
  // A function that was imported may mean something else by the same name, and nothing tells it from the file's own.
  if (FOREIGN_IMPORT.test(source.replace(TYPE_IMPORT, ""))) return () => false;
  const names = new Set([...source.matchAll(LITERAL_CONSTANT)].map(([, name]) => name));
  const rest = source.replace(LITERAL_CONSTANT, "");
  return (name) => names.has(name) && !declarationsOf(name).some((pattern) => new RegExp(pattern).test(rest));
}

/** The ways to declare a name: as a variable, as a function or the like, by destructuring, and as a parameter. */
function declarationsOf(name: string): string[] {
  const word = `(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`;
  return [
    `\\b(let|var)\\b[^;\\n]*${word}\\s*[=:;,]`,
    `\\b(const|function|class)\\s+${word}`,
    `\\bconst\\s*[{[][^;=]*${word}`,
    `${word}\\s*=>|[(,{[]\\s*${word}(?=\\s*[,:=\\]})])[^()]*\\)\\s*(=>|\\{)`,
  ];
}

function impurityIn(text: string, isConstant: (name: string) => boolean): string | undefined {
  const names = outsideNames(`(${text})`) ?? outsideNames(`({${text}})`);
  if (names === undefined) return "has a function whose text cannot be read";
  const outside = names.find((name) => !PURE_GLOBALS.test(name) && !isConstant(name));
  if (outside !== undefined) return `has a function that uses ${quote(outside)}, from outside the machine`;
  const [, reach] = /\b(self|system|async|import|enqueue\.(?!assign|raise|cancel)\w+)\b/.exec(text) ?? [];
  if (reach !== undefined) return `has a function that uses ${quote(reach)}`;
  // It might never end, in a mode that no run reaches.
  return /\bwhile\s*\(|\bfor\s*\([^)]*;/.test(text) ? "has a function with a loop" : undefined;
}

/** Undefined if the text is no program. Of `Math`, only `random` counts. */
function outsideNames(program: string): string[] | undefined {
  try {
    return findGlobals(program).flatMap(({ name, nodes }) => {
      if (name !== "Math") return name;
      const members = nodes.map(({ parents }) => parents[parents.length - 2]);
      const isPure = members.every(({ property, computed }) => property && !computed && property.name !== "random");
      return isPure ? [] : "Math.random";
    });
  } catch {
    return undefined;
  }
}
