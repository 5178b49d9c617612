import { type ReactElement, useState } from "react";
import type { Figures, Flourish } from "../../../../core/scene.js";
import type { MapPlan } from "../../../layout/floor-plan.js";
import { FigureIcon } from "../map/mark.js";
import { useTimeout } from "../use-timeout.js";
import type { View } from "./use-stage.js";

/** While the clock runs, a moment outlasts its tick by this much. */
const LINGER_MS = 2200;
const BANNER_MS = 5000;

interface Shown {
  readonly tick: number;
  readonly moments: readonly Flourish[];
}

/** The moments of this tick or, for a little while, of one just past. */
export function useMoments({ scene, status }: View): Shown | undefined {
  const { tick, clocked, paused } = status;
  const now = scene.moments?.length ? { tick, moments: scene.moments } : undefined;
  const [held, setHeld] = useState<Shown>();
  const lingers = clocked && !paused;
  if (now !== undefined && lingers && held?.tick !== tick) setHeld(now);
  useTimeout(held, LINGER_MS, () => setHeld(undefined));
  return now ?? (lingers && held && held.tick < tick ? held : undefined);
}

/** The ending's own words are left to `Ending`. */
export function Banners({
  tick,
  moments,
  ended,
  figures,
}: Shown & { ended: boolean; figures?: Figures }): ReactElement {
  // They lie over the map, so they do not stay. The story and the rays do.
  const [faded, setFaded] = useState<number>();
  useTimeout(tick, BANNER_MS, () => setFaded(tick));
  const told = new Map((ended || faded === tick ? [] : moments.slice(-2)).map((moment) => [moment.text, moment]));
  return (
    <div key={tick} className={`moments ${moments.at(-1)?.tone}`} role="status">
      {[...told.values()].map(({ text, tone, figure, colour }) => (
        <p key={text} className={`moment row ${tone}`}>
          {figure && <FigureIcon {...{ figure, colour, figures }} />}
          {text}
        </p>
      ))}
    </div>
  );
}

/** A ring of rays around each place where something happened. */
export function Bursts({ tick, moments, plan }: Shown & { plan: MapPlan }): ReactElement {
  const tones = new Map(moments.map(({ place, tone }) => [plan.rooms.get(place ?? -1), tone]));
  const r = 0.66 * plan.shape.width;
  return (
    <g key={tick}>
      {[...tones].map(
        ([room, tone]) =>
          room && (
            <circle key={room.place.id} className={`burst ${tone}`} cx={room.x} cy={room.y} r={r} pathLength="72" />
          ),
      )}
    </g>
  );
}
