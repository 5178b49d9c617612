import type { GameEvent } from "../../core/events.js";
import type { Passage } from "../../core/telling.js";
import { counted } from "../../core/words.js";
import type { Step } from "../history/step.js";
import type { Simulation } from "../state/simulation.js";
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
export function tellOpening(simulation: Simulation, audience: Audience): Told {
  if (simulation.number > 0) simulation.log.clear();
  return tell(simulation, audience, "start", false);
}

/** The step that has just been played. */
export function tellStep(simulation: Simulation, step: Step, audience: Audience): Told {
  if (step.kind === "quit")
    return said(audience.human ? (simulation.game.commands.farewell ?? "You leave the game.") : "The player quits.");
  return tell(simulation, audience, step.kind, step.kind === "tick" && step.idle === true);
}

export function reportOf(
  simulation: Simulation,
  audience: Audience,
  command: string | null,
  ok: boolean,
  told: Told,
): Report {
  const { game, world, cast, outcome } = simulation;
  const spell = (intent: number): string => game.commands.spell(world, cast.player, intent);
  const legal = (): string[] => (simulation.playerIsIn() ? game.commands.legal(world, cast.player).map(spell) : []);
  return {
    tick: simulation.number,
    command,
    ok,
    outcome,
    ...told,
    view: game.telling.view(world, cast.player),
    legal: audience.human ? legal() : undefined,
    assisted: audience.assisted,
    digest: simulation.log.digest(),
    state: audience.reveal ? game.telling.state(world) : undefined,
    seed: outcome === null ? undefined : simulation.seed,
  };
}

function tell(
  simulation: Simulation,
  { human, detail }: Audience,
  kind: Passage<GameEvent>["kind"],
  idle: boolean,
): Told {
  if (detail === "none") return said("");
  const { game, world, outcome, number: tick } = simulation;
  const { telling, commands } = game;
  const all = simulation.log.decode();
  const events =
    human && telling.witness !== undefined ? all.flatMap((event) => telling.witness?.(world, event) ?? []) : all;
  const viewer = human ? "player" : "spectator";
  const passage = { kind, viewer, tick, events, outcome, idle: human && idle } as const;
  return together([
    { text: telling.narrate(world, passage), events },
    said(detail === "prose" ? "" : (telling.picture?.(world, passage) ?? "")),
    said(outcome === "timeout" ? `Time is up after ${counted(tick, "tick")}.` : ""),
    said(human && outcome !== null ? (commands.farewell ?? "") : ""),
  ]);
}
