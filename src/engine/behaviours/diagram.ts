import type { AnyStateMachine, AnyStateNode } from "xstate";
import { stateNodes, tacticOf } from "./chart.js";

/** A statechart as data. State ids are dotted paths from the root: "hunting.chasing". */
export interface Diagram {
  readonly states: readonly {
    readonly id: string;
    /** Absent at the top level. */
    readonly parent?: string;
    readonly kind: "atomic" | "compound" | "parallel" | "final" | "history";
    readonly initial: boolean;
    readonly tactic?: string;
  }[];
  /** One for each pair of states. `from` is "" for a transition of the root, which any state can take. */
  readonly transitions: readonly { readonly from: string; readonly to: string; readonly events: readonly string[] }[];
}

const idOf = (node: AnyStateNode): string => node.path.join(".");

/** A machine's states and transitions as data, for drawing. */
export function diagramOf(machine: AnyStateMachine): Diagram {
  const nodes = stateNodes(machine.root);
  const states = nodes.slice(1).map((node) => ({
    id: idOf(node),
    parent: node.path.length > 1 ? node.path.slice(0, -1).join(".") : undefined,
    kind: node.type,
    initial: node.parent?.type === "compound" && node.parent.initial.target?.[0] === node,
    tactic: node.type === "atomic" || node.type === "final" ? tacticOf(node) : undefined,
  }));
  const byPair = new Map<string, { from: string; to: string; events: string[] }>();
  for (const node of nodes) {
    for (const { eventType, guard, target = [] } of [
      ...[...node.transitions.values()].flat(),
      ...(node.always ?? []),
    ]) {
      for (const to of target) {
        const pair = `${node.id} ${to.id}`;
        const transition = byPair.get(pair) ?? { from: idOf(node), to: idOf(to), events: [] };
        transition.events.push(eventLabel(eventType) + guardLabel(guard));
        byPair.set(pair, transition);
      }
    }
  }
  return { states, transitions: [...byPair.values()] };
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
export function mermaidOf({ states, transitions }: Diagram): string {
  const ids = new Map(
    states.map(({ id }, index) => [id, /^[a-z][\w.]*$/i.test(id) ? `s_${id.replaceAll(".", "_")}` : `s${index}`]),
  );
  const text = (label: string): string =>
    label.replace(/[^\p{L}\p{N} _,.()[\]*/-]/gu, (sign) => `#${sign.codePointAt(0)};`);
  const level = (parent: string | undefined, indent: string): string[] => {
    const divided = states.find(({ id }) => id === parent)?.kind === "parallel";
    return states
      .filter((state) => state.parent === parent)
      .flatMap(({ id, kind, initial, tactic }, index) => {
        const label = text(`${id.split(".").at(-1)}${tactic === undefined ? "" : ` (${tactic})`}`);
        const inner = level(id, `${indent}  `);
        return [
          ...(divided && index > 0 ? [`${indent}--`] : []),
          `${indent}state "${label}" as ${ids.get(id)}${inner.length > 0 ? " {" : ""}`,
          ...(inner.length > 0 ? [...inner, `${indent}}`] : []),
          ...(initial ? [`${indent}[*] --> ${ids.get(id)}`] : []),
          ...(kind === "final" ? [`${indent}${ids.get(id)} --> [*]`] : []),
        ];
      });
  };
  const arrows = transitions.map(
    ({ from, to, events }) => `  ${ids.get(from) ?? "any"} --> ${ids.get(to) ?? "any"}: ${text(events.join(", "))}`,
  );
  const anywhere = transitions.some(({ from, to }) => from === "" || to === "") ? ['  state "any state" as any'] : [];
  return ["stateDiagram-v2", ...level(undefined, "  "), ...anywhere, ...arrows].join("\n");
}
