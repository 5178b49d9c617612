import { type ReactElement, useState } from "react";
import type { Landmark, Place, Token } from "../../../../core/scene.js";
import { capitalised } from "../../../../core/words.js";
import { type Arrow, byArrow } from "../../../layout/arrows.js";
import type { MapPlan } from "../../../layout/floor-plan.js";
import { Button } from "../button.js";
import { MapView } from "../map/map-view.js";
import { Ring } from "../map/raster.js";
import { Trail } from "../map/routes.js";
import { lookUp, type Thing } from "../map/things.js";
import { useKeys } from "../use-keys.js";
import { Finder } from "./finder.js";
import { Banners, Bursts, useMoments } from "./moments.js";
import type { Moves } from "./use-moves.js";
import type { LiveRun } from "./use-stage.js";

const SLOWEST_GLIDE_MS = 380;

interface Props {
  run: LiveRun;
  moves: Moves;
  /** The creature that is being looked into is marked. */
  inspecting: boolean;
  /** A click on a square of a raster. */
  onSquare?(square: number): void;
}

/** The map of a live run, and all that is shown on it. */
export function Board({ run, moves, inspecting, onSquare }: Props): ReactElement {
  const { view, send, notify, notice } = run;
  const { status, overview, around } = view;
  const { picking, pending } = moves;
  const playing = status.mode === "play" && status.prompt !== null;
  const shown = useMoments(view);
  const [sought, setSought] = useState<Pick<Landmark, "place" | "creature">>();
  const followed = view.scene.tokens.find(({ creature }) => creature !== undefined && creature === sought?.creature);
  const scene = { ...view.scene, focus: followed?.place ?? around ?? view.scene.focus };
  const here = scene.tokens.find(({ kind }) => kind === "player")?.place;
  const goTo = (target: Pick<Landmark, "place" | "creature"> | undefined): void => {
    setSought(target && { ...target });
    send({ type: "centre", place: target?.place ?? null, creature: target?.creature });
    if (target?.creature !== undefined) send({ type: "inspect", creature: target.creature });
  };
  useKeys({ Escape: playing ? moves.cancel : undefined });

  const onPick = (thing: Thing | undefined): void => {
    const it = thing && (lookUp(scene, thing) as (Place & Partial<Token>) | undefined);
    if (thing === undefined || it === undefined) return;
    if (moves.press(thing)) {
      if (sought !== undefined) goTo(undefined);
    } else if (inspecting && it.creature !== undefined) send({ type: "inspect", creature: it.creature });
    else if (thing.kind === "place" && scene.totalPlaces !== undefined) goTo({ place: thing.id });
    else {
      const isFar = playing && thing.kind === "place" && thing.id !== here;
      const remarks = [it.note, ...(it.notes ?? []), isFar && "you cannot get there in one move"].filter(Boolean);
      notify([capitalised(it.name), remarks.join(", ")].filter(Boolean).join(": "));
    }
  };
  const onArrow = (arrow: Arrow, { rooms, doors }: MapPlan): void => {
    const from = rooms.get(here ?? -1);
    const places = [...rooms.values()].map(({ place, x, y }) => ({ kind: "place", it: place, x, y }) as const);
    const exits = doors.flatMap(({ link, sign }) => (link.exit ? ({ kind: "link", it: link, ...sign } as const) : []));
    const ways = [...places, ...exits].filter(({ it }) => it.actions?.length || it.attempt);
    const way = from && byArrow(from, ways, scene.shape === "grid")[arrow];
    if (way !== undefined) onPick({ kind: way.kind, id: way.it.id });
  };

  const inspected = inspecting
    ? scene.tokens.find(({ creature }) => creature === view.inspected?.creature.creature)
    : undefined;
  const path = picking?.places.map(({ id }) => id) ?? (pending?.thing?.kind === "place" ? [pending.thing.id] : []);
  const selected: Thing[] = [
    ...[...path, ...(around === undefined || followed ? [] : [around])].map((id) => ({ kind: "place", id }) as const),
    ...(pending?.thing ? [pending.thing] : []),
    ...[followed ?? inspected].flatMap((token) => (token ? ({ kind: "token", id: token.id } as const) : [])),
  ];
  const overlay = (plan: MapPlan): ReactElement => (
    <>
      <g className="intended">
        {[...path.keys()].map((leg) => {
          const [from, to] = [path[leg - 1] ?? here, path[leg]].map((id) => plan.rooms.get(id ?? -1));
          return from && to && from !== to && <Trail key={leg} from={from} to={to} />;
        })}
      </g>
      {inspecting && scene.raster && <Ring raster={scene.raster} square={view.inspected?.creature.square} />}
      {shown && <Bursts {...shown} plan={plan} />}
    </>
  );
  const tickMs = status.paused || !status.clocked ? Infinity : status.speed === "max" ? 0 : 1000 / status.speed;
  return (
    <MapView
      {...{ scene, onPick, onSquare, selected, overlay }}
      label={playing ? moves.label : undefined}
      onArrow={playing && picking === undefined ? onArrow : undefined}
      onFollow={() => goTo(undefined)}
      refocus={sought}
      glideMs={Math.min(SLOWEST_GLIDE_MS, 0.85 * tickMs)}
    >
      {overview && <Finder {...{ run, overview, goTo }} />}
      <div className="asides column">
        {shown && <Banners {...shown} figures={scene.figures} ended={status.outcome !== null} />}
        {notice !== undefined && (
          <p className="notice row" role="alert">
            {notice}
          </p>
        )}
        <Intention {...{ run, moves }} />
      </div>
    </MapView>
  );
}

/** What the player is in the middle of, with a way out of it. */
function Intention({ run, moves }: Omit<Props, "inspecting">): ReactElement | null {
  const { status } = run.view;
  const { picking, pending } = moves;
  const asked = status.unfinished === undefined ? undefined : status.prompt?.replace(/:\s*$/, "");
  const text = picking?.action.picks?.prompt ?? asked ?? (pending && `Next: ${pending.label}`);
  if (text === undefined) {
    const isOut = status.mode === "play" && status.prompt === null && status.outcome === null;
    const waits = status.mode === "play" && status.realtime && status.paused && status.tick === 0;
    const remark = isOut
      ? "You are out of the game. The rest plays on."
      : waits && "The clock starts with your first move.";
    return remark ? <p className="intention row">{remark}</p> : null;
  }
  return (
    <p className="intention row" role="status">
      {text}
      {picking?.places.length ? (
        <Button className="risky" onClick={moves.finishPicking}>
          {picking.action.label.split(" ")[0]}
        </Button>
      ) : null}
      <Button title="Esc" onClick={moves.cancel}>
        Cancel
      </Button>
    </p>
  );
}
