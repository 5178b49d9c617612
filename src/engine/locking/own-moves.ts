import { type Moves, NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { sleep } from "../threads/lock.js";
import type { Share } from "../threads/mailbox.js";

/** How creatures' threads apply their own moves, when the coordinator does not. */
export interface Locking {
  readonly discipline?: string;
  /** The longest wait between a thread's check and its write. */
  readonly jitterMs: number;
}

export type MoveTask = Locking;

/** What one thread's moves came to. */
export interface Moved {
  readonly result: number;
  readonly events: Int32Array;
}

/** Check, then act, with nothing to keep another thread out in between. */
export function moveOwnCreatures(run: Run, { from, to }: Share, { jitterMs }: Locking, _beacon?: Int32Array): Moved {
  const { world, intents, log } = run;
  const { check, apply } = run.game.moves as Moves<unknown>;
  let result = NEXT_TICK;
  log.keeping = true;
  log.clear();
  for (let creature = from; creature < to; creature++) {
    const finding = check(world, creature, intents[creature]);
    if (finding < 0) continue;
    sleep(jitterMs * (0.5 + Math.random() / 2));
    result = Math.max(result, apply(world, creature, intents[creature], finding, run));
  }
  return { result, events: log.raw() };
}
