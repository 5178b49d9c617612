import type { ReactElement } from "react";
import { DoorSign } from "../layout/door-sign.js";
import type { MapPlan } from "../layout/floor-plan.js";

/** The doors of a map, which go beneath its rooms. */
export function MapDoors({ plan }: { plan: MapPlan }): ReactElement[] {
  return plan.doors.map((door) => (
    <g key={door.link.id}>
      <path className={`door-line${door.link.locked ? " locked" : ""}${door.link.exit ? " exit" : ""}`} d={door.path} />
      <DoorSign door={door} />
    </g>
  ));
}
