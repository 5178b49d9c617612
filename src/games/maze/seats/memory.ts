import type { MazeEvent } from "../rules/events.js";
import { doorsOf } from "../rules/floor-plan.js";
import type { World } from "../rules/world.js";
import { NONE, OUTSIDE } from "../setup.js";

/** All that a guard's or an escapee's seat has learnt. The rules keep such notes only for the player. */
export type Memory = {
  /** Where it began the last tick, where its own step took it, and where it stands. Only a capture parts the last two. */
  readonly began: number;
  readonly cameTo: number;
  readonly here: number;
  /** The rooms that it has had a look at, and those of their doors that were locked when it last saw them. */
  readonly visited: readonly number[];
  readonly locked: readonly number[];
  /** How often it knows the player to have been caught. */
  readonly catches: number;
};

export function remember(
  world: World,
  creature: number,
  before: Memory | undefined,
  events: readonly MazeEvent[],
): Memory {
  const { setup, plan, now } = world;
  const here = now.room[creature];
  const { here: began = NONE, visited = [], locked = [], catches = 0 } = before ?? {};
  let cameTo = before === undefined ? here : began;
  for (const event of events) {
    if (event.type === "moved" && event.creature === creature) cameTo = event.to;
    if (event.type === "escaped" && event.creature === creature) cameTo = OUTSIDE;
  }
  const doors = here === OUTSIDE ? [] : doorsOf(plan, here);
  const turned = doors.filter((door) => now.isUnlocked(door) === locked.includes(door));
  const caught = events.find((event) => event.type === "caught");
  const knowsOfCatch =
    caught !== undefined && cameTo !== OUTSIDE && (setup.recall !== "room" || caught.room === cameTo);
  return {
    began,
    cameTo,
    here,
    visited: here === OUTSIDE || visited.includes(here) ? visited : [...visited, here],
    locked:
      turned.length === 0
        ? locked
        : [...locked, ...turned].filter((door) => !(turned.includes(door) && now.isUnlocked(door))),
    catches: knowsOfCatch ? caught.times : catches,
  };
}
