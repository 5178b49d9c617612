import { memo, type NamedExoticComponent, type ReactElement } from "react";
import type { FloorPlan, Room, RoomShape } from "../../drawing/floor-plan.js";
import { type Box, isInside, pair } from "../../drawing/geometry.js";
import { DoorLine, DoorSign, describeLink, Floor, RoomName, shortened } from "../../drawing/ground.js";
import type { Send } from "../use-stage.js";
import { actionable, tooltip } from "./pressable.js";

const NOTE_BELOW_WALL = { square: -6, disc: 3, plate: 14 };

interface Props {
  plan: FloorPlan;
  /** Only what lies in here is drawn. */
  sight: Box;
  focus: number | undefined;
  /** The rooms that hold tokens, if the others have their names in the middle. */
  occupied: ReadonlySet<number> | undefined;
  /** A click on a room that has no action moves the neighbourhood there. */
  roams: boolean;
  send: Send;
}

/** Rooms and doors, seen from near enough to read and click them. */
export const Terrain: NamedExoticComponent<Props> = memo(({ plan, sight, focus, occupied, roams, send }) => (
  <>
    {plan.doors
      .filter(({ ends, sign }) => [sign, ...ends].some((point) => isInside(point, sight)))
      .map((door) => (
        <g key={door.link.id} className="door" {...actionable(door.link.actions, send)}>
          <title>{tooltip([describeLink(door.link)], door.link.actions)}</title>
          <path className="reach" d={door.path} />
          <DoorLine door={door} />
          <DoorSign door={door} />
        </g>
      ))}
    {[...plan.rooms.values()]
      .filter((room) => isInside(room, sight))
      .map((room) => (
        <RoomView
          key={room.place.id}
          {...{ room, occupied, roams, send }}
          shape={plan.shape}
          here={room.place.id === focus}
        />
      ))}
  </>
));

type RoomProps = Pick<Props, "occupied" | "roams" | "send"> & { room: Room; shape: RoomShape; here: boolean };

function RoomView({ room, shape, here, occupied, roams, send }: RoomProps): ReactElement {
  const { id, name, unexplored, notes = [], actions } = room.place;
  const centre = roams ? { onClick: () => send({ type: "centre", place: id }) } : undefined;
  return (
    <g
      className={`room${unexplored ? " unexplored" : ""}${here ? " here" : ""}`}
      transform={`translate(${pair(room)})`}
      {...(actionable(actions, send) ?? centre)}
    >
      <title>{tooltip([unexplored ? `${name} (unexplored)` : name, ...notes], actions)}</title>
      <Floor shape={shape} />
      {shape.kind !== "square" && <RoomName name={name} shape={shape} centred={occupied?.has(id) === false} />}
      {notes.length > 0 && (
        <text className="room-note" y={shape.height / 2 + NOTE_BELOW_WALL[shape.kind]}>
          {shortened(notes.join(", "), 26)}
        </text>
      )}
    </g>
  );
}

/** The whole map from afar, as a few paths: thousands of separate shapes would make panning slow. */
export const FarTerrain: NamedExoticComponent<{ plan: FloorPlan }> = memo(({ plan: { rooms, doors, shape } }) => {
  const { width, height } = shape;
  const lines = (locked: boolean): string =>
    doors.flatMap(({ link, path }) => (Boolean(link.locked) === locked ? path : [])).join("");
  const floors = [...rooms.values()].map(
    ({ x, y }) => `M${pair({ x: x - width / 2, y: y - height / 2 })}h${width}v${height}h${-width}z`,
  );
  return (
    <g className="far">
      <path className="door-line" d={lines(false)} />
      <path className="door-line locked" d={lines(true)} />
      <path className="floor" d={floors.join("")} />
      {doors
        .filter(({ link }) => link.exit)
        .map((door) => (
          <g key={door.link.id} className="landmark" style={{ translate: `${door.sign.x}px ${door.sign.y}px` }}>
            <DoorSign door={{ ...door, sign: { x: 0, y: 0 } }} />
          </g>
        ))}
    </g>
  );
});
