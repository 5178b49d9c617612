import type { RunFailure } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { BEACON_CREATURE, BEACON_TICK, NOBODY } from "../engine/minds/minds.js";
import { sharedWords } from "../engine/state/column-store.js";
import { creatureLabel, failureAt, scenarioForSeed } from "../engine/state/simulation.js";
import { Thread, ThreadLost } from "../engine/threads/thread.js";
import { watchForHang } from "../engine/threads/watchdog.js";
import type { Findings } from "./examine.js";
import { BEACON_PULSE, type CheckPlan, type CheckService } from "./service.js";

/** Opening a huge world takes longer than one creature's decision may. */
const RULES_PATIENCE_FACTOR = 6;

/** Examines a scenario on a thread of its own. A behaviour or a rule that hangs is stopped, and named. */
export async function checkOnThread(game: Game, plan: CheckPlan, patienceMs: number): Promise<Findings> {
  const { scenario, seed } = plan;
  const thread = new Thread<CheckService>("check");
  const beacon = sharedWords(BEACON_PULSE + 1);
  beacon[BEACON_CREATURE] = NOBODY;
  const blame = (what: string, cause: string): RunFailure => {
    const creature = beacon[BEACON_CREATURE];
    const cast = game.cast(scenarioForSeed(game, scenario, seed).setup);
    const culprit = creature === NOBODY ? `The rules of ${game.name}` : creatureLabel(cast, creature);
    return failureAt(`${culprit} ${what}`, beacon[BEACON_TICK], seed, cause);
  };
  const watch = (ms: number, isWaiting: () => boolean): (() => void) =>
    watchForHang(
      () => (isWaiting() ? beacon.join() : undefined),
      ms,
      () => void thread.stop(blame("hung", `there was no answer for ${ms / 1000} s.`)),
    );
  const watchers = [
    watch(patienceMs, () => beacon[BEACON_CREATURE] !== NOBODY),
    watch(RULES_PATIENCE_FACTOR * patienceMs, () => beacon[BEACON_PULSE] !== 0),
  ];
  try {
    return await thread.call((service) => service.check(plan, beacon));
  } catch (error) {
    throw error instanceof ThreadLost ? blame("ended the thread", error.message) : error;
  } finally {
    for (const stop of watchers) stop();
    await thread.stop();
  }
}
