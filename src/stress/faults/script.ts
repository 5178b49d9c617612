import { STAY } from "../../core/behaviour.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Move, Round, Step } from "../../engine/history/step.js";
import { Timeline } from "../../engine/history/timeline.js";
import { LocalDeciders } from "../../engine/minds/deciders.js";
import type { Simulation, Violation } from "../../engine/state/simulation.js";

/** A run with more intents than this is not recorded: it would take hundreds of megabytes. */
const MAX_INTENTS = 5_000_000;

/** All that goes into a round once no behaviour is asked. */
export interface Cue {
  readonly intents: readonly number[];
  readonly arrival?: Round["arrival"];
}

/** By tick, then by round. */
export type Script = readonly (readonly Cue[])[];

/** A script as it was really played, up to the first broken invariant or its own end. */
export interface Performance {
  readonly script: Script;
  /** By tick. */
  readonly digests: readonly string[];
  readonly violation: Violation | undefined;
}

/** A run to be played by its behaviours. */
export interface Outline {
  readonly scenario: Scenario;
  readonly seed: number;
  /** At most this many are played. */
  readonly ticks: number;
  /** Its moves, where the seed alone does not give them. */
  readonly moves?: readonly Move[];
}

/** Has the behaviours play, and takes down their intents, up to the first broken invariant. */
export async function transcribe(game: Game, outline: Outline, onTick: () => void): Promise<Script> {
  const { scenario, seed, ticks, moves } = outline;
  const timeline = new Timeline(game, scenario, new LocalDeciders("tables"));
  const script: (readonly Cue[])[] = [];
  timeline.capturing = true;
  timeline.start(seed);
  const { simulation } = timeline;
  while (script.length < ticks && simulation.outcome === null && simulation.violation() === undefined) {
    if ((script.length + 1) * simulation.cast.size > MAX_INTENTS) throw new Error("it is too large to record");
    const step = await timeline.play(moves?.[script.length] ?? { kind: "tick" });
    if (step.kind === "tick") script.push(step.rounds as Cue[]);
    onTick();
  }
  return script;
}

/**
 * Plays a script through the rules alone, checking every tick. An edited script may not fit the run any more, so
 * whoever is not asked, and everyone in a round that it lacks, stays.
 */
export function perform(simulation: Simulation, seed: number, script: Script): Performance {
  const { game, world, intents, arrival } = simulation;
  const played: Cue[][] = [];
  const digests: string[] = [];
  simulation.start(seed);
  let violation = simulation.violation();
  for (const cues of script) {
    if (violation !== undefined || simulation.outcome !== null) break;
    const rounds: Cue[] = [];
    simulation.beginTick(false);
    do {
      const cue: Cue | undefined = cues[simulation.round];
      for (let creature = 0; creature < intents.length; creature++) {
        intents[creature] = cue !== undefined && game.isAsked(world, creature) ? cue.intents[creature] : STAY;
      }
      if (arrival.length > 0) arrival.set(cue?.arrival ?? [...arrival.keys()]);
      rounds.push({ intents: Array.from(intents), arrival: arrival.length > 0 ? Array.from(arrival) : undefined });
    } while (simulation.resolveRound());
    played.push(rounds);
    digests.push(simulation.log.digest());
    violation = simulation.violation();
  }
  return { script: played, digests, violation };
}

/** A performance as the steps of a recording. */
export function stepsOf({ script, digests }: Performance): Step[] {
  return script.map((rounds, tick) => ({ kind: "tick", rounds, digest: digests[tick] }));
}
