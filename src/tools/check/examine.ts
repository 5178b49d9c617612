import { type Analysis, type Budget, type Solution, winningOutcome } from "../../core/analysis.js";
import { RunFailure } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { counted, listed, quote } from "../../core/words.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { Attempt } from "./attempt.js";
import { botWin } from "./bot-tries.js";
import { tryEveryMove } from "./every-move.js";
import { trimmed } from "./trim.js";

/** Of the memory, how much goes to trying every move once there is a win in hand. It rarely gets far. */
const SHARE_FOR_SHORTENING = 1 / 16;
/** Nobody reads more of a walkthrough. */
const MOST_PHRASES = 1000;

export interface Findings {
  readonly verdict: Solution["verdict"];
  /** The commands of a win, which have been played. Null unless the verdict is "winnable". */
  readonly walkthrough: readonly string[] | null;
  /** The first of the same commands, with the names that a map shows. */
  readonly phrases?: readonly string[];
  readonly shortest: boolean;
  readonly reason: string;
  readonly warnings: readonly string[];
  /** The outcome that counts as a win. */
  readonly winning: string;
  /** Whether all this holds for every seed. */
  readonly certain: boolean;
  /** With some "unwinnable" verdicts. By place of the scene: 0 where the player can never stand. */
  readonly reachable?: Uint8Array;
}

/** Finds out, on the calling thread, whether one seed of a scenario can be won. */
export async function examine(
  game: Game,
  scenario: Scenario,
  seed: number,
  budget: Budget,
  heartbeat?: Int32Array,
): Promise<Findings> {
  const analysis = await game.analysis?.();
  const played = scenarioForSeed(game, scenario, seed);
  const { setup } = played;
  const winning = winningOutcome(analysis, setup);
  const attempt = new Attempt(game, played, seed, winning, heartbeat);
  const { cast, world } = attempt.run;
  const certain = played === scenario && analysis?.isCertain?.(setup) === true;
  const warnings = analysis?.warnings(setup, world) ?? [];
  const found = (verdict: Findings["verdict"], reason: string): Findings => {
    return { verdict, walkthrough: null, shortest: false, reason, warnings, winning, certain };
  };
  if (cast.byArrival) {
    return found("unknown", "Moves are made in the order in which threads answer, so no walkthrough can be repeated.");
  }
  if (!cast.outcomes.includes(winning)) {
    const ends = `The game ends in ${listed(cast.outcomes.map(quote), "or")}, and never in ${quote(winning)}.`;
    return found("unknown", `${ends} Name the win with \`winningOutcome\` in its analysis.`);
  }

  const own = attempt.isOver ? undefined : analysis?.solve?.(attempt.run, budget);
  if (own?.verdict === "unwinnable") {
    return { ...found("unwinnable", own.reason), certain: played === scenario, reachable: own.reachable };
  }
  const solution = improve(attempt, analysis, own, budget);
  if (solution.verdict === "unwinnable") return found("unwinnable", solution.reason);
  if (solution.verdict === "unknown") {
    const [spent, flag] = budget.allows(Number.POSITIVE_INFINITY)
      ? ["reached its limit of positions", "--memory"]
      : ["ran out of time", "--time"];
    return found(
      "unknown",
      `The search ${spent} with no win found, and no proof that there is none. Try a larger ${flag}.`,
    );
  }
  const { moves, explanation } = solution;
  const shortest = solution.shortest || moves.length === 1;
  const walkthrough = attempt.verify(moves);
  if (walkthrough === undefined) {
    throw new RunFailure(
      `A win found with seed ${seed} did not win when played again. Does a behaviour use Math.random or the clock?`,
    );
  }
  const wins = `${certain ? "It" : `With seed ${seed}, it`} can be won in ${counted(moves.length, "command")}`;
  const length = shortest ? ", and in no fewer." : ". There may be a shorter way.";
  const reason = explanation === undefined ? `${wins}${length}` : `${wins}. ${explanation}`;
  return {
    ...found("winnable", reason),
    walkthrough,
    phrases: attempt.phrases(moves.slice(0, MOST_PHRASES)),
    shortest,
  };
}

/** Goes on from what the game's `own` search found, if it has one: with the bot, and then by trying every move. */
function improve(
  attempt: Attempt,
  analysis: Analysis<unknown, unknown> | undefined,
  own: Solution | undefined,
  budget: Budget,
): Solution {
  const { stateless } = attempt.run.source;
  const certain = analysis?.isCertain?.(attempt.run.scenario.setup) === true;
  if (own?.verdict === "winnable" && (own.shortest || certain)) return own;
  // A search cannot take back a machine's own context, so what it found among such machines may not hold.
  const holds = own?.verdict === "winnable" && (stateless || attempt.verify(own.moves) !== undefined);
  if (holds && own.explanation !== undefined) return own;
  const win = holds ? own.moves : botWin(attempt, budget);
  const moves = win && trimmed(attempt, win, budget);
  const inHand: Solution = moves ? { verdict: "winnable", moves, shortest: false } : { verdict: "unknown" };
  if (!stateless || analysis?.legalIsPartial || (own !== undefined && certain)) return inHand;
  const thorough = tryEveryMove(
    attempt,
    { ...budget, bytes: budget.bytes * (moves ? SHARE_FOR_SHORTENING : 1) },
    moves,
  );
  return thorough.verdict === "unknown" ? inHand : thorough;
}
