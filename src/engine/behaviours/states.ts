// Questions about a machine's tree of states.
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from "xstate";

export function stateNodes(node: AnyStateNode): AnyStateNode[] {
  return [node, ...childrenOf(node).flatMap(stateNodes)];
}

export function transitionsOf(node: AnyStateNode): AnyTransitionDefinition[] {
  return [...[...node.transitions.values()].flat(), ...(node.always ?? [])];
}

export function actionsOf(node: AnyStateNode): unknown[] {
  return [...node.entry, ...node.exit, ...[node.initial, ...transitionsOf(node)].flatMap(({ actions }) => actions)];
}

/** Only an action can set a timer: xstate carries out each `after` with two of its own. */
export function maySetTimers(machine: AnyStateMachine): boolean {
  return stateNodes(machine.root).some((node) => actionsOf(node).length > 0);
}

export function childrenOf(node: AnyStateNode): AnyStateNode[] {
  return Object.values<AnyStateNode>(node.states);
}

export function isLeaf(node: AnyStateNode): boolean {
  return Object.keys(node.states).length === 0;
}

/** "hunting.chasing". A dot in a state's own name becomes a look-alike, so that "a.b" is not taken for "b" inside "a". */
export function pathOf(node: AnyStateNode): string {
  return node.path.map((key) => key.replaceAll(".", "\u2024")).join(".");
}

/** The paths of all its states, but for the root. */
export function statePaths({ root }: AnyStateMachine): string[] {
  return stateNodes(root).slice(1).map(pathOf);
}

export function stateName(node: AnyStateNode): string {
  return pathOf(node) || node.key;
}

/** The states that a creature may be born in. */
export function birthStates(machine: AnyStateMachine): AnyStateNode[] {
  return stateNodes(machine.root).filter(({ meta, parent }) => meta?.birth === true && parent !== undefined);
}

/** The name in the nearest `meta.tactic` at or above a state. */
export function tacticOf(node: AnyStateNode): string | undefined {
  const namer = namerOf(node);
  return namer && String(namer.meta.tactic);
}

/** Of the active leaves, the first whose tactic is not overridden by a state further down. */
export function decidingLeaf(leaves: readonly AnyStateNode[]): AnyStateNode {
  const namers = leaves.map(namerOf);
  const isOverridden = (namer: AnyStateNode): boolean => namers.some((other) => isBelow(other, namer));
  return leaves.find((_, i) => namers[i] !== undefined && !isOverridden(namers[i])) ?? leaves[0];
}

function namerOf(node: AnyStateNode | undefined): AnyStateNode | undefined {
  return node === undefined || node.meta?.tactic !== undefined ? node : namerOf(node.parent);
}

export function isBelow(node: AnyStateNode | undefined, ancestor: AnyStateNode): boolean {
  return node !== undefined && (node.parent === ancestor || isBelow(node.parent, ancestor));
}
