import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { boxAround, type Point } from "./geometry.js";
import { sketchOut } from "./layout.js";

/** d3-force's defaults are tuned for distances of about this size. */
const SCALE = 30;

/** By node: a position within a box of this size. `ends` come pair by pair. The result is repeatable. */
export function layOutNetwork(count: number, ends: readonly number[], width: number, height: number): Point[] {
  const places = Array.from({ length: count }, (_, id) => ({ id, name: "" }));
  const links = Array.from({ length: ends.length / 2 }, (_, id) => ({
    id,
    name: "",
    from: ends[2 * id],
    to: ends[2 * id + 1],
  }));
  const sketch = sketchOut(places, links);
  const nodes = places.map(({ id }) => {
    const { x, y } = sketch.get(id) as Point;
    return { x: x * SCALE, y: y * SCALE };
  });
  const ticks = Math.round(Math.max(40, Math.min(200, 30_000 / count)));
  const pull = 0.12;
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("springs", forceLink(links.map(({ from, to }) => ({ source: from, target: to }))))
    .force("repulsion", forceManyBody().strength(-80).theta(1.2))
    // Without these, the parts that no link joins would drift far off.
    .force("across", forceX().strength((pull * height) / width))
    .force("down", forceY().strength(pull))
    .tick(Math.round(0.8 * ticks))
    .force("collision", forceCollide(0.35 * SCALE))
    .tick(Math.round(0.2 * ticks));
  const box = boxAround(nodes, 1, 1);
  return nodes.map(({ x, y }) => ({ x: ((x - box.x) / box.width) * width, y: ((y - box.y) / box.height) * height }));
}
