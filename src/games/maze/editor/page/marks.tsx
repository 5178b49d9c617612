// What the results add to the map.
import type { ReactElement } from "react";
import type { MapPlan } from "../../../../views/layout/floor-plan.js";
import { along, angleTo, arrowHead, distance, type Point, pair, toEdge } from "../../../../views/layout/geometry.js";
import { type Thing, thingAt } from "../level.js";
import type { Desk } from "./desk.js";
import { selectedGuard } from "./gestures.js";
import { placeOf } from "./picture.js";
import type { Latest } from "./use-results.js";

type Check = NonNullable<Latest["check"]>;

export interface Shown {
  readonly check?: Check;
  /** The step of the walkthrough that is pointed at. */
  readonly step?: number;
  /** By room, from 0 to 1. */
  readonly heat?: ReadonlyMap<number, number>;
  readonly heatIsStale?: boolean;
  /** By room, what the heat stands for: how many in a run. */
  readonly perRun?: ReadonlyMap<number, number>;
}

/** How far to its right the walkthrough keeps, so that there and back are both seen. */
const ASIDE_PX = 6;
/** Only the hottest rooms get a number. */
const MOST_COUNTED = 5;

export function Marks({ desk, plan, shown }: { desk: Desk; plan: MapPlan; shown: Shown }): ReactElement {
  const { level, scene, faults } = desk;
  const { width, height } = plan.shape;
  const corner = (room: number | undefined, x: number, y: number): Point | undefined => {
    const centre = plan.rooms.get(room ?? -1);
    return centre && { x: centre.x + (x * width) / 2, y: centre.y + (y * height) / 2 };
  };
  const faulty = faults.flatMap(({ path }) => thingAt(path) ?? []);
  const guard = selectedGuard(desk);
  const stops = guard ? level.route(guard.id).map((stop) => level.find("room", stop)) : [];
  const counts = [...(shown.perRun ?? [])].slice(0, MOST_COUNTED);
  const perRun = (count: number): string => `${count < 0.01 ? "<0.01" : count.toFixed(count < 10 ? 2 : 0)}/run`;
  const turnsAt = (room?: number): string => stops.flatMap((stop, i) => (stop === room ? i + 1 : [])).join(", ");
  const spotOf = (thing: Thing): Point | undefined => {
    const sign = thing.sort === "door" ? plan.doors.find(({ link }) => link.id === thing.id)?.sign : undefined;
    return sign ? { x: sign.x, y: sign.y - 24 } : corner(placeOf(scene, thing)?.id, 1, 1);
  };
  return (
    <>
      {shown.check && <Verdict plan={plan} check={shown.check} step={shown.step} />}
      {counts.map(([room, count]) => (
        <Badge key={room} kind="count" at={corner(room, 0.72, -1.12)} text={perRun(count)} />
      ))}
      {[...new Set(stops)].map((room) => (
        <Badge key={String(room)} kind="stop" at={corner(room, -0.9, -1)} text={turnsAt(room)} />
      ))}
      {[...new Map(faulty.map((thing) => [`${thing.sort} ${thing.id}`, thing]))].map(([key, thing]) => (
        <Badge key={key} kind="fault" at={spotOf(thing)} text="!" />
      ))}
      <KeyThreads desk={desk} plan={plan} />
    </>
  );
}

function Badge({ kind, at, text }: { kind: string; at: Point | undefined; text: string }): ReactElement | undefined {
  const width = Math.max(20, 10 + 6.5 * text.length);
  return (
    at && (
      <g className={`badge-${kind} pin`} transform={`translate(${pair(at)})`}>
        <rect x={-width / 2} y="-10" width={width} height="20" rx="10" />
        <text y="4">{text}</text>
      </g>
    )
  );
}

/** The way to win, or else the rooms that cannot be reached. */
function Verdict({ plan, check, step }: { plan: MapPlan; check: Check; step?: number }): ReactElement {
  const { steps, unreachable, stale, commands } = check;
  const { width, height } = plan.shape;
  const exit = plan.doors.find(({ link }) => link.exit)?.sign;
  const legs = steps.map(({ room, caught }, i) => {
    const [from, to] = [plan.rooms.get(steps[i - 1]?.room), i === commands.length ? exit : plan.rooms.get(room)];
    return from && to && from !== to && !caught ? legPath(from, to, plan) : "";
  });
  const here = plan.rooms.get(steps[step ?? -1]?.room);
  const box = ({ x, y }: Point) => ({ x: x - width / 2, y: y - height / 2, width, height, rx: 6 });
  return (
    <g className={stale ? "stale" : undefined}>
      <path className="walk" d={[...new Set(legs)].join("")} />
      {here && <rect className="walk-here" {...box(here)} />}
      {here && <path className="walk pointed" d={legs[step ?? 0]} />}
      {unreachable.map((id) => {
        const room = plan.rooms.get(id);
        return (
          room && (
            <g key={id} className="out-of-reach">
              <rect {...box(room)} />
              <Badge kind="cut-off" at={{ x: room.x, y: room.y + height / 2 + 7 }} text="out of reach" />
            </g>
          )
        );
      })}
    </g>
  );
}

/** An arrow from wall to wall, so that it covers nothing in the rooms. */
function legPath(from: Point, to: Point, { shape }: MapPlan): string {
  const angle = angleTo(from, to);
  const wall = toEdge(shape, angle) + 2;
  const aside = (point: Point): Point => along(point, angle + Math.PI / 2, ASIDE_PX);
  const tip = aside(along(to, angle, "place" in to ? -Math.min(wall, distance(from, to) / 2) : -24));
  return `M${pair(aside(along(from, angle, wall)))}L${pair(tip)}${arrowHead(tip, angle, 8)}`;
}

/** Joins a selected key to its door, and a selected door to its keys. */
function KeyThreads({ desk: { level, selected }, plan }: { desk: Desk; plan: MapPlan }): ReactElement {
  const threads = level.all("key").map(({ room, opens }, id) => {
    const door = level.find("door", opens);
    if (selected === undefined || selected.id !== { key: id, door, room: -1, creature: -1 }[selected.sort]) return "";
    const from = plan.rooms.get(level.find("room", room) ?? -1);
    const to = plan.doors.find(({ link }) => link.id === door)?.sign;
    return from && to
      ? `M${pair(from)}Q${pair({ x: (from.x + to.x) / 2 + 30, y: (from.y + to.y) / 2 - 50 })} ${pair(to)}`
      : "";
  });
  return <path className="key-thread" d={threads.join("")} />;
}
