import { memo, type NamedExoticComponent, type ReactElement } from "react";
import type { Figures, Link, Scene } from "../../../../core/scene.js";
import { DoorSign } from "../../../layout/door-sign.js";
import type { Door, MapPlan, Room, RoomShape } from "../../../layout/floor-plan.js";
import { along, angleTo, type Box, isInside, pair } from "../../../layout/geometry.js";
import { lettering } from "../../../layout/lettering.js";
import { Drawing, figureNamed } from "./drawing.js";
import type { Marker } from "./things.js";

type Look = Scene["look"];

interface Props {
  plan: MapPlan;
  look: Look;
  figures: Figures | undefined;
  /** Only what lies in here is drawn. */
  sight: Box;
  /** The place where the player stands. */
  here: number | undefined;
  mark: Marker;
  heat?: ReadonlyMap<number, number>;
  /** On a map of round rooms: the ids of those with tokens, between spaces. The rest have their names in the middle. */
  occupied?: string;
}

/** Rooms and doors, seen from near enough to read and click them. Walls go first, so that doors open through them. */
export const Terrain: NamedExoticComponent<Props> = memo((props) => {
  const { plan, look, figures, sight, here, mark, heat, occupied } = props;
  const { kind, width, height } = plan.shape;
  const doors = plan.doors.filter(({ ends, sign }) => [sign, ...ends].some((point) => isInside(point, sight)));
  const rooms = [...plan.rooms.values()].filter((room) => isInside(room, sight));
  const lamp = here === undefined ? undefined : plan.rooms.get(here);
  const markDoor = ({ link: { id, exit }, ends }: Door) => {
    const unexplored = ends.every((end) => (end as Room).place.unexplored);
    return mark({ kind: "link", id }, exit ? "exit" : "", "door", unexplored && "unexplored");
  };
  const drawDoor = (door: Door) => (
    <g key={door.link.id}>
      <title>{describeLink(door.link)}</title>
      <g {...markDoor(door)}>
        <path className="reach" d={door.path} />
        <path className="passage" d={door.path} />
        {door.link.locked && door.ends.length > 1 && <Gate door={door} />}
        <DoorSign door={door} />
      </g>
    </g>
  );
  return (
    <>
      <path className="passage-walls" d={doors.map(({ path }) => path).join("")} />
      <path className="walls" d={rooms.map((room) => outline(room, plan.shape, look)).join("")} />
      {doors.filter((door) => !leadsOut(door)).map(drawDoor)}
      {rooms.map((room) => {
        const { id, name, unexplored, notes = [] } = room.place;
        const empty = occupied?.includes(` ${id} `) === false;
        const shown = lettering(kind === "square" ? "" : name, width - 8, kind !== "disc" ? 14 : empty ? 24 : 17);
        const y = empty ? 8 : (kind === "disc" ? 19 : 17) - height / 2;
        const states = [unexplored && "unexplored", id === here && "here"];
        const floor = outline(room, plan.shape, look);
        return (
          <g key={id}>
            <title>{[unexplored ? `${name} (unexplored)` : name, ...notes].join("\n")}</title>
            <g {...mark({ kind: "place", id }, shown.children, "room", ...states)}>
              <path className="room-floor" d={floor} />
              {look === "stone" && !unexplored && <path className="flagstones" d={floor} />}
              {heat?.has(id) && <path className="room-heat" d={floor} opacity={0.12 + 0.75 * (heat.get(id) ?? 0)} />}
              <Furnishing {...{ room, plan, look, figures }} />
              {shown.children && <text className="room-name" x={room.x} y={room.y + y} {...shown} />}
            </g>
          </g>
        );
      })}
      {doors.filter(leadsOut).map(drawDoor)}
      {lamp && look !== "planet" && <circle className="lamp" cx={lamp.x} cy={lamp.y} r={width * 0.95} />}
      {kind === "square" && <Axes rooms={rooms} shape={plan.shape} />}
    </>
  );
});

/** Such a door is drawn over the rooms, as there may be no space between them for its sign. */
function leadsOut({ link }: Door): boolean {
  return link.to === null;
}

function describeLink({ name, locked, exit }: Link): string {
  return [name, exit && "the exit", locked && "locked"].filter(Boolean).join(", ");
}

/** A number from 0 to 1 that is always the same for a place, so that no two look alike and none flickers. */
function quirk(place: number, which: number): number {
  return Math.abs(Math.sin(place * 12.9898 + which * 78.233) * 43758.5453) % 1;
}

function outline(room: Room, { width, height, radius: r }: RoomShape, look: Look): string {
  if (look === "cave") {
    const corner = (i: number): string =>
      pair(
        along(room, ((i + quirk(room.place.id, 0)) * Math.PI) / 5.5, width * (0.47 + 0.09 * quirk(room.place.id, i))),
      );
    return `M${Array.from({ length: 11 }, (_, i) => corner(i)).join("L")}z`;
  }
  const [across, down] = [width - 2 * r, height - 2 * r];
  const turn = (x: number, y: number): string => `a${r},${r} 0 0 1 ${x * r},${y * r}`;
  const start = pair({ x: room.x - across / 2, y: room.y - height / 2 });
  return `M${start}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
}

function Gate({ door: { sign, ends } }: { door: Door }): ReactElement {
  const turn = (angleTo(ends[0], ends[1]) * 180) / Math.PI;
  return <path className="gate" transform={`translate(${pair(sign)}) rotate(${turn})`} d="M-4,-19v38M4,-19v38" />;
}

/** What a room holds besides tokens and its name: its warnings and, on a planet, a crater or two. */
function Furnishing({
  room,
  plan: { shape },
  look,
  figures,
}: { room: Room } & Pick<Props, "plan" | "look" | "figures">): ReactElement {
  const { id, notes = [], signs = [] } = room.place;
  const [right, bottom] = [shape.width / 2, shape.height / 2];
  const crater = (i: number): ReactElement => {
    const [cx, cy, rx] = [quirk(id, i) * 50 - 25, quirk(id, i + 3) * 18 - 28 + i * 38, 4 + 7 * quirk(id, i + 6)];
    return <ellipse key={i} className="crater" {...{ cx, cy, rx }} ry={rx * 0.55} />;
  };
  return (
    <g transform={`translate(${pair(room)})`}>
      {look === "planet" && [0, 1].filter((i) => quirk(id, i + 9) < 0.6).map(crater)}
      {signs.map((sign, i) => {
        const disc = shape.kind === "disc";
        const spot = disc ? along({ x: 0, y: 0 }, 0.75 - i * 0.72, right + 3) : { x: -34 * i, y: 10 };
        return (
          <g key={sign} className="sign" transform={`translate(${pair(spot)}) scale(${disc ? 0.56 : 0.85})`}>
            {disc && <circle r="25" />}
            <Drawing figure={figureNamed(figures, sign)} />
          </g>
        );
      })}
      {notes.length > 0 && signs.length === 0 && (
        <text className="room-note" y={bottom - 6} {...lettering(notes.join(", "), shape.step.x - 8, 12)} />
      )}
    </g>
  );
}

/** The numbers of a board's columns and rows, by which its squares are named. */
function Axes({ rooms, shape }: { rooms: readonly Room[]; shape: RoomShape }): ReactElement {
  const [left, top] = [Math.min(...rooms.map(({ x }) => x)), Math.min(...rooms.map(({ y }) => y))];
  const number = ({ x, y, place }: Room, axis: number): ReactElement => (
    <text key={`${axis} ${place.id}`} x={x - axis * (shape.width / 2 + 14)} y={axis ? y + 5 : y - shape.height / 2 - 9}>
      {place.at?.[axis]}
    </text>
  );
  return (
    <g className="axes">
      {rooms.filter(({ y }) => y === top).map((room) => number(room, 0))}
      {rooms.filter(({ x }) => x === left).map((room) => number(room, 1))}
    </g>
  );
}

/** The whole map from afar, as a few paths: thousands of separate shapes would make panning slow. */
export const FarTerrain: NamedExoticComponent<Pick<Props, "plan" | "heat">> = memo(({ plan, heat }) => {
  const { rooms, doors, shape } = plan;
  const lines = (locked: boolean): string =>
    doors.flatMap(({ link, path }) => (Boolean(link.locked) === locked ? path : [])).join("");
  const floor = (room: Room): string => outline(room, { ...shape, radius: 0 }, undefined);
  return (
    <g className="far">
      <path className="passage" d={lines(false)} />
      <path className="passage locked" d={lines(true)} />
      <path className="room-floor" d={[...rooms.values()].map(floor).join("")} />
      {[...(heat ?? [])].map(([id, share]) => {
        const room = rooms.get(id);
        return room && <path key={id} className="room-heat" d={floor(room)} opacity={0.25 + 0.75 * share} />;
      })}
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
