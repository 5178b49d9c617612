import { Graph, layout } from "@dagrejs/dagre";
import type { Diagram } from "../../engine/behaviours/diagram.js";
import { along, angleTo, arrowHead, type Box, distance, type Point, pair } from "./geometry.js";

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
interface Arrow {
  readonly key: string;
  readonly path: string;
  readonly transitions: readonly Transition[];
}

const LETTER_PX = 6.8;
const LEAF_HEIGHT = 22;
const TITLE_HEIGHT = 20;
const CORNER_PX = 12;
const PADDING = 8;
/** Stands for all of a box's states, as the source of the transitions that they inherit. */
const ANY: StateBox = { state: undefined, label: "any", x: 0, y: 0, width: 26, height: 16, children: [], arrows: [] };

/** Lays out each compound state's children with dagre, innermost first, in whichever direction suits the room. */
export function layOutChart(diagram: Diagram, room: { width: number; height: number }): StateBox {
  const scale = ({ width, height }: Box): number => Math.min(room.width / width, room.height / height);
  const charts = ["LR", "TB"].flatMap((outer) => ["LR", "TB"].map((inner) => boxOf(diagram, undefined, outer, inner)));
  return charts.reduce((best, chart) => (scale(chart) > scale(best) ? chart : best));
}

/** The machine itself has the id "". */
export function isWithin(id: string, ancestor: string): boolean {
  return ancestor === "" || id === ancestor || id.startsWith(`${ancestor}.`);
}

function boxOf(diagram: Diagram, state: State | undefined, direction: string, inner: string): StateBox {
  const name = state?.id.slice(state.parent === undefined ? 0 : state.parent.length + 1) ?? "";
  const label = state?.kind === "history" ? `H ${name}` : name;
  const labelWidth = label.length * LETTER_PX + 16;
  const members = diagram.states.filter(({ parent }) => parent === state?.id);
  if (members.length === 0) {
    return { state, label, x: 0, y: 0, width: labelWidth, height: LEAF_HEIGHT, children: [], arrows: [] };
  }
  const boxes = members.map((member) => boxOf(diagram, member, inner, inner));
  const bundles = bundlesAmong(members, diagram.transitions);
  if (bundles.some(({ from }) => from === String(members.length))) boxes.push(ANY);
  const top = state === undefined ? 0 : TITLE_HEIGHT - PADDING / 2;
  const graph = new Graph();
  graph.setGraph({ rankdir: direction as "LR" | "TB", nodesep: 8, edgesep: 6, ranksep: 22 });
  for (const [i, { width, height }] of boxes.entries()) graph.setNode(String(i), { width, height });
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
    const [source, to] = [transition.from, transition.to].map((end) =>
      siblings.findIndex(({ id }) => isWithin(end, id)),
    );
    const inherited = source < 0 && isWithin(siblings[0].id, transition.from);
    const from = inherited ? siblings.length : source;
    if (from < 0 || to < 0 || from === to) continue;
    const bundle = bundles.get(`${from} ${to}`) ?? { from: String(from), to: String(to), transitions: [] };
    bundles.set(`${from} ${to}`, bundle);
    bundle.transitions.push(transition);
  }
  return [...bundles.values()];
}

/** A line through the points, with rounded corners and a head at the last. */
function arrowThrough(points: readonly Point[]): string {
  const [neck, tip] = points.slice(-2);
  const towards = (corner: Point, other: Point): string =>
    pair(along(corner, angleTo(corner, other), Math.min(CORNER_PX, distance(corner, other) / 2)));
  const curves = points
    .slice(1, -1)
    .map((corner, i) => `L${towards(corner, points[i])}Q${pair(corner)} ${towards(corner, points[i + 2])}`);
  return `M${pair(points[0])}${curves.join("")}L${pair(tip)}${arrowHead(tip, angleTo(neck, tip), 6)}`;
}
