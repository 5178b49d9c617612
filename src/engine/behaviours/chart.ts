import {
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
  initialTransition,
  transition,
} from "xstate";
import { InputError, messageOf } from "../../core/errors.js";
import { unknownName } from "../../core/words.js";

const MAX_TABLED_STATES = 4096;
/** Past this many steps for one percept, a loop of `always` transitions is an error and not a hang. */
const MAX_MICROSTEPS = 1000;

export const USES_SPAWN = "uses `spawn`, whose child would act at times that no seed decides";

/** A state of a machine as the engine numbers it. Mode 0 is the initial one. */
export interface Mode {
  /** The active leaf, from the root down: "hunting.chasing". Parallel leaves are joined with "+". */
  readonly name: string;
  /** The name in the nearest `meta.tactic`. A creature in a state with none stays. */
  readonly tactic: string | undefined;
}

/** What both engines need to know of a machine. */
export interface Chart {
  readonly machine: AnyStateMachine;
  readonly percepts: readonly string[];
  readonly modes: readonly Mode[];
  /** Undefined when the machine has state beyond its mode. */
  readonly table: Table | undefined;
  /** Why there is no table: "context", "guards"... */
  readonly obstacle: string | undefined;
  modeOf(snapshot: AnyMachineSnapshot): number;
}

interface Table {
  /** The next mode, at `mode * percepts.length + percept`. */
  readonly next: Int32Array;
  /** By mode: a snapshot from which an actor can carry on. */
  readonly snapshots: readonly AnyMachineSnapshot[];
}

const charts = new WeakMap<AnyStateMachine, Map<readonly string[], Chart>>();

/** Checks a behaviour's machine and, if it can, tables it by walking it with xstate's own `transition`. */
export function chartOf(name: string, machine: AnyStateMachine, percepts: readonly string[]): Chart {
  const byPercepts = charts.get(machine) ?? new Map<readonly string[], Chart>();
  charts.set(machine, byPercepts);
  let chart = byPercepts.get(percepts);
  if (chart === undefined) {
    try {
      chart = buildChart(machine, percepts);
    } catch (error) {
      throw new InputError(`The behaviour "${name}" cannot run. ${messageOf(error)}`);
    }
    byPercepts.set(percepts, chart);
  }
  return chart;
}

export function stateNodes(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values<AnyStateNode>(node.states).flatMap(stateNodes)];
}

function buildChart(machine: AnyStateMachine, percepts: readonly string[]): Chart {
  const nodes = stateNodes(machine.root);
  if (nodes.some((node) => node.invoke.length > 0)) {
    throw new Error("It uses `invoke`, whose answer would come at a time that no seed decides.");
  }
  if (nodes.flatMap(actionsOf).some((action) => (action as { type?: unknown }).type === "xstate.spawnChild")) {
    throw new Error(`It ${USES_SPAWN}.`);
  }
  machine.options = { ...machine.options, maxIterations: MAX_MICROSTEPS };
  const obstacle = obstacleToTabling(machine, nodes);
  // A machine with actions may raise events of its own.
  if (!nodes.some(hasActions)) refuseStrangeEvents(machine, percepts);
  const tabled = obstacle === undefined ? walk(machine, percepts) : undefined;
  return { machine, percepts, ...(tabled ?? byLeaf(machine, nodes, obstacle ?? "too many states")) };
}

function refuseStrangeEvents(machine: AnyStateMachine, percepts: readonly string[]): void {
  for (const event of machine.events as string[]) {
    if (percepts.includes(event) || event.includes("*") || event.startsWith("xstate.")) continue;
    throw new Error(unknownName("percept", event, percepts));
  }
}

function transitionsOf(node: AnyStateNode): { guard?: unknown; actions: readonly unknown[] }[] {
  return [...[...node.transitions.values()].flat(), ...(node.always ?? [])];
}

function actionsOf(node: AnyStateNode): unknown[] {
  return [...node.entry, ...node.exit, ...[node.initial, ...transitionsOf(node)].flatMap(({ actions }) => actions)];
}

/** xstate carries out each `after` with two actions of its own. */
function hasActions(node: AnyStateNode): boolean {
  return actionsOf(node).length > 2 * node.after.length;
}

function obstacleToTabling(machine: AnyStateMachine, nodes: readonly AnyStateNode[]): string | undefined {
  if (machine.config.context !== undefined) return "context";
  if (nodes.some((node) => node.after.length > 0)) return "delays";
  if (nodes.some((node) => transitionsOf(node).some(({ guard }) => guard !== undefined))) return "guards";
  return nodes.some(hasActions) ? "actions" : undefined;
}

type Numbering = Omit<Chart, "machine" | "percepts">;

function walk(machine: AnyStateMachine, percepts: readonly string[]): Numbering | undefined {
  const snapshots: AnyMachineSnapshot[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (snapshot: AnyMachineSnapshot): number => {
    if (snapshot.status === "error") throw snapshot.error;
    const key = keyOf(snapshot);
    if (!numbers.has(key)) numbers.set(key, snapshots.push(snapshot) - 1);
    return numbers.get(key) as number;
  };
  numberOf(initialTransition(machine)[0]);
  const next: number[] = [];
  for (const [mode, snapshot] of snapshots.entries()) {
    if (mode === MAX_TABLED_STATES) return undefined;
    for (const type of percepts) {
      next.push(snapshot.status === "done" ? mode : numberOf(transition(machine, snapshot, { type })[0]));
    }
  }
  return {
    modes: snapshots.map((snapshot) => modeFrom(leavesOf(snapshot))),
    table: { next: Int32Array.from(next), snapshots },
    obstacle: undefined,
    modeOf: numberOf,
  };
}

/** Numbers the leaves. Of several parallel ones, the first that names a tactic stands for the machine. */
function byLeaf(machine: AnyStateMachine, nodes: readonly AnyStateNode[], obstacle: string): Numbering {
  let first: AnyStateNode = machine.root;
  while (!isLeaf(first)) first = first.initial.target?.[0] ?? Object.values<AnyStateNode>(first.states)[0];
  const leaves = [first, ...nodes.filter((node) => isLeaf(node) && node !== first)];
  return {
    modes: leaves.map((leaf) => modeFrom([leaf])),
    table: undefined,
    obstacle,
    modeOf(snapshot) {
      const active = leavesOf(snapshot);
      return leaves.indexOf(active.find((leaf) => tacticOf(leaf) !== undefined) ?? active[0]);
    },
  };
}

function keyOf({ value, historyValue, status }: AnyMachineSnapshot): string {
  const history = Object.entries<AnyStateNode[]>(historyValue).map(([id, nodes]) => [id, nodes.map((node) => node.id)]);
  return JSON.stringify([value, history.sort(), status]);
}

function isLeaf(node: AnyStateNode): boolean {
  return Object.keys(node.states).length === 0;
}

function leavesOf(snapshot: AnyMachineSnapshot): AnyStateNode[] {
  return snapshot._nodes.filter(isLeaf).sort((a, b) => a.order - b.order);
}

function modeFrom(leaves: readonly AnyStateNode[]): Mode {
  return {
    name: leaves.map((leaf) => leaf.path.join(".") || leaf.key).join("+"),
    tactic: leaves.map(tacticOf).find((tactic) => tactic !== undefined),
  };
}

export function tacticOf(node: AnyStateNode): string | undefined {
  const tactic: unknown = node.meta?.tactic;
  if (tactic !== undefined) return String(tactic);
  return node.parent === undefined ? undefined : tacticOf(node.parent);
}
