import { type ReactElement, useState } from "react";
import type { Figures, Flourish } from "../../../../core/scene.js";
import { capitalised, counted } from "../../../../core/words.js";
import type { NewGame } from "../../../../match/plan.js";
import type { MapPlan } from "../../../layout/floor-plan.js";
import { Button } from "../button.js";
import { FigureIcon } from "../map/mark.js";
import { useLostFocus } from "../use-lost-focus.js";
import { useTimeout } from "../use-timeout.js";
import type { LiveRun, View } from "./use-stage.js";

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

const PLAIN_ENDINGS: Readonly<Record<string, string>> = { quit: "The game was given up", timeout: "Time is up" };

/** How the game ended, and what can be done next. */
export function Ending({ view, send, newGame }: LiveRun & { newGame(changes: Partial<NewGame>): void }): ReactElement {
  const { mode, seed, tick, assisted, cannotSeek } = view.status;
  const outcome = view.status.outcome as string;
  const last = outcome in PLAIN_ENDINGS ? undefined : view.scene.moments?.at(-1);
  // A word such as "won" speaks for itself, and a single letter names the winner.
  const text = last?.text ?? PLAIN_ENDINGS[outcome] ?? (outcome.length > 1 ? capitalised(outcome) : `${outcome} wins`);
  const section = useLostFocus<HTMLElement>();
  const replay = (): void => {
    send({ type: "seek", tick: 0 });
    send({ type: "resume" });
  };
  return (
    <section
      ref={section}
      tabIndex={-1}
      className={`ending bar row wraps ${last?.tone ?? "odd"}`}
      aria-label="The end"
      data-outcome={outcome}
    >
      {last?.figure && <FigureIcon figure={last.figure} colour={last.colour} figures={view.scene.figures} />}
      <p role="status" className="fine">
        <b className="outcome">{text}</b>
        After {counted(tick, "tick")}
        {assisted && ", with help"}
      </p>
      <div className="row">
        <Button className="primary" onClick={() => newGame({})}>
          New game
        </Button>
        {mode === "play" && (
          <Button title="The same world again, which counts as assisted" onClick={() => newGame({ seed })}>
            Try again
          </Button>
        )}
        {cannotSeek === undefined && <Button onClick={replay}>Watch the replay</Button>}
      </div>
    </section>
  );
}
