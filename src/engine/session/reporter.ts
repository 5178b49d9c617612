import { NOBODY } from "../../core/behaviour.js";
import type { GameEvent } from "../../core/events.js";
import type { Passage } from "../../core/telling.js";
import { counted } from "../../core/words.js";
import type { Step } from "../history/step.js";
import type { Run } from "../run.js";
import type { Report } from "./stage.js";

/** "prose" leaves out the picture, for a view that draws the scene. "none" leaves out all text and events. */
export type Detail = "all" | "prose" | "none";

/** For whom reports are made. */
export interface Audience {
  /** A human steers the player, and is told only what the player may know. */
  readonly human: boolean;
  readonly reveal: boolean;
  readonly assisted: boolean;
  readonly detail: Detail;
  /** The audience is at a page, which no game leaves. */
  readonly remote: boolean;
}

/** What was said, and the events that it tells of. */
export interface Told {
  readonly text: string;
  readonly events: readonly GameEvent[];
}

export function said(text: string): Told {
  return { text, events: [] };
}

export function together(parts: readonly Told[]): Told {
  const texts = parts.map(({ text }) => text).filter((text) => text !== "");
  return { text: texts.join("\n"), events: ([] as GameEvent[]).concat(...parts.map(({ events }) => events)) };
}

/** Where things stand, for one who has just come to the run. */
export function tellOpening(run: Run, audience: Audience): Told {
  if (run.number > 0) run.log.clear();
  return tell(run, audience, "start", false);
}

/** The step that has just been played. */
export function tellStep(run: Run, step: Step, audience: Audience): Told {
  if (step.kind === "quit")
    return said(audience.human ? (farewell(run, audience) ?? "You leave the game.") : "The player quits.");
  return tell(run, audience, step.kind, step.kind === "tick" && step.idle === true);
}

export function reportOf(run: Run, audience: Audience, command: string | null, ok: boolean, told: Told): Report {
  const { game, world, player, outcome } = run;
  const spell = (intent: number): string => game.commands.spell(world, player, intent);
  const legal = (): string[] => (run.isIn() ? game.commands.legal(world, player).map(spell) : []);
  return {
    tick: run.number,
    command,
    ok,
    outcome,
    ...told,
    view: player === NOBODY ? null : game.telling.view(world, player),
    legal: audience.human ? legal() : undefined,
    assisted: audience.assisted,
    digest: run.log.digest(),
    metrics: audience.reveal || !audience.human ? run.metrics() : undefined,
    state: audience.reveal ? game.telling.state(world) : undefined,
    seed: outcome === null ? undefined : run.seed,
  };
}

/** The events of the last step that the audience may know of. */
export function witnessed(run: Run, { human }: Audience): GameEvent[] {
  const { telling } = run.game;
  const all = run.events();
  return human && telling.witness ? all.flatMap((event) => telling.witness?.(run.world, event) ?? []) : all;
}

function farewell({ game }: Run, { remote, detail }: Audience): string | undefined {
  return remote && detail === "prose" ? undefined : game.commands.farewell;
}

function tell(run: Run, audience: Audience, kind: Passage<GameEvent>["kind"], idle: boolean): Told {
  const { human, detail } = audience;
  if (detail === "none") return said("");
  const { game, world, outcome, number: tick } = run;
  const { telling } = game;
  const events = witnessed(run, audience);
  const viewer = human ? "player" : "spectator";
  const passage = { kind, viewer, tick, events, outcome, idle: human && idle } as const;
  return together([
    { text: telling.narrate(world, passage), events },
    said(detail === "prose" ? "" : (telling.picture?.(world, passage) ?? "")),
    said(outcome === "timeout" ? `Time is up after ${counted(tick, "tick")}.` : ""),
    said(human && outcome !== null ? (farewell(run, audience) ?? "") : ""),
  ]);
}
