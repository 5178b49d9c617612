import type { MazeEvent } from "../rules/events.js";
import type { Position } from "../rules/position.js";
import { GUARD, NONE, type Setup } from "../setup.js";
import { called } from "./names.js";

/** By creature: what the rules have it doing, or did to it in the last tick, whatever its own machine chose. */
export function plights(
  setup: Setup,
  { leader, room }: Position,
  events: readonly MazeEvent[],
): (creature: number) => string | undefined {
  const fates = new Map<number, string>();
  const leftFrom = new Map<number, number>();
  let isEveryoneHome = false;
  for (const event of events) {
    if (event.type === "sentHome") fates.set(event.creature, "sent home");
    else if (event.type === "abandoned") fates.set(event.creature, "left behind");
    else if (event.type === "escaped") leftFrom.set(event.creature, event.from);
    else if (event.type === "caught") isEveryoneHome = setup.recall !== "room";
  }
  return (creature) => {
    if (leader[creature] !== NONE) {
      const verb = setup.creatureKind[creature] === GUARD ? "shadowing" : "following";
      return `${verb} ${called(setup, "creature", leader[creature])}`;
    }
    if (isEveryoneHome) return "sent home";
    const hasLostTarget = leftFrom.get(setup.creatureTarget[creature]) === room[creature];
    return fates.get(creature) ?? (hasLostTarget ? "left behind" : undefined);
  };
}
