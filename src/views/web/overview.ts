import type { Landmark, Scene } from "../../core/scene.js";
import { boxAround, type Point, pointAt } from "../layout/geometry.js";
import { type Positions, sketchOut } from "../layout/layout.js";
import type { Overview } from "./protocol.js";

const MAX_SPOTS = 1500;

/** A whole world in small, from a scene of as much of it as could be had. */
export class Miniature {
  readonly spots: NonNullable<Overview["spots"]>;
  private readonly positions: Positions;
  private readonly scaled: (point: Point) => Point;

  constructor({ places, links }: Scene) {
    this.positions = sketchOut(places, links);
    const box = boxAround(this.positions.values(), 0.5, 0.5);
    const share = (length: number): number => Math.round((1000 * length) / Math.max(box.width, box.height)) / 1000;
    this.scaled = ({ x, y }) => ({ x: share(x - box.x), y: share(y - box.y) });
    // One place for each square of a coarse grid.
    const side = Math.sqrt(MAX_SPOTS);
    const spots = [...this.positions].map(([place, point]) => {
      const { x, y } = this.scaled(point);
      return [`${Math.floor(x * side)} ${Math.floor(y * side)}`, [place, x, y] as const] as const;
    });
    this.spots = [...new Map(spots).values()];
  }

  marks(landmarks: readonly Omit<Landmark, "name">[]): Overview["marks"] {
    return landmarks.flatMap(({ kind, place, at }) => {
      const point = this.positions.get(place) ?? (at && pointAt(at));
      return point ? { kind, ...this.scaled(point) } : [];
    });
  }
}
