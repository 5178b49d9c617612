// xstate passes over most mistakes in a machine without a word. These checks name them.
import { distance } from "fastest-levenshtein";
import type { AnyStateMachine, AnyStateNode } from "xstate";
import { listed, quote, unknownName } from "../core/words.js";
import { withPayload } from "../engine/behaviours/live-machine.js";
import {
  actionsOf,
  birthStates,
  childrenOf,
  isBelow,
  stateName,
  stateNodes,
  transitionsOf,
} from "../engine/behaviours/states.js";
import { uselessAction } from "../engine/behaviours/strict-machine.js";
import { emittedBy } from "../engine/behaviours/words.js";
import { suggestion } from "./lint-events.js";

const STATE_KEYS = [
  ...["id", "initial", "type", "history", "states", "on", "entry", "exit", "onDone", "after", "always", "meta"],
  ...["output", "order", "tags", "description", "target", "route", "invoke"],
];
const ROOT_KEYS = [...STATE_KEYS, "context", "types", "schemas", "version", "options"];
const TRANSITION_KEYS = ["target", "guard", "actions", "reenter", "meta", "description"];
/** What xstate adds to a transition. */
const FORMATTED_KEYS = ["source", "eventType", "toJSON", "event", "delay"];
const STATE_TYPES = ["atomic", "compound", "parallel", "final", "history"];
/** A call of one of xstate's makers of actions, as the bundler writes it. */
const MAKES_ACTION = /\bimport_(?:xstate|actions)\d*\.(assign|raise|emit|cancel|enqueueActions)\)?\(/;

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
export function slipsIn(machine: AnyStateMachine): string[] {
  const payload = emittedBy(machine)
    .flatMap(Object.keys)
    .find((key) => key !== "type");
  if (payload !== undefined) throw new Error(`It ${withPayload(payload)}.`);
  const nodes = stateNodes(machine.root);
  const warnings = nodes.flatMap((node) => {
    const where = node.parent === undefined ? "At the top of its machine" : `In the state ${quote(stateName(node))}`;
    try {
      return [...keySlips(node), ...nameSlips(node), ...rivalRegions(node)].map((slip) => `${where}: ${slip}`);
    } catch (error) {
      throw new Error(`${where}: ${(error as Error).message}`);
    }
  });
  return [...new Set([...warnings, ...unreachable(machine)])];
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
    const implementation = name === undefined ? action : actions[name];
    const made = MAKES_ACTION.exec(String(implementation))?.[1];
    if (made !== undefined) throw new Error(`an action ${uselessAction(made)}.`);
    const { delay } = implementation as { delay?: unknown };
    if (typeof delay !== "string" || Object.hasOwn(delays, delay)) return [];
    throw new Error(`${missing("delay", delay, delays)} A delay is a number of ticks.`);
  });
}

function nameOf(part: Part | undefined): string | undefined {
  return typeof part === "string" ? part : typeof part === "object" ? part?.type : undefined;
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

/** It goes by the arrows alone, as if any event could come and any guard could pass. */
function unreachable(machine: AnyStateMachine): string[] {
  const reached = new Set<AnyStateNode>();
  const entered = new Set<AnyStateNode>();
  const enter = (node: AnyStateNode): void => {
    if (entered.has(node)) return;
    entered.add(node);
    pass(node);
    defaultsOf(node).forEach(enter);
  };
  const pass = (node: AnyStateNode): void => {
    if (reached.has(node)) return;
    reached.add(node);
    for (const { target = [] } of transitionsOf(node)) target.forEach(enter);
    const { parent } = node;
    if (parent === undefined) return;
    pass(parent);
    if (parent.type === "parallel") defaultsOf(parent).forEach(enter);
  };
  [machine.root, ...birthStates(machine)].forEach(enter);
  const lost = stateNodes(machine.root).filter((node) => !reached.has(node) && node.type !== "history");
  return lost
    .filter((node) => !lost.some((other) => isBelow(node, other)))
    .map((node) => `No transition leads to the state ${quote(stateName(node))}, so it is never entered.`);
}

/** Where a machine goes on to, when a transition names this state and none inside it. */
function defaultsOf(node: AnyStateNode): readonly AnyStateNode[] {
  if (node.type === "parallel") return childrenOf(node).filter(({ type }) => type !== "history");
  if (node.type !== "history") return node.initial.target ?? [];
  const parent = node.parent as AnyStateNode;
  const targets = [Object(node.config).target ?? []].flat() as string[];
  const named = (target: string): AnyStateNode =>
    target.startsWith("#") ? node.machine.getStateNodeById(target) : parent.states[target.split(".")[0]];
  return targets.length === 0 ? [parent] : targets.map(named).flatMap(stateNodes);
}
