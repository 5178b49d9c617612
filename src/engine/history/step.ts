import type { Schedule } from "../locking/interleaving.js";

/** What went into one round. */
export interface Round {
  /** By creature. Without them, the behaviours are asked again. */
  readonly intents?: readonly number[];
  /** The modes that changed, as pairs: creature, mode, creature, mode... */
  readonly modes?: readonly number[];
  /** The order in which threads answered, where the rules go by it. */
  readonly arrival?: readonly number[];
  /** Set when threads applied their own moves, under a scheduler. */
  readonly schedule?: Schedule;
}

/** Something that moves a run on. */
export type Move =
  | {
      readonly kind: "tick";
      /** The human's intent. Absent when the player's behaviour decided. */
      readonly command?: number;
      /** The clock ticked with no command from the human. */
      readonly idle?: boolean;
      readonly rounds?: readonly Round[];
    }
  | { readonly kind: "edit"; readonly values: readonly number[] }
  | { readonly kind: "quit" };

/** A move that was made, and the digest that it led to. */
export type Step = Move & { readonly digest: string };

/** The step with only what behaviours cannot give again: the human's command, and the order of the threads. */
export function withoutDecisions(step: Step): Step {
  if (step.kind !== "tick" || step.rounds === undefined) return step;
  const { rounds, ...rest } = step;
  if ((rounds[0]?.arrival ?? rounds[0]?.schedule) === undefined) return rest;
  return { ...rest, rounds: rounds.map(({ arrival, schedule }) => ({ arrival, schedule })) };
}
