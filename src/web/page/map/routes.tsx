import type { ReactElement } from "react";
import type { Route } from "../../../core/scene.js";
import type { FloorPlan } from "../../drawing/floor-plan.js";
import { along, angleTo, distance, type Point, pair } from "../../drawing/geometry.js";

/** A dashed arrow from one room to another. It keeps to its right, so that there and back are both seen. */
export function Trail({ from, to, aside = 0 }: { from: Point; to: Point; aside?: number }): ReactElement {
  const angle = angleTo(from, to);
  const inset = Math.min(38, distance(from, to) / 3.2);
  const right = (point: Point, by: number): Point => along(point, angle + Math.PI / 2, by);
  const [start, tip] = [right(along(from, angle, inset), aside), right(along(to, angle, -inset), aside)];
  const bend = right(along(from, angle, distance(from, to) / 2), aside && aside + distance(from, to) / 14);
  const [left, other] = [-0.5, 0.5].map((turn) => pair(along(tip, angleTo(tip, bend) + turn, 11)));
  return (
    <>
      <path className="trail" d={`M${pair(start)}Q${pair(bend)} ${pair(tip)}`} />
      <path className="trail-head" d={`M${left}L${pair(tip)}L${other}z`} />
    </>
  );
}

/** Each beat, as arrows from stop to stop. */
export function Routes({ routes, plan }: { routes: readonly Route[]; plan: FloorPlan }): ReactElement {
  return (
    <>
      {routes.map(({ creature, name, stops }, index) => (
        <g key={creature} className={`route route-${index % 3}`}>
          <title>{`The route of ${name}`}</title>
          {[...new Set(stops.map((stop, i) => `${stop} ${stops[(i + 1) % stops.length]}`))].map((leg) => {
            const [from, to] = leg.split(" ").map((stop) => plan.rooms.get(Number(stop)));
            return from && to && from !== to && <Trail key={leg} {...{ from, to }} aside={7 + 7 * (index % 3)} />;
          })}
        </g>
      ))}
    </>
  );
}
