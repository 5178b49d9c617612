// xstate passes over most mistakes in a machine without a word. These checks name them.
import { distance } from "fastest-levenshtein";
import type { AnyStateMachine, AnyStateNode } from "xstate";
import { listed, nearest, quote, unknownName } from "../core/words.js";
import { actionsOf, stateName, stateNodes, transitionsOf } from "../engine/behaviours/states.js";

const STATE_KEYS = [
  ...["id", "initial", "type", "history", "states", "on", "entry", "exit", "onDone", "after", "always", "meta"],
  ...["output", "order", "tags", "description", "target", "route", "invoke"],
];
const ROOT_KEYS = [...STATE_KEYS, "context", "types", "schemas", "version", "options"];
const TRANSITION_KEYS = ["target", "guard", "actions", "reenter", "meta", "description"];
/** What xstate adds to a transition. */
const FORMATTED_KEYS = ["source", "eventType", "toJSON", "event", "delay"];
const STATE_TYPES = ["atomic", "compound", "parallel", "final", "history"];

const FROM_XSTATE_4: Readonly<Record<string, string>> = {
  cond: "write `guard`",
  in: "write `guard: stateIn(...)`",
  internal: "leave it out, or write `reenter: true` for `internal: false`",
  onEntry: "write `entry`",
  onExit: "write `exit`",
  activities: "write `entry` and `exit`",
  parallel: 'write `type: "parallel"`',
  data: "write `output`",
};

/** An action or a guard: a name, a name with parameters, or a function, which may be one of xstate's own. */
type Part =
  string | { readonly type?: string; readonly guards?: Part[]; readonly event?: Part; readonly delay?: unknown };

/** Throws for what would change a machine's meaning, and returns a warning for each thing that may be meant. */
export function slipsIn(machine: AnyStateMachine, percepts: readonly string[]): string[] {
  const nodes = stateNodes(machine.root);
  const warnings = nodes.flatMap((node) => {
    const where = node.parent === undefined ? "At the top of its machine" : `In the state ${quote(stateName(node))}`;
    try {
      return [...keySlips(node), ...nameSlips(node), ...rivalRegions(node)].map((slip) => `${where}: ${slip}`);
    } catch (error) {
      throw new Error(`${where}: ${(error as Error).message}`);
    }
  });
  return [...new Set([...warnings, ...strangeEvents(machine, nodes, percepts)])];
}

function keySlips(node: AnyStateNode): string[] {
  const { config, parent } = node;
  if ("tactic" in config) throw new Error("write `meta: { tactic: ... }`.");
  if (Array.isArray(config.on) || Array.isArray(config.after))
    throw new Error("`on` and `after` take an object. A list is from xstate 4.");
  if (!STATE_TYPES.includes(node.type)) throw new Error(unknownName("type of state", node.type, STATE_TYPES));
  const misspelt = Object.keys(node.meta ?? {}).find((key) => key !== "tactic" && isTypoOf(key, "tactic"));
  if (misspelt !== undefined && node.meta.tactic === undefined)
    throw new Error(unknownName("key", misspelt, ["tactic"]));
  const strays = (thing: object, known: readonly string[]): string[] =>
    Object.keys(thing)
      .filter((key) => !known.includes(key))
      .map((key) => strayKey(key, known));
  return [
    ...strays(config, parent === undefined ? ROOT_KEYS : STATE_KEYS),
    ...transitionsOf(node).flatMap((transition) => strays(transition, [...TRANSITION_KEYS, ...FORMATTED_KEYS])),
  ];
}

function strayKey(key: string, known: readonly string[]): string {
  if (Object.hasOwn(FROM_XSTATE_4, key))
    throw new Error(`\`${key}\` is from xstate 4, and would be ignored: ${FROM_XSTATE_4[key]}.`);
  const meant = known.find((name) => isTypoOf(key, name));
  if (meant !== undefined) throw new Error(unknownName("key", key, [meant]));
  if (["guard", "actions", "context", "tactic"].includes(key)) throw new Error(`\`${key}\` would be ignored here.`);
  return `xstate ignores the key ${quote(key)}.`;
}

function isTypoOf(typed: string, name: string): boolean {
  return distance(typed.toLowerCase(), name.toLowerCase()) <= (Math.min(typed.length, name.length) > 4 ? 2 : 1);
}

function nameSlips(node: AnyStateNode): string[] {
  const { guards, delays, actions } = node.machine.implementations;
  const missing = (what: string, name: string, known: object): string =>
    `The ${what} ${quote(name)} has no implementation.${suggestion(name, Object.keys(known))}`;
  const checkGuard = (guard: Part | undefined): void => {
    const name = nameOf(guard);
    if (name !== undefined && !Object.hasOwn(guards, name)) throw new Error(missing("guard", name, guards));
    ((name === undefined ? guard : guards[name]) as { guards?: Part[] } | undefined)?.guards?.forEach(checkGuard);
  };
  for (const { guard } of transitionsOf(node)) checkGuard(guard as Part);
  return (actionsOf(node) as Part[]).flatMap((action) => {
    const name = nameOf(action);
    if (name !== undefined && !Object.hasOwn(actions, name)) return missing("action", name, actions);
    const { delay } = (name === undefined ? action : actions[name]) as { delay?: unknown };
    if (typeof delay !== "string" || Object.hasOwn(delays, delay)) return [];
    throw new Error(`${missing("delay", delay, delays)} A delay is a number of ticks.`);
  });
}

function nameOf(part: Part | undefined): string | undefined {
  return typeof part === "string" ? part : typeof part === "object" ? part?.type : undefined;
}

function suggestion(typed: string, known: readonly string[]): string {
  const guess = nearest(typed, known);
  return guess === undefined ? "" : ` Did you mean ${quote(guess)}?`;
}

function rivalRegions(node: AnyStateNode): string[] {
  const namesTactic = (region: AnyStateNode): boolean =>
    stateNodes(region).some(({ meta }) => meta?.tactic !== undefined);
  const rivals = node.type === "parallel" ? Object.values<AnyStateNode>(node.states).filter(namesTactic) : [];
  if (rivals.length < 2) return [];
  return [
    `The regions ${listed(rivals.map(({ key }) => quote(key)))} each name tactics. When they do so at once, the first wins.`,
  ];
}

function strangeEvents(
  machine: AnyStateMachine,
  nodes: readonly AnyStateNode[],
  percepts: readonly string[],
): string[] {
  const actions = [...nodes.flatMap(actionsOf), ...Object.values(machine.implementations.actions)];
  // An event that a function raises is looked for in that function's text.
  const raisers = (actions as { event?: Part; collect?: unknown }[]).map(
    (action) =>
      nameOf(action.event) ?? String(action.event ?? action.collect ?? ("resolve" in Object(action) ? "" : action)),
  );
  const isRaised = (event: string): boolean =>
    raisers.some((text) => text === event || text.replace(/['`]/g, '"').includes(`"${event}"`));
  return [...new Set(nodes.flatMap((node) => [...node.transitions.keys()]))]
    .filter((event) => !percepts.includes(event) && !/\*|^xstate\./.test(event) && !isRaised(event))
    .map((event) => `${unknownName("percept", event, percepts)} Its machine waits for one, and never raises it.`);
}
