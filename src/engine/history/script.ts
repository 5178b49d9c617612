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
      const changed = rounds[run.round]?.modes ?? [];
      for (let i = 0; i < changed.length; i += 2) modes[changed[i]] = changed[i + 1];
    },
  };
}

/** The same decider, which also writes each round down in `rounds`: all of it, or only what behaviours cannot repeat. */
export function transcribing(run: Run, decider: Decider, rounds: Round[], whole: boolean): Decider {
  const { intents, modes, arrival } = run;
  let before: Int32Array | undefined;
  return {
    decide() {
      before = whole ? modes.slice() : undefined;
      return decider.decide();
    },
    commit: () => decider.commit?.(),
    resolve() {
      const chosen = whole ? Array.from(intents.subarray(0, lengthToWrite(run))) : undefined;
      const result = decider.resolve?.() ?? run.applyRules();
      const changed: number[] = [];
      before?.forEach((mode, creature) => void (modes[creature] !== mode && changed.push(creature, modes[creature])));
      rounds.push({
        intents: chosen,
        modes: changed.length > 0 ? changed : undefined,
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
