// How the states of a machine are numbered.
import type { AnyMachineSnapshot, AnyStateMachine, AnyStateNode, StateValue } from "xstate";
import type { MachineState } from "./live-machine.js";
import {
  birthStates,
  childrenOf,
  decidingLeaf,
  isBelow,
  isLeaf,
  pathOf,
  stateName,
  stateNodes,
  tacticOf,
} from "./states.js";

/** Parallel regions multiply. Past this many combinations of their states, only the one that decides is kept. */
const MAX_COMBINATIONS = 16_384;

/** A state of a machine as the engine numbers it. Mode 0 is the one in which it starts. */
export interface Mode {
  /** The active leaf, from the root down: "hunting.chasing". Parallel leaves are joined with "+". */
  readonly name: string;
  /** A creature in a mode with no tactic stays. */
  readonly tactic: string | undefined;
  /** Set in a machine with no table, for an actor that has yet to start: as usual, or `in` a chosen state. */
  readonly start?: { readonly in?: AnyStateNode };
}

export interface Numbering {
  readonly modes: readonly Mode[];
  /** By state: the mode of a creature that is born in it. */
  readonly births: ReadonlyMap<string, number>;
  /** Its modes leave out the parallel states that do not decide. */
  readonly isPartial: boolean;
  modeOf(state: MachineState): number;
}

/** For a machine with no table. Its modes say which states are active, and nothing of its context or its timers. */
export function numberStates(machine: AnyStateMachine): Numbering {
  const { root } = machine;
  const isPartial = countCombinations(root) > MAX_COMBINATIONS;
  const kept = (leaves: AnyStateNode[]): AnyStateNode[] => (isPartial ? [decidingLeaf(leaves)] : leaves);
  const startIn = (state?: AnyStateNode): Mode => ({
    ...modeFrom(kept(firstLeaves(root, state))),
    start: { in: state },
  });
  const active = isPartial ? stateNodes(root).flatMap((node) => (isLeaf(node) ? [[node]] : [])) : combinations(root);
  const keyOf = (leaves: readonly AnyStateNode[]): string => leaves.map(({ order }) => order).join();
  const numbers = new Map(active.map((leaves, index) => [keyOf(leaves), index + 1]));
  const born = birthStates(machine);
  return {
    modes: [startIn(), ...active.map(modeFrom), ...born.map(startIn)],
    births: new Map(born.map((state, index) => [pathOf(state), 1 + active.length + index])),
    isPartial,
    modeOf: ({ snapshot }) => numbers.get(keyOf(kept(leavesOf(snapshot)))) ?? refuseImpossible(leavesOf(snapshot)),
  };
}

/** xstate can fail to leave a state on its way to a history state. */
function refuseImpossible(leaves: readonly AnyStateNode[]): never {
  throw new Error(
    `xstate has put it in ${leaves.map(stateName).join(" + ")}, which its statechart does not allow. If a transition leads to a history state, target a plain state instead`,
  );
}

/** By the snapshot's `value`, as `matches` goes. xstate's own list of nodes can lack a parallel region. */
export function leavesOf({ machine, value }: AnyMachineSnapshot): AnyStateNode[] {
  const active = (node: AnyStateNode, below: StateValue = {}): AnyStateNode[] => {
    const children = typeof below === "string" ? [[below, {}] as const] : Object.entries(below);
    return children.length === 0 ? [node] : children.flatMap(([key, rest]) => active(node.states[key], rest));
  };
  return active(machine.root, value).sort((a, b) => a.order - b.order);
}

export function modeFrom(leaves: readonly AnyStateNode[]): Mode {
  return { name: leaves.map(stateName).join("+"), tactic: tacticOf(decidingLeaf(leaves)) };
}

/** A history state is never active itself. */
function realChildren(node: AnyStateNode): AnyStateNode[] {
  return childrenOf(node).filter(({ type }) => type !== "history");
}

function countCombinations(node: AnyStateNode): number {
  const counts = realChildren(node).map(countCombinations);
  return counts.length === 0
    ? 1
    : counts.reduce((all, count) => (node.type === "parallel" ? all * count : all + count));
}

/** Each set of leaves that can be active together. */
function combinations(node: AnyStateNode): AnyStateNode[][] {
  const parts = realChildren(node).map(combinations);
  if (parts.length === 0) return [[node]];
  if (node.type !== "parallel") return parts.flat();
  return parts.reduce((all, part) => all.flatMap((some) => part.map((more) => [...some, ...more])));
}

/** The leaves that entering a state leads to: by way of `goal` if that is below it, and otherwise by initial states. */
function firstLeaves(node: AnyStateNode, goal: AnyStateNode | undefined): AnyStateNode[] {
  const children = realChildren(node);
  if (children.length === 0) return [node];
  if (node.type === "parallel") return children.flatMap((child) => firstLeaves(child, goal));
  const onTheWay = children.find((child) => child === goal || isBelow(goal, child));
  return firstLeaves(onTheWay ?? node.initial.target?.[0] ?? children[0], goal);
}
