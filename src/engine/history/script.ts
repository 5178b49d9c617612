import { STAY } from "../../core/behaviour.js";
import type { Decider } from "../intent-source.js";
import type { Run } from "../run.js";
import type { Round } from "./step.js";

/** Plays one tick's rounds as they were written down. Whoever is not asked, or has no intent there, stays. */
export function script(run: Run, rounds: readonly Round[]): Decider {
  const { game, world, intents, arrival, modes } = run;
  return {
    decide() {
      const round: Round | undefined = rounds[run.round];
      for (let creature = 0; creature < intents.length; creature++) {
        intents[creature] = game.isAsked(world, creature) ? (round?.intents?.[creature] ?? STAY) : STAY;
      }
      if (arrival.length > 0) arrival.set(round?.arrival ?? [...arrival.keys()]);
    },
    commit() {
      const { modes: changed = [], messages } = rounds[run.round] ?? {};
      for (let i = 0; i < changed.length; i += 2) modes[changed[i]] = changed[i + 1];
      if (messages !== undefined) run.messenger.sendAll(messages.filter(({ sender }) => run.exists(sender)));
    },
  };
}

/** The same decider, which also writes each round down in `rounds`: all of it, or only what behaviours cannot repeat. */
export function transcribing(run: Run, decider: Decider, rounds: Round[], whole: boolean): Decider {
  const { intents, modes, arrival, messenger } = run;
  let before: Int32Array | undefined;
  return {
    decide() {
      before = whole ? modes.slice() : undefined;
      messenger.lastBatch = undefined;
      return decider.decide();
    },
    commit: () => decider.commit?.(),
    resolve() {
      const chosen = whole ? Array.from(intents.subarray(0, lengthToWrite(run))) : undefined;
      const changed: number[] = [];
      before?.forEach((mode, creature) => void (modes[creature] !== mode && changed.push(creature, modes[creature])));
      const result = decider.resolve?.() ?? run.applyRules();
      rounds.push({
        intents: chosen,
        modes: changed.length > 0 ? changed : undefined,
        messages: whole ? messenger.lastBatch : undefined,
        arrival: arrival.length > 0 ? Array.from(arrival) : undefined,
      });
      return result;
    },
  };
}

/** A world with no player may be mostly empty slots, so those that stay at the end of its cast are left out. */
function lengthToWrite({ cast, intents }: Run): number {
  return cast.player === undefined ? intents.findLastIndex((intent) => intent !== STAY) + 1 : intents.length;
}
