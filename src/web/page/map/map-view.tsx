import { type CSSProperties, type ReactElement, useMemo, useRef } from "react";
import type { Scene } from "../../../core/scene.js";
import { capitalised, grouped } from "../../../core/words.js";
import { type FloorPlan, floorPlan } from "../../drawing/floor-plan.js";
import type { Point } from "../../drawing/geometry.js";
import { Padlock } from "../../drawing/ground.js";
import { layOut } from "../../drawing/layout.js";
import { IconButton } from "../icons.js";
import { useKeys } from "../use-keys.js";
import type { Send, View } from "../use-stage.js";
import { MarkIcon } from "./mark.js";
import { FarTerrain, Terrain } from "./terrain.js";
import { Tokens } from "./tokens.js";
import { useCamera } from "./use-camera.js";

/** Below this scale names cannot be read, and a large map is drawn without them. */
const FAR_SCALE = 0.3;
const MANY_ROOMS = 150;
const PAN_PX = 120;
const ZOOM_STEP = 1.4;
const SLOWEST_GLIDE_MS = 420;

export function MapView({ view, send }: { view: View; send: Send }): ReactElement {
  const { scene, status } = view;
  const svg = useRef<SVGSVGElement>(null);
  const plan = usePlan(scene);
  const camera = useCamera(svg, plan.box, scene.focus === undefined ? undefined : plan.rooms.get(scene.focus));
  const { sight, transform } = camera;
  const zoomIn = (): void => camera.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => camera.zoomBy(1 / ZOOM_STEP);
  const showWhole = (): void => camera.aim("whole");
  const follow = (): void => {
    camera.aim("auto");
    send({ type: "centre", place: null });
  };
  useKeys({
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": showWhole,
    f: follow,
    ArrowLeft: () => camera.panBy(-PAN_PX, 0),
    ArrowRight: () => camera.panBy(PAN_PX, 0),
    ArrowUp: () => camera.panBy(0, -PAN_PX),
    ArrowDown: () => camera.panBy(0, PAN_PX),
  });

  const far = transform.k < FAR_SCALE && plan.rooms.size > MANY_ROOMS;
  const roams = scene.totalPlaces !== undefined;
  const occupied = plan.shape.kind === "disc" ? new Set(scene.tokens.map(({ place }) => place)) : undefined;
  const inspected = status.revealed ? view.inspected?.creature.creature : undefined;
  const tickMs = status.paused || !status.clocked ? Infinity : status.speed === "max" ? 0 : 1000 / status.speed;
  const style = {
    transform: `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`,
    "--glide": `${Math.min(SLOWEST_GLIDE_MS, 0.85 * tickMs)}ms`,
    // Rounded, because a change restyles every token.
    "--unzoom": far ? 2 ** Math.round(-Math.log2(transform.k)) : 1,
  } as CSSProperties;
  return (
    <section className="map">
      <ul className="status">
        {status.outcome !== null && (
          <li className="outcome" role="status">
            {endingOf(status.outcome)}
          </li>
        )}
        {[...new Set(scene.status)].map((line) => (
          <li key={line}>{line}</li>
        ))}
        {scene.totalPlaces !== undefined && (
          <li>
            Showing {grouped(scene.places.length)} of {grouped(scene.totalPlaces)} places. Click one to go there.
          </li>
        )}
      </ul>
      <svg ref={svg} className={`ground ${plan.shape.kind}`} aria-label="Map">
        <g className={camera.eases ? "camera eases" : "camera"} style={style}>
          {far ? (
            <FarTerrain plan={plan} />
          ) : (
            <Terrain {...{ plan, sight, occupied, roams, send }} focus={scene.focus} />
          )}
          <Tokens {...{ plan, sight, far, inspected, send }} tokens={scene.tokens} />
        </g>
      </svg>
      <footer>
        <Legend scene={scene} />
        <IconButton icon="minus" label="Zoom out" shortcut="-" onClick={zoomOut} />
        <IconButton icon="plus" label="Zoom in" shortcut="+" onClick={zoomIn} />
        <IconButton icon="fit" label="Show the whole map" shortcut="0" onClick={showWhole} />
        <IconButton icon="follow" label="Follow the player" shortcut="f" onClick={follow} />
      </footer>
    </section>
  );
}

/** A word such as "won" speaks for itself, and a single letter names the winner. */
function endingOf(outcome: string): string {
  return outcome.length > 1 ? capitalised(outcome) : `${outcome} wins`;
}

/** Remembers where places were, so that the map holds still as fog lifts and as the timeline is scrubbed. */
function usePlan({ shape, places, links, totalPlaces }: Scene): FloorPlan {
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

function Legend({ scene }: { scene: Scene }): ReactElement {
  return (
    <ul className="legend" aria-label="Legend">
      {[...new Set(scene.tokens.map(({ kind }) => kind))].sort().map((kind) => (
        <li key={kind}>
          <MarkIcon kind={kind} glyph="" /> {scene.legend?.[kind] ?? kind}
        </li>
      ))}
      {scene.links.some(({ locked }) => locked) && (
        <li>
          <svg className="mark-icon" viewBox="-13 -13 26 26" aria-hidden="true">
            <Padlock />
          </svg>
          locked
        </li>
      )}
      {scene.places.some(({ unexplored }) => unexplored) && (
        <li>
          <i className="fog" /> unexplored
        </li>
      )}
    </ul>
  );
}
