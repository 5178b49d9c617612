import type { CSSProperties, KeyboardEvent, MouseEvent, ReactElement, ReactNode } from "react";
import { useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Scene } from "../../../../core/scene.js";
import { ARROWS, type Arrow } from "../../../layout/arrows.js";
import { floorPlan, type MapPlan } from "../../../layout/floor-plan.js";
import type { At, Point } from "../../../layout/geometry.js";
import { layOut } from "../../../layout/layout.js";
import { IconButton } from "../button.js";
import { ARROW_KEYS, useKeys } from "../use-keys.js";
import { Legend } from "./legend.js";
import { boxOf, RasterView, squareAt } from "./raster.js";
import { Routes } from "./routes.js";
import { Signals } from "./signals.js";
import { FarTerrain, Terrain } from "./terrain.js";
import { classes, keyOf, markerOf, type Thing, thingAt } from "./things.js";
import { Tokens } from "./tokens.js";
import { useCamera } from "./use-camera.js";
import { type OnDrag, roomAt, useDrag } from "./use-drag.js";

/** Below this scale names cannot be read, and a large map is drawn without them. */
const FAR_SCALE = 0.3;
const MANY_ROOMS = 150;
const PAN_PX = 120;
const ZOOM_STEP = 1.4;

interface Props {
  scene: Scene;
  /** A click, a tap or Enter. With no thing, it was on bare ground. */
  onPick?(thing: Thing | undefined, at: At): void;
  /** A click on a square of the raster. */
  onSquare?(square: number): void;
  /** A thing with a label is a button, and is lit unless the map is `quiet`. */
  label?(thing: Thing): string | undefined;
  quiet?: boolean;
  selected?: readonly Thing[];
  onDrag?: OnDrag;
  /** By place, from 0 to 1. */
  heat?: ReadonlyMap<number, number>;
  /** More to draw, in the plan's pixels. */
  overlay?(plan: MapPlan): ReactNode;
  /** Takes the arrow keys, which then pan only with Shift. */
  onArrow?(arrow: Arrow, plan: MapPlan): void;
  /** The user has asked the camera to follow again. */
  onFollow?(): void;
  /** Each new value sends the camera back to the scene's focus. */
  refocus?: unknown;
  /** The camera frames the map at first and when asked, and otherwise holds still. */
  still?: boolean;
  /** How long a token takes over a step. */
  glideMs?: number;
  /** Laid over the map. */
  children?: ReactNode;
}

/** A scene, which can be panned, zoomed and acted on. */
export function MapView(props: Props): ReactElement {
  const { scene, onPick, label, onDrag, heat, onArrow, refocus, glideMs = 320 } = props;
  const { raster, look, figures, tokens } = scene;
  const svg = useRef<SVGSVGElement>(null);
  const plan = usePlan(scene);
  const focus = scene.focus === undefined ? undefined : plan.rooms.get(scene.focus);
  const camera = useCamera(svg, raster ? boxOf(raster) : plan.box, focus, props.still, plan.shape.kind);
  const { sight, transform, aim } = camera;
  const far = transform.k < FAR_SCALE && plan.rooms.size > MANY_ROOMS;
  useEffect(() => {
    if (refocus !== undefined) aim("auto");
  }, [refocus, aim]);
  useKeptFocus(svg);

  const zoomIn = (): void => camera.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => camera.zoomBy(1 / ZOOM_STEP);
  const showWhole = (): void => aim("whole");
  const follow = (): void => {
    aim("auto");
    props.onFollow?.();
  };
  const arrows = Object.entries(ARROW_KEYS).map(([key, arrow]) => [
    key,
    ({ shiftKey }: { shiftKey: boolean }) =>
      onArrow && !shiftKey ? onArrow(arrow, plan) : camera.panBy(ARROWS[arrow].x * PAN_PX, ARROWS[arrow].y * PAN_PX),
  ]);
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": showWhole, f: follow, ...Object.fromEntries(arrows) });

  const onClick = (event: MouseEvent): void => {
    const point = camera.pointOf(event);
    const square = raster && squareAt(raster, point);
    if (square !== undefined) props.onSquare?.(square);
    const room = far ? roomAt(plan, point) : undefined;
    if (room !== undefined) camera.closeIn(room);
    const thing = thingAt(event.target) ?? (room && ({ kind: "place", id: room.place.id } as const));
    onPick?.(thing, [point.x / plan.unit.x, point.y / plan.unit.y]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const thing = thingAt(event.target);
    if (event.key !== "Enter" || event.repeat || thing === undefined) return;
    const { x, y, width, height } = (event.target as Element).getBoundingClientRect();
    const point = camera.pointOf({ clientX: x + width / 2, clientY: y + height / 2 });
    onPick?.(thing, [point.x / plan.unit.x, point.y / plan.unit.y]);
  };
  const dragging = useDrag(plan, camera, onDrag);

  // As text, so that an equal selection draws nothing anew.
  const selected = (props.selected ?? []).map(keyOf).join("\n");
  const mark = useMemo(() => markerOf(selected.split("\n"), label), [selected, label]);
  const here = tokens.find(({ kind }) => kind === "player")?.place;
  const occupied = plan.shape.kind === "disc" ? ` ${tokens.map(({ place }) => place).join(" ")} ` : undefined;
  const lens = {
    className: classes("camera", camera.eases && "eases"),
    style: {
      transform: `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`,
      "--glide": `${glideMs}ms`,
      // Rounded, because a change restyles every token.
      "--unzoom": far ? 2 ** Math.round(-Math.log2(transform.k)) : 1,
    } as CSSProperties,
  };
  return (
    <section
      className={classes(
        "map column",
        look ?? "plain",
        !raster && !props.still && scene.places.length === 0 && "wordy",
      )}
      aria-label="The world"
    >
      <ul className="status row wraps">
        {[...new Set(scene.status)].map((line) => {
          const [, name, value] = /^([^:]+: )(.*)$/s.exec(line) ?? ["", "", line];
          return (
            <li key={line} className="hud">
              {name}
              <b>{value}</b>
            </li>
          );
        })}
      </ul>
      <div className="viewport">
        {raster && (
          <div {...lens}>
            <RasterView raster={raster} scale={transform.k} />
          </div>
        )}
        <svg
          ref={svg}
          className={classes("ground", plan.shape.kind, props.quiet || "lit", onDrag && "draggable")}
          aria-label="Map"
          tabIndex={-1}
          {...{ onClick, onKeyDown, ...dragging }}
        >
          <g {...lens}>
            {far ? (
              <FarTerrain {...{ plan, heat }} />
            ) : (
              <Terrain {...{ plan, look, figures, sight, here, mark, heat, occupied }} />
            )}
            {scene.routes && !far && <Routes routes={scene.routes} plan={plan} />}
            <Tokens {...{ tokens, figures, plan, sight, far, mark }} />
            {scene.signals && <Signals signals={scene.signals} {...{ plan, raster }} />}
            {props.overlay?.(plan)}
          </g>
        </svg>
      </div>
      <div className="map-foot row">
        <Legend scene={scene} />
        <IconButton icon="minus" label="Zoom out" shortcut="-" onClick={zoomOut} />
        <IconButton icon="plus" label="Zoom in" shortcut="+" onClick={zoomIn} />
        <IconButton icon="fit" label="Show the whole map" onClick={showWhole} />
        {focus && <IconButton icon="follow" label="Follow the player" onClick={follow} />}
      </div>
      {props.children}
    </section>
  );
}

/** Remembers where places were, so that the map holds still as fog lifts and as the timeline is scrubbed. */
function usePlan({ shape, places, links, totalPlaces }: Scene): MapPlan {
  const known = useRef(new Map<number, Point>());
  const isNeighbourhood = totalPlaces !== undefined;
  return useMemo(() => {
    const positions = layOut(places, links, known.current);
    const moved = [...positions].some(([id, point]) => (known.current.get(id)?.x ?? point.x) !== point.x);
    // Positions out of sight would clash with a map that was laid out afresh, or whose neighbourhood has moved on.
    known.current = new Map(moved || isNeighbourhood ? positions : [...known.current, ...positions]);
    return floorPlan({ shape, places, links }, positions);
  }, [shape, places, links, isNeighbourhood]);
}

/** When the thing that had the focus leaves the map, the map itself takes it. */
function useKeptFocus(svg: { readonly current: SVGSVGElement | null }): void {
  const hadFocus = svg.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) svg.current?.focus({ preventScroll: true });
  });
}
