import type { ReactElement } from "react";
import type { Raster, Signal } from "../../../../core/scene.js";
import type { MapPlan } from "../../../layout/floor-plan.js";
import { along, angleTo, arrowHead, distance, type Point, pair } from "../../../layout/geometry.js";
import { centreOfSquare, SQUARE_PX } from "./raster.js";

/** With more than this on their way, the words would bury the map. */
const MAX_LABELLED = 8;

interface Props {
  signals: readonly Signal[];
  plan: MapPlan;
  raster: Raster | undefined;
}

/** Messages on their way: a ring and a word where each came from, and an arrow to each who will hear it. */
export function Signals({ signals, plan, raster }: Props): ReactElement {
  const pointOf = (place = -1): Point | undefined => (raster ? centreOfSquare(raster, place) : plan.rooms.get(place));
  const reach = raster ? 0.45 * SQUARE_PX : 0.45 * plan.shape.height;
  return (
    <g className="signals" style={{ strokeWidth: Math.max(1.8, reach / 12), fontSize: Math.max(11, reach / 2.4) }}>
      {signals.map(({ word, place, link, towards }, index) => {
        const from = plan.doors.find((door) => door.link.id === link)?.sign ?? pointOf(place);
        if (from === undefined) return null;
        const radius = link === undefined ? reach : reach / 2;
        const targets = towards.flatMap((there) => pointOf(there) ?? []);
        return (
          <g key={index} className="signal">
            <circle cx={from.x} cy={from.y} r={radius} />
            {targets.map((to) => (
              <Flight key={pair(to)} {...{ from, to, reach }} />
            ))}
            {signals.length <= MAX_LABELLED && (
              <text x={from.x} y={from.y - 1.25 * radius}>
                {word}!
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** It bows to one side, so that it is not taken for a door or a route. */
function Flight({ from, to, reach }: { from: Point; to: Point; reach: number }): ReactElement {
  const [angle, length] = [angleTo(from, to), distance(from, to)];
  const bow = along(along(from, angle, length / 2), angle - Math.PI / 2, length / 5);
  const inset = Math.min(reach, length / 4);
  const [start, tip] = [from, to].map((end) => along(end, angleTo(end, bow), inset));
  return (
    <>
      <path className="flight" d={`M${pair(start)}Q${pair(bow)} ${pair(tip)}`} />
      <path className="flight-head" d={`${arrowHead(tip, angleTo(bow, to), Math.max(7, reach / 3))}z`} />
    </>
  );
}
