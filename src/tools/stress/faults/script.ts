import type { Game, Scenario } from "../../../core/game.js";
import type { Violation } from "../../../engine/failures.js";
import { History } from "../../../engine/history/history.js";
import { script as scripted, transcribing } from "../../../engine/history/script.js";
import type { Move, Round } from "../../../engine/history/step.js";
import { localRun } from "../../../engine/local-run.js";
import type { Run } from "../../../engine/run.js";

/** A run with more intents than this is not recorded: it would take hundreds of megabytes. */
const MAX_INTENTS = 5_000_000;

/** All that goes into a round once no behaviour is asked. */
export interface RoundInput extends Round {
  readonly intents: readonly number[];
}

/** By tick, then by round. */
export type Script = readonly (readonly RoundInput[])[];

/** A script as it was really played, up to the first broken invariant or its own end. */
export interface Playback {
  readonly run: Run;
  readonly script: Script;
  /** By tick. */
  readonly digests: readonly string[];
  readonly violation: Violation | undefined;
}

/** A run to be played by its behaviours. The scenario is the seed's own. */
export interface RunSpec {
  readonly scenario: Scenario;
  readonly seed: number;
  /** At most this many are played. */
  readonly ticks: number;
  /** Its moves, where the seed alone does not give them. */
  readonly moves?: readonly Move[];
}

/** Has the behaviours play, and takes down their intents, up to the first broken invariant. */
export async function transcribe(game: Game, spec: RunSpec, onTick: () => void): Promise<Script> {
  const { scenario, seed, ticks, moves } = spec;
  const run = localRun(game, scenario);
  const history = new History(run);
  const script: RoundInput[][] = [];
  history.capturing = true;
  history.start(seed);
  while (script.length < ticks && run.outcome === null && run.violation() === undefined) {
    if ((script.length + 1) * run.cast.size > MAX_INTENTS) throw new Error("it is too large to record");
    const step = await history.play(moves?.[script.length]);
    if (step.kind === "tick") script.push((step.rounds as RoundInput[]).map((round) => needed(run, round)));
    onTick();
  }
  return script;
}

/** States and messages are kept only where they can matter to the rules, since an edited script makes them untrue. */
function needed({ columns, game }: Run, { intents, arrival, modes, messages }: RoundInput): RoundInput {
  return { intents, arrival, ...(columns.readsStates && { modes }), ...(game.messages && { messages }) };
}

/** Plays a script through the rules alone, checking every tick. An edited script need not fit the run any more. */
export function playScript(run: Run, seed: number, script: Script): Playback {
  const played: RoundInput[][] = [];
  const digests: string[] = [];
  run.start(seed);
  for (const inputs of script) {
    if (run.outcome !== null || run.violation() !== undefined) break;
    const rounds: RoundInput[] = [];
    run.playTick(transcribing(run, scripted(run, inputs), rounds, true));
    played.push(rounds);
    digests.push(run.log.digest());
  }
  return { run, script: played, digests, violation: run.violation() };
}
