import { type DOMAttributes, useRef } from "react";
import type { MapPlan, Room } from "../../../layout/floor-plan.js";
import { type At, distance, type Point } from "../../../layout/geometry.js";
import { type Thing, thingAt } from "./things.js";
import { type Camera, CLICK_SLIP_PX } from "./use-camera.js";

export type OnDrag = (thing: Thing, to: { readonly at: At; readonly place?: number }, done: boolean) => void;

/** The room that covers a point, or comes near to. */
export function roomAt({ rooms, shape }: MapPlan, { x, y }: Point): Room | undefined {
  const covers = (room: Room): boolean =>
    Math.abs(room.x - x) <= shape.step.x / 2 && Math.abs(room.y - y) <= shape.step.y / 2;
  return [...rooms.values()].find(covers);
}

/** The handlers with which a map lets its places and tokens be dragged. */
export function useDrag(plan: MapPlan, camera: Camera, onDrag: OnDrag | undefined): DOMAttributes<SVGSVGElement> {
  const held = useRef<{ thing: Thing; from: Point; unit: Point; moved: boolean }>(undefined);
  const dropped = useRef(false);
  if (onDrag === undefined) return {};
  const tell = (event: { clientX: number; clientY: number }, done: boolean): void => {
    if (!held.current?.moved) return;
    const { thing, unit } = held.current;
    const point = camera.pointOf(event);
    onDrag(thing, { at: [point.x / unit.x, point.y / unit.y], place: roomAt(plan, point)?.place.id }, done);
  };
  const letGo = (event: { clientX: number; clientY: number }): void => {
    tell(event, true);
    dropped.current = held.current?.moved === true;
    held.current = undefined;
  };
  return {
    onPointerDown({ target, button, clientX: x, clientY: y }) {
      const thing = thingAt(target);
      dropped.current = false;
      if (button === 0 && thing && thing.kind !== "link")
        held.current = { thing, from: { x, y }, unit: plan.unit, moved: false };
    },
    onPointerMove(event) {
      const drag = held.current;
      if (drag?.moved === false && distance(drag.from, { x: event.clientX, y: event.clientY }) > CLICK_SLIP_PX) {
        drag.moved = true;
        event.currentTarget.setPointerCapture(event.pointerId);
        camera.aim("free");
      }
      tell(event, false);
    },
    onPointerUp: letGo,
    onPointerCancel: letGo,
    onClickCapture: (event) => dropped.current && event.stopPropagation(),
  };
}
