// Hunters and squads that leave nothing to chance.
import type { Stepper } from "../../../core/analysis.js";
import { ROOMS_KNOWN_BY_HEART } from "../behaviours/guard.js";
import { ALARM } from "../rules/hearing.js";
import type { World } from "../rules/world.js";
import { behaviourOf, NONE, routeOf, type Setup } from "../setup.js";

/** How many words `packMind` writes. */
export const MIND_WORDS = 2;
const [CALM, HUNTING, ANSWERING] = [0, 1, 2];

/** A guard that never searches, and whose only stop is its home, throws no dice: it gives chase, or else it goes there. */
export function huntsFromPost(setup: Setup, guard: number): boolean {
  if (setup.patience > 0 || setup.rooms > ROOMS_KNOWN_BY_HEART) return false;
  const stops = routeOf(setup, guard);
  const isPosted = stops.length > 0 && stops.every((stop) => stop === setup.creatureHome[guard]);
  return isPosted && ["hunter", "squad"].includes(behaviourOf(setup, guard));
}

/** Of such guards, only these act on more than the rules hold. */
export function squadOf({ setup, routes }: World): number[] {
  return routes.guards.filter((guard) => behaviourOf(setup, guard) === "squad");
}

/** All else that decides what one of them does: whether it has shouted already, and the alarm that it heeds or is about to. */
export function packMind(run: Stepper<World>, guard: number, words: Int32Array, at: number): void {
  const { states } = run;
  const mood = states.isIn(guard, "hunting") ? HUNTING : states.isIn(guard, "watching.answering") ? ANSWERING : CALM;
  const alarm = run.lastSentTo(guard, ALARM);
  const isOnItsWay = alarm !== undefined && alarm.tick > run.tick;
  words[at] = 2 * mood + Number(isOnItsWay);
  words[at + 1] = alarm !== undefined && (isOnItsWay || mood === ANSWERING) ? alarm.place : NONE;
}
