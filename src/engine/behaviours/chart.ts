import type { AnyStateMachine, AnyStateNode } from "xstate";
import { messageOf } from "../../core/errors.js";
import type { Options } from "../../core/options.js";
import { grouped } from "../../core/words.js";
import { copyOf, LiveMachine, type MachineState, type PreparedMachine, prepareMachine } from "./live-machine.js";
import { isPlainData, type MachineObjects } from "./machine-objects.js";
import { leavesOf, type Mode, modeFrom, type Numbering, numberStates } from "./modes.js";
import { birthStates, isLeaf, maySetTimers, pathOf, stateNodes } from "./states.js";

/** The most combinations of state and history that a table holds. */
const MAX_PLAIN_MODES = 4096;
/** The same with context and timers. It is lower, since each thread walks this far into a counter that has no limit. */
const MAX_MODES = 1024;
/** A context that is longer than this as text is taken to grow without end. */
const MAX_CONTEXT_LENGTH = 1000;

/** What both engines need to know of a machine. */
export interface Chart extends Numbering {
  readonly machine: AnyStateMachine;
  readonly prepared: PreparedMachine;
  readonly percepts: readonly string[];
  /** The messages that it takes, in alphabetical order. */
  readonly words: readonly string[];
  /** The percepts, and then the words. */
  readonly events: readonly string[];
  /** It has no context and no timers. */
  readonly isPlain: boolean;
  /** Undefined when the machine has state beyond its mode. */
  readonly table: Table | undefined;
  /** Why there is no table: "has more than 4,096 combinations...". */
  readonly obstacle: string | undefined;
}

export interface Table {
  /** The mode after an event, at `mode * events.length + event`. */
  readonly next: Int32Array;
  /** By mode: the mode one tick later. Undefined when the machine never has a timer running. */
  readonly later: Int32Array | undefined;
  /** Beside `next` and `later`: the words that it emits on the way. Undefined when it never emits any. */
  readonly sends: { readonly next: Words; readonly later: Words } | undefined;
  /** By mode: where an actor carries on from. */
  readonly states: readonly MachineState[];
}

type Words = readonly (readonly string[])[];
type Tabling = Numbering & Pick<Chart, "table" | "obstacle">;

/** Where an event or a tick's wait leads. */
interface Outcome {
  readonly mode: number;
  readonly sent: readonly string[];
}

class Obstacle extends Error {}

const charts = new WeakMap<AnyStateMachine, Map<string, Chart>>();
const impurities = new WeakMap<AnyStateMachine, string>();

/** Keeps a machine from being tabled, because its functions may not give the same answer each time. */
export function markImpure(machine: AnyStateMachine, obstacle: string): void {
  impurities.set(machine, obstacle);
}

/** Numbers a machine's modes and, if it can, tables it. */
export function chartOf(
  machine: AnyStateMachine,
  percepts: readonly string[],
  words: readonly string[] = [],
  input: Options = {},
): Chart {
  const known = charts.get(machine) ?? new Map<string, Chart>();
  charts.set(machine, known);
  const key = JSON.stringify([percepts, words, typeof machine.config.context === "function" && input]);
  if (!known.has(key)) {
    const prepared = prepareMachine(machine, !impurities.has(machine), input);
    const events = [...percepts, ...words];
    const tabled = tabling(machine, prepared, events);
    known.set(key, { machine, prepared, percepts, words, events, isPlain: isPlain(machine), ...tabled });
  }
  return known.get(key) as Chart;
}

function isPlain(machine: AnyStateMachine): boolean {
  return machine.config.context === undefined && !maySetTimers(machine);
}

function tabling(machine: AnyStateMachine, prepared: PreparedMachine, events: readonly string[]): Tabling {
  const untabled = (obstacle: string): Tabling => ({ ...numberStates(machine), table: undefined, obstacle });
  const impurity = impurities.get(machine);
  if (impurity !== undefined) return untabled(impurity);
  try {
    return walk(machine, prepared, events);
  } catch (error) {
    if (error instanceof Obstacle) return untabled(error.message);
    if (/^Infinite loop/.test(messageOf(error)) && machine.config.context === undefined) throw error;
    // No run need ever come this way. One that does will name its creature, tick and seed.
    return untabled(`can fail (${messageOf(error)})`);
  }
}

/** Finds every mode by giving a live machine each event, and a tick's wait, in each mode found so far. */
function walk(machine: AnyStateMachine, prepared: PreparedMachine, events: readonly string[]): Tabling {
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
  const bornIn = (state: AnyStateNode): number => modeOf(new LiveMachine(prepared, undefined, state));
  const births = new Map(birthStates(machine).map((state) => [pathOf(state), bornIn(state)]));
  const after = (mode: number, act: () => void): Outcome => {
    if (liveMode !== mode) live = new LiveMachine(prepared, states[mode]);
    act();
    if (objects.areChangedIn(live.versions)) throw new Obstacle("writes to a list or object of its definition");
    const sent = live.takeSent();
    liveMode = modeOf(live);
    return { mode: liveMode, sent };
  };
  const next: Outcome[] = [];
  const later: Outcome[] = [];
  for (const [mode, { timers }] of states.entries()) {
    if (states.length > limit) {
      throw new Obstacle(`has more than ${grouped(limit)} combinations of state, context and timers`);
    }
    for (const type of events) next.push(after(mode, () => live.send({ type })));
    later.push(timers.length === 0 ? { mode, sent: [] } : after(mode, () => live.elapse()));
  }
  // A table must not go where an actor is stopped: into states that exclude each other.
  states.forEach(numberStates(machine).modeOf);
  const modes = states.map(({ snapshot }): Mode => modeFrom(leavesOf(snapshot)));
  return { modes, births, isPartial: false, modeOf, table: tableOf(states, next, later), obstacle: undefined };
}

function tableOf(states: readonly MachineState[], next: readonly Outcome[], later: readonly Outcome[]): Table {
  const modesOf = (outcomes: readonly Outcome[]): Int32Array => Int32Array.from(outcomes, ({ mode }) => mode);
  const wordsOf = (outcomes: readonly Outcome[]): Words => outcomes.map(({ sent }) => sent);
  const isTimed = states.some(({ timers }) => timers.length > 0);
  const talks = [...next, ...later].some(({ sent }) => sent.length > 0);
  return {
    next: modesOf(next),
    later: isTimed ? modesOf(later) : undefined,
    sends: talks ? { next: wordsOf(next), later: wordsOf(later) } : undefined,
    states,
  };
}

/** The keys of two states are equal only if the machine goes on alike from both. */
function keyMaker(machine: AnyStateMachine, objects: MachineObjects): (state: MachineState) => string {
  const ids = (nodes: readonly AnyStateNode[]): number[] => nodes.map(({ order }) => order);
  // Parallel regions act in the order of the keys of `value`, and try their `always` in the order of their leaves.
  const orderMatters = stateNodes(machine.root).some(({ always }) => always !== undefined);
  const hasData = !isPlain(machine);
  return ({ snapshot: { value, _nodes, historyValue, status, context }, timers, unsent }) => {
    const active = JSON.stringify(value) + ids(_nodes).sort() + (orderMatters ? ids(_nodes.filter(isLeaf)) : "");
    const history = Object.entries<AnyStateNode[]>(historyValue).map(([id, nodes]) => `${id}=${ids(nodes).sort()}`);
    if (!hasData && Object.keys(context).length > 0) throw new Obstacle("writes to a context that it does not declare");
    const data = hasData ? describe(context, timers, objects) : "";
    if (data.length > MAX_CONTEXT_LENGTH + 200 * Math.min(timers.length, 20))
      throw new Obstacle("has a large context, or many timers");
    return `${active} ${history.sort()} ${status} ${data} ${unsent}`;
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
