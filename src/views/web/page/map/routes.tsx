import { memo, type NamedExoticComponent, type ReactElement } from "react";
import type { Route } from "../../../../core/scene.js";
import type { MapPlan } from "../../../layout/floor-plan.js";
import { along, angleTo, arrowHead, distance, type Point, pair } from "../../../layout/geometry.js";
import { hopsFrom, neighboursOf } from "../../../layout/layout.js";

const COLOURS = ["series-1", "series-3", "series-4"];

/** A dashed arrow from one room to another. It keeps to its right, so that there and back are both seen. */
export function Trail({ from, to, aside = 0 }: { from: Point; to: Point; aside?: number }): ReactElement {
  const angle = angleTo(from, to);
  const inset = 0.33 * distance(from, to);
  const right = (point: Point, by: number): Point => along(point, angle + Math.PI / 2, by);
  const [start, tip] = [right(along(from, angle, inset), aside), right(along(to, angle, -inset), aside)];
  return (
    <>
      <path className="trail" d={`M${pair(start)}L${pair(tip)}`} />
      <path className="trail-head" d={`${arrowHead(tip, angle, 11)}z`} />
    </>
  );
}

type Props = { routes: readonly Route[]; plan: MapPlan };

/** Each beat, as arrows through the open doors from stop to stop. */
export const Routes: NamedExoticComponent<Props> = memo(({ routes, plan }) => {
  const open = plan.doors.flatMap(({ link }) => (link.locked || link.exit ? [] : link));
  const neighbours = neighboursOf(
    [...plan.rooms.values()].map(({ place }) => place),
    open,
  );
  /** From a stop towards the next. Where no way is open, there is nothing to draw. */
  const legs = (from: number, to: number): string[] => {
    const hops = hopsFrom(to, neighbours);
    const onward = (room: number): string[] => {
      const next = neighbours.get(room)?.find((other) => hops.get(other) === (hops.get(room) ?? 0) - 1);
      return next === undefined ? [] : [`${room} ${next}`, ...onward(next)];
    };
    return onward(from);
  };
  return routes.map(({ creature, stops }, index) => (
    <g key={creature} className={`route ${COLOURS[index % 3]}`}>
      {[...new Set(stops.flatMap((stop, i) => legs(stop, stops[(i + 1) % stops.length])))].map((leg) => {
        const [from, to] = leg.split(" ").map((room) => plan.rooms.get(Number(room)) as Point);
        return <Trail key={leg} {...{ from, to }} aside={5 + 3 * (index % 3)} />;
      })}
    </g>
  ));
}, isSameDrawing);

/** Each update brings a new copy of the same routes. */
function isSameDrawing(one: Props, other: Props): boolean {
  return one.plan === other.plan && JSON.stringify(one.routes) === JSON.stringify(other.routes);
}
