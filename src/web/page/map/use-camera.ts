import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { type RefObject, useEffect, useLayoutEffect, useMemo, useState } from "react";
import { type Box, distance, type Point } from "../../drawing/geometry.js";
import { useSize } from "../use-size.js";

/** A map that would have to be smaller than this to fit is shown around its focus instead. */
const READABLE_SCALE = 0.42;
const FOLLOWING_SCALE = 0.7;
const LARGEST_FIT = 1.45;
/** What is in sight is rounded out to this many pixels, so that a small pan draws nothing anew. */
const SIGHT_STEP = 600;

/** A click that slips this far is still a click, and does not take the camera over. */
const CLICK_SLIP_PX = 5;

type Aim = "auto" | "whole" | "free";

interface Camera {
  readonly transform: ZoomTransform;
  readonly sight: Box;
  /** It is not being dragged, so a move may be animated. */
  readonly eases: boolean;
  aim(at: Exclude<Aim, "free">): void;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
}

/** Pan and zoom. Until the user takes over, the camera shows the whole map or keeps its focus in view. */
export function useCamera(svg: RefObject<SVGSVGElement | null>, map: Box, focus: Point | undefined): Camera {
  const { width, height } = useSize(svg);
  const [aim, setAim] = useState<Aim>("auto");
  const [transform, setTransform] = useState<ZoomTransform>();
  const [eases, setEases] = useState(false);
  const behaviour = useMemo(
    () => zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 4]).clickDistance(CLICK_SLIP_PX),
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

  const target = aim === "free" || width === 0 ? undefined : framing(map, aim, focus, { width, height });
  const { k: scale, x: left, y: top } = target ?? {};
  useLayoutEffect(() => {
    if (scale === undefined || left === undefined || top === undefined) return;
    behaviour.transform(select(svg.current as SVGSVGElement), zoomIdentity.translate(left, top).scale(scale));
  }, [svg, behaviour, scale, left, top]);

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
  };
}

function framing(map: Box, aim: Aim, focus: Point | undefined, { width, height }: Omit<Box, "x" | "y">) {
  const fit = Math.min(LARGEST_FIT, width / map.width, height / map.height);
  const follows = aim === "auto" && fit < READABLE_SCALE && focus !== undefined;
  const k = follows ? FOLLOWING_SCALE : fit;
  const middle = follows ? focus : { x: map.x + map.width / 2, y: map.y + map.height / 2 };
  return { k, x: width / 2 - k * middle.x, y: height / 2 - k * middle.y };
}
