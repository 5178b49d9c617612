import type { AnyMachineSnapshot, AnyStateMachine, AnyStateNode } from "xstate";
import { messageOf } from "../../core/errors.js";
import { grouped } from "../../core/words.js";
import { copyOf, LiveMachine, type MachineState, type PreparedMachine, prepareMachine } from "./live-machine.js";
import { isPlainData, type MachineObjects } from "./machine-objects.js";
import { decidingLeaf, isLeaf, maySetTimers, stateName, stateNodes, tacticOf } from "./states.js";

/** The most combinations of state and history that a table holds. */
const MAX_PLAIN_MODES = 4096;
/** The same with context and timers. It is lower, since each thread walks this far into a counter that has no limit. */
const MAX_MODES = 1024;
/** A context that is longer than this as text is taken to grow without end. */
const MAX_CONTEXT_LENGTH = 1000;

/** A state of a machine as the engine numbers it. Mode 0 is the one in which it starts. */
export interface Mode {
  /** The active leaf, from the root down: "hunting.chasing". Parallel leaves are joined with "+". */
  readonly name: string;
  /** A creature in a mode with no tactic stays. */
  readonly tactic: string | undefined;
}

/** What both engines need to know of a machine. */
export interface Chart {
  readonly machine: AnyStateMachine;
  readonly prepared: PreparedMachine;
  readonly percepts: readonly string[];
  /** It has no context and no timers. */
  readonly isPlain: boolean;
  readonly modes: readonly Mode[];
  /** Undefined when the machine has state beyond its mode. */
  readonly table: Table | undefined;
  /** Why there is no table: "has more than 4,096 combinations...". */
  readonly obstacle: string | undefined;
  modeOf(state: MachineState): number;
}

export interface Table {
  /** The mode after a percept, at `mode * percepts.length + percept`. */
  readonly next: Int32Array;
  /** By mode: the mode one tick later. Undefined when the machine never has a timer running. */
  readonly later: Int32Array | undefined;
  /** By mode: where an actor carries on from. */
  readonly states: readonly MachineState[];
}

type Numbering = Omit<Chart, "machine" | "prepared" | "percepts" | "isPlain">;

class Obstacle extends Error {}

const charts = new WeakMap<AnyStateMachine, Map<readonly string[], Chart>>();
const impurities = new WeakMap<AnyStateMachine, string>();

/** Keeps a machine from being tabled, because its functions may not give the same answer each time. */
export function markImpure(machine: AnyStateMachine, obstacle: string): void {
  impurities.set(machine, obstacle);
}

/** Numbers a machine's modes and, if it can, tables it. */
export function chartOf(machine: AnyStateMachine, percepts: readonly string[]): Chart {
  const byPercepts = charts.get(machine) ?? new Map<readonly string[], Chart>();
  charts.set(machine, byPercepts);
  const known = byPercepts.get(percepts);
  if (known !== undefined) return known;
  const prepared = prepareMachine(machine, !impurities.has(machine));
  const chart = { machine, prepared, percepts, isPlain: isPlain(machine), ...numbering(machine, prepared, percepts) };
  byPercepts.set(percepts, chart);
  return chart;
}

function isPlain(machine: AnyStateMachine): boolean {
  return machine.config.context === undefined && !maySetTimers(machine);
}

function numbering(machine: AnyStateMachine, prepared: PreparedMachine, percepts: readonly string[]): Numbering {
  const impurity = impurities.get(machine);
  if (impurity !== undefined) return byLeaf(machine, impurity);
  try {
    return walk(machine, prepared, percepts);
  } catch (error) {
    if (error instanceof Obstacle) return byLeaf(machine, error.message);
    if (/^Infinite loop/.test(messageOf(error)) && machine.config.context === undefined) throw error;
    // No run need ever come this way. One that does will name its creature, tick and seed.
    return byLeaf(machine, `can fail (${messageOf(error)})`);
  }
}

/** Finds every mode by giving a live machine each percept, and a tick's wait, in each mode found so far. */
function walk(machine: AnyStateMachine, prepared: PreparedMachine, percepts: readonly string[]): Numbering {
  const { objects } = prepared;
  const keyOf = keyMaker(machine, objects);
  const limit = isPlain(machine) ? MAX_PLAIN_MODES : MAX_MODES;
  const states: MachineState[] = [];
  const numbers = new Map<string, number>();
  const modeOf = (state: MachineState): number => {
    const key = keyOf(state);
    if (!numbers.has(key)) numbers.set(key, states.push(copyOf(state, objects)) - 1);
    return numbers.get(key) as number;
  };
  let live = new LiveMachine(prepared);
  let liveMode = modeOf(live);
  const after = (mode: number, act: () => void): number => {
    if (liveMode !== mode) live = new LiveMachine(prepared, states[mode]);
    act();
    if (objects.areChangedIn(live.versions)) throw new Obstacle("writes to a list or object of its definition");
    liveMode = modeOf(live);
    return liveMode;
  };
  const next: number[] = [];
  const later: number[] = [];
  for (const [mode, { timers }] of states.entries()) {
    if (states.length > limit) {
      throw new Obstacle(`has more than ${grouped(limit)} combinations of state, context and timers`);
    }
    for (const type of percepts) next.push(after(mode, () => live.send({ type })));
    later.push(timers.length === 0 ? mode : after(mode, () => live.elapse()));
  }
  const isTimed = states.some(({ timers }) => timers.length > 0);
  return {
    modes: states.map(({ snapshot }) => modeFrom(leavesOf(snapshot))),
    table: { next: Int32Array.from(next), later: isTimed ? Int32Array.from(later) : undefined, states },
    obstacle: undefined,
    modeOf,
  };
}

/** Numbers the leaves from 1, and keeps mode 0 for an actor that has not started. */
function byLeaf(machine: AnyStateMachine, obstacle: string): Numbering {
  let first: AnyStateNode = machine.root;
  while (!isLeaf(first)) first = first.initial.target?.[0] ?? Object.values<AnyStateNode>(first.states)[0];
  const leaves = [first, ...stateNodes(machine.root).filter(isLeaf)];
  return {
    modes: leaves.map((leaf) => modeFrom([leaf])),
    table: undefined,
    obstacle,
    modeOf: ({ snapshot }) => leaves.indexOf(decidingLeaf(leavesOf(snapshot)), 1),
  };
}

/** The keys of two states are equal only if the machine goes on alike from both. */
function keyMaker(machine: AnyStateMachine, objects: MachineObjects): (state: MachineState) => string {
  const ids = (nodes: readonly AnyStateNode[]): number[] => nodes.map(({ order }) => order);
  // Parallel regions act in the order of the keys of `value`, and try their `always` in the order of their leaves.
  const orderMatters = stateNodes(machine.root).some(({ always }) => always !== undefined);
  const hasData = !isPlain(machine);
  return ({ snapshot: { value, _nodes, historyValue, status, context }, timers }) => {
    const active = JSON.stringify(value) + ids(_nodes).sort() + (orderMatters ? ids(_nodes.filter(isLeaf)) : "");
    const history = Object.entries<AnyStateNode[]>(historyValue).map(([id, nodes]) => `${id}=${ids(nodes).sort()}`);
    if (!hasData && Object.keys(context).length > 0) throw new Obstacle("writes to a context that it does not declare");
    const data = hasData ? describe(context, timers, objects) : "";
    if (data.length > MAX_CONTEXT_LENGTH + 200 * Math.min(timers.length, 20))
      throw new Obstacle("has a large context, or many timers");
    return `${active} ${history.sort()} ${status} ${data}`;
  };
}

/** Writes out all that a function could find in a context and timers, including which objects are the same one. */
function describe(context: unknown, timers: MachineState["timers"], objects: MachineObjects): string {
  const seen = new Map<unknown, number>();
  const write = (value: unknown, name: string): string => {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (Object(value) !== value && typeof value !== "symbol") return Object.is(value, -0) ? "-0" : String(value);
    const number = objects.numberOf(value);
    if (
      typeof value !== "object" ||
      !isPlainData(value as object) ||
      !(number !== undefined || Object.isExtensible(value))
    )
      throw new Obstacle(`has something other than plain data in its context (${name})`);
    if (number !== undefined) return `#${number}`;
    if (seen.has(value)) return `@${seen.get(value)}`;
    seen.set(value, seen.size);
    const fields = Object.entries(value as object).map(([key, item]) => `${JSON.stringify(key)}:${write(item, key)}`);
    return Array.isArray(value) ? `${value.length}[${fields}]` : `{${fields}}`;
  };
  const running = timers.map(
    ({ id, event, ticksLeft, canBeCancelled }) =>
      `${write(id, "id")} ${write(event, "event")} ${ticksLeft} ${canBeCancelled}`,
  );
  return `${write(context, "context")} ${running}`;
}

function leavesOf(snapshot: AnyMachineSnapshot): AnyStateNode[] {
  return snapshot._nodes.filter(isLeaf).sort((a, b) => a.order - b.order);
}

function modeFrom(leaves: readonly AnyStateNode[]): Mode {
  return { name: leaves.map(stateName).join("+"), tactic: tacticOf(decidingLeaf(leaves)) };
}
