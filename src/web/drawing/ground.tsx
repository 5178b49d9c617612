// The parts of a map that the page and the report draw alike. Their styles are in theme.ts.
import type { ReactElement } from "react";
import type { Link } from "../../core/scene.js";
import type { Door, RoomShape } from "./floor-plan.js";
import { pair } from "./geometry.js";

/** Text cut to a length, without splitting a character. */
export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

export function describeLink({ name, locked, exit }: Link): string {
  return [name, ...(exit ? ["the exit"] : []), ...(locked ? ["locked"] : [])].join(", ");
}

export function Floor({ shape, opacity }: { shape: RoomShape; opacity?: number }): ReactElement {
  const { width, height, radius } = shape;
  const className = opacity === undefined ? "floor" : "heat";
  return <rect {...{ className, width, height, opacity }} x={-width / 2} y={-height / 2} rx={radius} />;
}

interface RoomNameProps {
  name: string;
  shape: RoomShape;
  /** In the middle of the room, when nothing else needs the space. */
  centred?: boolean;
}

export function RoomName({ name, shape, centred }: RoomNameProps): ReactElement {
  const size = shape.kind === "disc" ? 15 : name.length > 13 ? 11 : 13;
  return (
    <text className="room-name" y={centred ? 5 : 20 - shape.height / 2} fontSize={size}>
      {shortened(name, 18)}
    </text>
  );
}

export function DoorLine({ door }: { door: Door }): ReactElement {
  const { locked, exit } = door.link;
  return <path className={`door-line${locked ? " locked" : ""}${exit ? " exit" : ""}`} d={door.path} />;
}

export function Padlock(): ReactElement {
  return (
    <g className="padlock">
      <circle r="11" />
      <path className="shackle" d="M-3,-1v-2.5a3,3 0 0 1 6,0v2.5" />
      <rect x="-5" y="-1.5" width="10" height="7.5" rx="1.5" />
    </g>
  );
}

export function DoorSign({ door: { link, sign } }: { door: Door }): ReactElement | null {
  if (!link.exit && !link.locked) return null;
  return (
    <g transform={`translate(${pair(sign)})`}>
      {link.exit && (
        <g className="exit-sign">
          <rect x="-22" y="-11" width="44" height="22" rx="5" />
          <text y="4">EXIT</text>
        </g>
      )}
      {link.locked && (
        <g transform={link.exit ? "translate(20,-16)" : undefined}>
          <Padlock />
        </g>
      )}
    </g>
  );
}
