import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { type RefObject, useEffect, useLayoutEffect, useMemo, useState } from "react";
import type { RoomShape } from "../../../layout/floor-plan.js";
import { type Box, distance, type Point } from "../../../layout/geometry.js";
import { useSize } from "../use-size.js";

/** A map that would have to be smaller than this to fit is shown around its focus instead. */
const READABLE_SCALE = 0.44;
/** On a phone, rooms need more for their names, and a board or a cave is better small than cut off. */
const NARROW_READABLE_SCALES = { plate: 0.75, disc: 0.25, square: 0.25 };
const NARROW_PX = 700;
const FOLLOWING_SCALE = 0.78;
const LARGEST_FIT = 1.7;
/** A map that is being built needs ground around it. */
const LARGEST_STILL_FIT = 1.1;
/** What is in sight is rounded out to this many pixels, so that a small pan draws nothing anew. */
const SIGHT_STEP = 400;

/** A click that slips this far is still a click. */
export const CLICK_SLIP_PX = 5;

/** "auto" shows the whole map if that can be read, and keeps the focus in view if not. */
type Aim = "auto" | "whole" | "free";

export interface Camera {
  readonly transform: ZoomTransform;
  readonly sight: Box;
  /** It is not being dragged, so a move may be animated. */
  readonly eases: boolean;
  aim(at: Aim): void;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  /** Comes near enough to read the map at a point. */
  closeIn(point: Point): void;
  /** Where on the map a pointer is. */
  pointOf(event: { clientX: number; clientY: number }): Point;
}

/** Pan and zoom. A `still` camera frames the map once each time that it is aimed, and does not follow its changes. */
export function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  map: Box,
  focus: Point | undefined,
  still = false,
  rooms: RoomShape["kind"] = "plate",
): Camera {
  const { width, height } = useSize(svg);
  const [aim, setAim] = useState<Aim>("auto");
  const [transform, setTransform] = useState<ZoomTransform>();
  const [eases, setEases] = useState(false);
  const behaviour = useMemo(
    () => zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 4]).clickDistance(CLICK_SLIP_PX).filter(movesCamera),
    [],
  );
  const surface = () => select(svg.current as SVGSVGElement);

  useLayoutEffect(() => {
    let start = zoomIdentity;
    behaviour.on("start zoom", ({ type, transform: now, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (type === "start") start = now;
      setTransform(now);
      if (sourceEvent && (now.k !== start.k || distance(now, start) > CLICK_SLIP_PX)) setAim("free");
    });
    select(svg.current as SVGSVGElement)
      .call(behaviour)
      .on("dblclick.zoom", null);
  }, [svg, behaviour]);

  const readable = !still && innerWidth <= NARROW_PX ? NARROW_READABLE_SCALES[rooms] : READABLE_SCALE;
  const target =
    aim === "free" || width * height === 0 ? undefined : framing(map, aim, focus, { width, height }, still, readable);
  const { k: scale, x: left, y: top } = target ?? {};
  useLayoutEffect(() => {
    if (scale === undefined || left === undefined || top === undefined) return;
    behaviour.transform(select(svg.current as SVGSVGElement), zoomIdentity.translate(left, top).scale(scale));
    if (still) setAim("free");
  }, [svg, behaviour, scale, left, top, still]);

  // The first framing is not a move.
  const framed = transform !== undefined;
  useEffect(() => {
    if (framed) requestAnimationFrame(() => requestAnimationFrame(() => setEases(true)));
  }, [framed]);

  const { k, x, y } = transform ?? zoomIdentity;
  const [x0, y0] = [-x, -y].map((edge) => (Math.floor(edge / k / SIGHT_STEP) - 1) * SIGHT_STEP);
  const [across, down] = [width, height].map((side) => (Math.ceil(side / k / SIGHT_STEP) + 3) * SIGHT_STEP);
  return {
    transform: transform ?? zoomIdentity,
    sight: useMemo(() => ({ x: x0, y: y0, width: across, height: down }), [x0, y0, across, down]),
    eases: eases && aim !== "free",
    aim: setAim,
    zoomBy(factor) {
      setAim("free");
      behaviour.scaleBy(surface(), factor);
    },
    panBy(right, below) {
      setAim("free");
      behaviour.translateBy(surface(), -right / k, -below / k);
    },
    closeIn(point) {
      setAim("free");
      behaviour.scaleTo(surface(), FOLLOWING_SCALE);
      behaviour.translateTo(surface(), point.x, point.y);
    },
    pointOf({ clientX, clientY }) {
      const corner = (svg.current as SVGSVGElement).getBoundingClientRect();
      return { x: (clientX - corner.x - x) / k, y: (clientY - corner.y - y) / k };
    },
  };
}

function movesCamera({ type, button, target }: MouseEvent): boolean {
  return type === "wheel" || (!button && !(target as Element).closest(".draggable :is(.room, .token)"));
}

function framing(
  map: Box,
  aim: Aim,
  focus: Point | undefined,
  { width, height }: Omit<Box, "x" | "y">,
  still: boolean,
  readable: number,
) {
  const fit = Math.min(still ? LARGEST_STILL_FIT : LARGEST_FIT, width / map.width, height / map.height);
  const follows = aim === "auto" && fit < readable && focus !== undefined;
  const k = follows ? FOLLOWING_SCALE : fit;
  // As near to the focus as it can be without showing more of the void than it must.
  const middle = (start: number, length: number, room: number, wanted = 0): number =>
    !follows || length * k < room
      ? start + length / 2
      : Math.max(start + room / 2 / k, Math.min(start + length - room / 2 / k, wanted));
  return {
    k,
    x: width / 2 - k * middle(map.x, map.width, width, focus?.x),
    y: height / 2 - k * middle(map.y, map.height, height, focus?.y),
  };
}
