import { KeyedDice } from "../../core/dice.js";
import { messageOf, RunFailure, thrownAt } from "../../core/errors.js";
import { NEXT_TICK } from "../../core/game.js";
import { applyMove, checkMove, dropMove, finishMoves } from "../../engine/disciplines/moves.js";
import type { IntentSource } from "../../engine/intent-source.js";
import type { LocalRun } from "../../engine/local-run.js";
import { differenceOf } from "./difference.js";
import type { Guard } from "./guard.js";
import { type Question, questionsFor } from "./questions.js";
import type { Twins } from "./twins.js";

/**
 * In "takes over" the probe begins from the plain run's columns, as an undo does. In "commands" the player, if there is
 * one, moves at random. In "moves" the game's `moves`, if it has them, take the place of `resolve`.
 */
export type Manner = "usual" | "takes over" | "commands" | "moves";

/** One run that is played twice in step: plainly, and by guarded twins. */
export interface Sample {
  readonly plain: LocalRun;
  readonly probe: LocalRun;
  readonly twins: Twins;
  readonly guard: Guard;
  readonly isOwnGame: boolean;
  readonly seed: number;
  readonly manner: Manner;
  /** Asked before each tick: who plays it. */
  pace(tick: number): "both" | "plain" | "stop";
}

/** The two plays differ. The message says who did what otherwise. */
export class Difference extends Error {
  /** Set when the probe alone threw, which it may have done only because its columns are proxies. */
  threw = false;
}

/** The plain run has failed, as the real one will if it comes this way. That is not the audit's to report. */
export class PlainFailure extends Error {}

/** Throws a `Fault` or a `Difference`, if it finds one. */
export function playSample(sample: Sample): void {
  const { plain, probe, seed, manner } = sample;
  const playsMoves = manner === "moves" && plain.game.moves !== undefined;
  const questions = questionsFor(plain, sample.isOwnGame);
  const dice = KeyedDice.from(seed);
  let isInStep = manner !== "takes over";
  if (isInStep) both(sample, "`start`", (run) => run.start(seed));
  else plainly(() => plain.start(seed));
  while (plain.outcome === null) {
    const pace = sample.pace(plain.number + 1);
    if (pace === "stop") return;
    const legal = manner === "commands" && plain.isIn() ? plainly(() => legalIntents(plain)) : [];
    const intent = legal[dice.below(legal.length)];
    const step = (run: LocalRun): unknown => (playsMoves ? run.playTick(byMoves(run)) : run.step(intent));
    // Actors with no table have state in no column, so the probe cannot take over from them.
    if (pace === "plain" && plain.source.stateless) {
      plainly(() => step(plain));
      isInStep = false;
      continue;
    }
    if (!isInStep) probe.switchTo(seed, plain.save());
    isInStep = true;
    both(sample, playsMoves ? "`moves`" : "`resolve`", step);
    const isPowerOfTwo = (plain.number & (plain.number - 1)) === 0;
    if (isPowerOfTwo || plain.outcome !== null) for (const question of questions) compareAnswers(sample, question);
  }
}

/** The probe goes first, since a fault that it names may be why the plain run fails. */
function both({ plain, probe, guard }: Sample, rules: string, act: (run: LocalRun) => unknown): void {
  const probed = probing(guard, "it", () => act(probe));
  plainly(() => act(plain));
  probed();
  const difference = differenceOf(plain, probe, rules);
  if (difference !== undefined) throw new Difference(difference);
}

function compareAnswers({ plain, twins, guard }: Sample, { name, ask }: Question): void {
  const answerOf: Question["ask"] = (game, world) => JSON.stringify(ask(game, world));
  const probed = probing(guard, name, () => twins.ask({ name }, answerOf));
  let expected: unknown;
  try {
    expected = answerOf(plain.game, plain.world);
  } catch {
    // Whoever really asks it will name that.
    return;
  }
  if (probed() !== expected) throw new Difference(`${name} gave another answer`);
}

/** Acts at once, and throws the guard's fault. Any other error waits until the result is asked for. */
export function probing<Result>(guard: Guard, subject: string, act: () => Result): () => Result {
  try {
    const result = act();
    return () => result;
  } catch (error) {
    const cause = messageOf(error) + (error instanceof RunFailure ? "" : thrownAt(error));
    return () => {
      throw Object.assign(new Difference(`${subject} failed (${cause})`), { threw: true });
    };
  } finally {
    guard.throwIfStopped();
  }
}

export function plainly<Result>(act: () => Result): Result {
  try {
    return act();
  } catch {
    throw new PlainFailure();
  }
}

function legalIntents({ game, world, player }: LocalRun): number[] {
  return game.commands.legal(world, player);
}

/** A tick as `--locking` plays it, with one thread's move after another's. */
function byMoves(run: LocalRun): Pick<IntentSource, "decide" | "resolve"> {
  return {
    decide: () => run.source.decide(),
    resolve() {
      let result = NEXT_TICK;
      for (let creature = 0; creature < run.cast.size; creature++) {
        if (!run.game.isAsked(run.world, creature)) continue;
        const finding = checkMove(run, creature, result);
        if (finding >= 0) result = applyMove(run, creature, finding);
        else dropMove(run, creature, finding, result);
      }
      return finishMoves(run, result, undefined);
    },
  };
}
