import type { AnyStateMachine, AnyStateNode } from "xstate";
import { pathOf, stateNodes, tacticOf, transitionsOf } from "./states.js";

/** A statechart as data. State ids are dotted paths from the root: "hunting.chasing". */
export interface Diagram {
  /** Whether the top-level states are parallel regions. */
  readonly parallel?: boolean;
  readonly states: readonly {
    readonly id: string;
    /** Absent at the top level. */
    readonly parent?: string;
    readonly kind: "atomic" | "compound" | "parallel" | "final" | "history";
    readonly initial: boolean;
    /** For a history state: whether it remembers all that was active below its parent. */
    readonly deep?: boolean;
    readonly tactic?: string;
  }[];
  /** One for each pair of states. `from` is "" for a transition of the root, which any state can take. */
  readonly transitions: readonly { readonly from: string; readonly to: string; readonly events: readonly string[] }[];
}

/** A machine's states and transitions as data, for drawing. */
export function diagramOf(machine: AnyStateMachine): Diagram {
  const nodes = stateNodes(machine.root);
  const states = nodes.slice(1).map((node) => ({
    id: pathOf(node),
    parent: node.path.length > 1 ? pathOf(node.parent as AnyStateNode) : undefined,
    kind: node.type,
    initial: node.parent?.type === "compound" && node.parent.initial.target?.[0] === node,
    deep: node.history === "deep" || undefined,
    tactic: node.type === "atomic" || node.type === "final" ? tacticOf(node) : undefined,
  }));
  const byPair = new Map<string, { from: string; to: string; events: string[] }>();
  for (const node of nodes) {
    for (const { eventType, guard, target = [] } of [...transitionsOf(node), ...historyDefault(node)]) {
      for (const to of target) {
        const pair = `${node.id} ${to.id}`;
        const transition = byPair.get(pair) ?? { from: pathOf(node), to: pathOf(to), events: [] };
        transition.events.push(eventLabel(eventType) + guardLabel(guard));
        byPair.set(pair, transition);
      }
    }
  }
  return { parallel: machine.root.type === "parallel" || undefined, states, transitions: [...byPair.values()] };
}

/** Where a history state leads before there is any history. */
function historyDefault({
  type,
  config,
  parent,
}: AnyStateNode): { eventType: string; guard?: undefined; target: AnyStateNode[] }[] {
  if (type !== "history" || config.target === undefined || parent === undefined) return [];
  const find = (path: string): AnyStateNode =>
    path.startsWith("#")
      ? parent.machine.getStateNodeById(path)
      : path.split(".").reduce((node, key) => node.states[key] ?? node, parent);
  return [{ eventType: "no history", target: [config.target].flat().map(find) }];
}

function eventLabel(type: string): string {
  if (type === "") return "always";
  if (type.startsWith("xstate.done.")) return "done";
  return type.startsWith("xstate.after.") ? `after ${type.split(".")[2]} ticks` : type;
}

function guardLabel(guard: unknown): string {
  if (guard === undefined) return "";
  return typeof guard === "string" ? ` [${guard}]` : " [guard]";
}

/** The diagram in Mermaid's `stateDiagram-v2`. */
export function mermaidOf({ parallel, states, transitions }: Diagram): string {
  const byId = new Map(states.map((state) => [state.id, state]));
  const ids = new Map(
    states.map(({ id }, index) => [id, /^[a-z][a-z\d.]*$/i.test(id) ? `s_${id.replaceAll(".", "_")}` : `s${index}`]),
  );
  const text = (label: string): string =>
    label.replaceAll("\u2024", ".").replace(/[^\p{L}\p{N} _,.()[\]*/-]/gu, (sign) => `#${sign.codePointAt(0)};`);
  // Mermaid moves a state into any block that mentions it, so only an arrow between siblings stands in one.
  const blockOf = (from: string, to: string): string | undefined => {
    const parent = byId.get(from)?.parent;
    return parent === byId.get(to)?.parent && byId.get(parent ?? "")?.kind === "compound" ? parent : undefined;
  };
  const arrows = (block: string | undefined): string[] =>
    transitions
      .filter(({ from, to }) => blockOf(from, to) === block)
      .map(
        ({ from, to, events }) => `${ids.get(from) ?? "any"} --> ${ids.get(to) ?? "any"}: ${text(events.join(", "))}`,
      );
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  const level = (parent: string | undefined, divided: boolean | undefined): string[] => {
    const children = states.filter((state) => state.parent === parent);
    // A history state is no region, so it gets no divider.
    const laterRegions = divided ? children.filter(({ kind }) => kind !== "history").slice(1) : [];
    return children.flatMap((state) => {
      const { id, kind, initial, tactic, deep } = state;
      const remark = kind === "history" ? (deep ? "H*" : "H") : tactic;
      const label = text(`${id.split(".").at(-1)}${remark === undefined ? "" : ` (${remark})`}`);
      const inner = indented([...level(id, kind === "parallel"), ...arrows(id)]);
      return [
        ...(laterRegions.includes(state) ? ["--"] : []),
        `state "${label}" as ${ids.get(id)}${inner.length > 0 ? " {" : ""}`,
        ...(inner.length > 0 ? [...inner, "}"] : []),
        ...(initial ? [`[*] --> ${ids.get(id)}`] : []),
        ...(kind === "final" ? [`${ids.get(id)} --> [*]`] : []),
      ];
    });
  };
  const top = level(undefined, parallel);
  const whole = parallel ? ['state "in parallel" as regions {', ...indented(top), "}", "[*] --> regions"] : top;
  const anywhere = transitions.some(({ from, to }) => from === "" || to === "") ? ['state "any state" as any'] : [];
  return ["stateDiagram-v2", ...indented([...whole, ...anywhere, ...arrows(undefined)])].join("\n");
}
