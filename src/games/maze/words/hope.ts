import { doorsOf } from "../rules/floor-plan.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { called, some } from "./names.js";

/**
 * Says so, and why, if the player's own map shows that it can no longer win: it has been in every room that doors and
 * keys can lead to, and none has a way out. Guards are left out of it, since the player cannot know all about them.
 */
export function hopelessness({ setup, plan, told: { seen, visited } }: World): string[] {
  const rooms = new Set([seen.room[setup.player], setup.creatureHome[setup.player]]);
  const fitted = new Set<number>();
  /** The locked doors that no key has been found for, each with the room on this side. */
  const barriers = new Map<number, number>();
  let isExitOpen = false;
  const cross = (door: number, room: number): void => {
    barriers.delete(door);
    if (door === setup.exit) isExitOpen = true;
    else rooms.add(farSide(setup, door, room));
  };
  const takeKeys = (place: number): void => {
    for (const key of setup.capacity > 0 ? seen.keysAt(place) : []) {
      const door = setup.keyDoor[key];
      fitted.add(door);
      if (barriers.has(door)) cross(door, barriers.get(door) as number);
    }
  };
  takeKeys(CARRIED);
  for (const room of rooms) {
    if (visited[room] === 0) return [];
    takeKeys(room);
    for (const door of doorsOf(plan, room)) {
      if (seen.isUnlocked(door) || fitted.has(door)) cross(door, room);
      else barriers.set(door, room);
    }
    if (isExitOpen) return [];
  }
  const shut = [...barriers].filter(([door, room]) => door === setup.exit || !rooms.has(farSide(setup, door, room)));
  const locked = some(shut, ([door]) => called(setup, "door", door));
  const why =
    shut.length === 0
      ? "none of the rooms that you can reach has a way out"
      : `${locked} ${shut.length === 1 ? "is" : "are"} locked, and no key that you can get will help`;
  return [`You can no longer win: ${why}. Type "undo", "restart" or "quit".`];
}
