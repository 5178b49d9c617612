import { Graph, layout } from "@dagrejs/dagre";
import type { Diagram } from "../../../engine/live/stage.js";
import { along, angleTo, type Box, type Point, pair } from "../../drawing/geometry.js";

type State = Diagram["states"][number];
type Transition = Diagram["transitions"][number];

/** A state's box, placed within its parent's. The machine itself is the box with no state. */
export interface StateBox extends Box {
  readonly state: State | undefined;
  readonly label: string;
  readonly children: readonly StateBox[];
  readonly arrows: readonly Arrow[];
}

/** The transitions from one sibling, or from within it, to another. */
export interface Arrow {
  readonly key: string;
  readonly path: string;
  readonly transitions: readonly Transition[];
}

const LETTER_PX = 6.8;
const LEAF_HEIGHT = 26;
const TITLE_HEIGHT = 20;
const PADDING = 9;

/** Lays out each compound state's children with dagre, innermost first, in whichever direction suits the room. */
export function layOutChart(diagram: Diagram, room: { width: number; height: number }): StateBox {
  const scale = ({ width, height }: Box): number => Math.min(room.width / width, room.height / height);
  const charts = ["LR", "TB"].flatMap((outer) => ["LR", "TB"].map((inner) => boxOf(diagram, undefined, outer, inner)));
  return charts.reduce((best, chart) => (scale(chart) > scale(best) ? chart : best));
}

export function isWithin(id: string, ancestor: string): boolean {
  return id === ancestor || id.startsWith(`${ancestor}.`);
}

function boxOf(diagram: Diagram, state: State | undefined, direction: string, inner: string): StateBox {
  const name = state?.id.slice(state.parent === undefined ? 0 : state.parent.length + 1) ?? "";
  const label = state?.kind === "history" ? `H ${name}` : name;
  const labelWidth = label.length * LETTER_PX + 22;
  const members = diagram.states.filter(({ parent }) => parent === state?.id);
  if (members.length === 0) {
    return { state, label, x: 0, y: 0, width: labelWidth, height: LEAF_HEIGHT, children: [], arrows: [] };
  }
  const boxes = members.map((member) => boxOf(diagram, member, inner, inner));
  const top = state === undefined ? 0 : TITLE_HEIGHT - PADDING / 2;
  const graph = new Graph();
  graph.setGraph({ rankdir: direction as "LR" | "TB", nodesep: 14, edgesep: 7, ranksep: 24 });
  for (const [i, { width, height }] of boxes.entries()) graph.setNode(String(i), { width, height });
  const bundles = bundlesAmong(members, diagram.transitions);
  for (const { from, to } of bundles) graph.setEdge(from, to, {});
  layout(graph);

  const inside = ({ x, y }: Point): Point => ({ x: x + PADDING, y: y + PADDING + top });
  const { width = 0, height = 0 } = graph.graph();
  return {
    state,
    label,
    x: 0,
    y: 0,
    width: Math.max(labelWidth, width + 2 * PADDING),
    height: height + 2 * PADDING + top,
    children: boxes.map((box, i) => {
      const { x, y } = graph.node(String(i));
      return { ...box, ...inside({ x: x - box.width / 2, y: y - box.height / 2 }) };
    }),
    arrows: bundles.map(({ from, to, transitions }) => ({
      key: `${from} ${to}`,
      path: arrowThrough(graph.edge(from, to).points.map(inside)),
      transitions,
    })),
  };
}

function bundlesAmong(siblings: readonly State[], all: readonly Transition[]) {
  const bundles = new Map<string, { from: string; to: string; transitions: Transition[] }>();
  for (const transition of all) {
    const [from, to] = [transition.from, transition.to].map((end) => siblings.findIndex(({ id }) => isWithin(end, id)));
    if (from < 0 || to < 0 || from === to) continue;
    const bundle = bundles.get(`${from} ${to}`) ?? { from: String(from), to: String(to), transitions: [] };
    bundles.set(`${from} ${to}`, bundle);
    bundle.transitions.push(transition);
  }
  return [...bundles.values()];
}

/** A smooth line past the points, with a head at the last. */
function arrowThrough(points: readonly Point[]): string {
  const [neck, tip] = points.slice(-2);
  const curves = points.slice(1, -1).map((point, i) => {
    const next = points[i + 2];
    return `Q${pair(point)} ${pair(next === tip ? tip : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  const [left, right] = [-0.5, 0.5].map((turn) => pair(along(tip, angleTo(tip, neck) + turn, 6)));
  return `M${pair(points[0])}${curves.join("")}L${pair(tip)}M${left}L${pair(tip)}L${right}`;
}
