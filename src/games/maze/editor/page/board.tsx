import { type ReactElement, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { MapPlan } from "../../../../views/layout/floor-plan.js";
import { holds } from "../../../../views/layout/geometry.js";
import { MapView } from "../../../../views/web/page/map/map-view.js";
import { Mark } from "../../../../views/web/page/map/mark.js";
import { keyOf, type Thing as MapThing } from "../../../../views/web/page/map/things.js";
import { FIGURES } from "../../words/figures.js";
import { type Identity, isSameThing, room, type Thing, thingAt } from "../level.js";
import type { Desk } from "./desk.js";
import { type Drag, digs, drop, pick, snapped } from "./gestures.js";
import { Marks, type Shown } from "./marks.js";
import { inLevel, onMap, placeOf, roomNear } from "./picture.js";
import { TOOLS } from "./tools.js";

interface Props {
  desk: Desk;
  shown: Shown;
  /** Each new value brings its thing into view, and gives it the keyboard. */
  revealed: { readonly thing: Thing } | undefined;
  /** The map is framed again when this changes. */
  isNarrow: boolean;
  children: ReactNode;
}

/** The map, as something to build on. */
export function Board({ desk, shown, revealed, isNarrow, children }: Props): ReactElement {
  const { level, scene, faults, selected, tool } = desk;
  const [hand, setHand] = useState<Omit<Drag, "thing">>();
  const held = useRef<{ identity: Identity | undefined }>(undefined);
  const heldThing = level.thingOf(held.current?.identity);
  const drag = hand && heldThing && { ...hand, thing: heldThing };
  const camera = useRevealing(desk, revealed);

  // A room in the hand is drawn where it would land, with its doors.
  const carried = drag?.thing.sort === "room" && !digs(tool) ? drag.thing.id : undefined;
  const [x, y] = drag && carried !== undefined ? snapped(drag.at, 2) : [];
  const places = useMemo(() => {
    if (carried === undefined || x === undefined || y === undefined || roomNear(scene, [x, y], carried))
      return scene.places;
    return scene.places.with(carried, { ...scene.places[carried], at: [x, y] });
  }, [scene, carried, x, y]);

  const label = useCallback(
    (drawn: MapThing): string => {
      const thing = inLevel(drawn);
      if (thing.id >= level.count(thing.sort)) return "A room that does not exist";
      const own = faults.filter(({ path }) => isSameThing(thingAt(path), thing));
      return [level.label(thing), ...own.map(({ message }) => `Fault: ${message}`)].join(". ");
    },
    [level, faults],
  );
  const target = drag?.place !== undefined && carried === undefined ? [room(drag.place)] : [];
  return (
    <div className={`board with-${tool} ${shown.heatIsStale ? "stale-heat" : ""}`}>
      <MapView
        scene={{ ...scene, places, focus: camera?.place }}
        key={String(isNarrow)}
        refocus={camera}
        still
        quiet
        label={label}
        glideMs={120}
        heat={shown.heat}
        selected={[...(selected ? [selected] : []), ...target].map(onMap)}
        onPick={(thing, at) => pick(desk, thing && inLevel(thing), at)}
        onDrag={(thing, { at, place }, done) => {
          // The level may be loaded again during a drag.
          held.current ??= { identity: level.identityOf(inLevel(thing)) };
          const now = level.thingOf(held.current.identity);
          if (done) held.current = undefined;
          if (done && now) drop(desk, { thing: now, at, place });
          setHand(done ? undefined : { at, place });
        }}
        overlay={(plan) => (
          <g className="marks">
            <Marks {...{ desk, plan, shown }} />
            {drag && carried === undefined && <InHand {...{ desk, plan, drag }} />}
          </g>
        )}
      >
        <p className="tool-hint hud">
          {desk.beginsDoor && selected ? `Click the room to join ${level.label(selected)} to.` : TOOLS[tool].hint}
        </p>
        {children}
      </MapView>
    </div>
  );
}

/** A token that is being carried, or a door that is being drawn. */
function InHand({ desk: { scene }, plan, drag }: { desk: Desk; plan: MapPlan; drag: Drag }): ReactNode {
  const pixels = ([x, y]: Drag["at"]) => ({ x: x * plan.unit.x, y: y * plan.unit.y });
  const token = scene.tokens.find(({ id }) => id === onMap(drag.thing).id);
  if (token !== undefined) {
    return (
      <g transform={`translate(${pixels(drag.at).x} ${pixels(drag.at).y}) scale(1.3)`}>
        <Mark token={token} figures={FIGURES} />
      </g>
    );
  }
  const isNew = drag.place === undefined && !roomNear(scene, snapped(drag.at));
  const [from, to] = [plan.rooms.get(drag.thing.id), pixels(isNew ? snapped(drag.at) : drag.at)];
  const { width, height } = plan.shape;
  return (
    <g className="sketch">
      <line x1={from?.x} y1={from?.y} x2={to.x} y2={to.y} />
      {isNew && <rect x={to.x - width / 2} y={to.y - height / 2} rx="6" {...{ width, height }} />}
    </g>
  );
}

/** Gives a revealed thing the keyboard. Returns where the camera must go, each time that one is out of sight. */
function useRevealing({ scene }: Desk, revealed: Props["revealed"]): { readonly place?: number } | undefined {
  const [camera, setCamera] = useState<{ place: number | undefined }>();
  const place = revealed && placeOf(scene, revealed.thing)?.id;
  // Only a new request moves the camera, and not a later edit.
  useEffect(() => {
    if (revealed === undefined) return;
    const element = document.querySelector<SVGElement>(`.board [data-thing="${keyOf(onMap(revealed.thing))}"]`);
    const [own, frame] = [element, document.querySelector(".board .viewport")].map((it) => it?.getBoundingClientRect());
    if (!own || !frame || !holds(frame, own)) setCamera({ place });
    if (!document.activeElement?.matches("select")) element?.focus({ preventScroll: true });
  }, [revealed]);
  return camera;
}
