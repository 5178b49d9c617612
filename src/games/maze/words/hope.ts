import { Flood } from "../flood.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { called, some } from "./names.js";

/**
 * Says so, and why, if the player's own map shows that it can no longer win: it has been in every room that doors and
 * keys can lead to, and none has a way out. Guards are left out of it, since the player cannot know all about them.
 */
export function hopelessness({ setup, plan, told: { seen, visited } }: World): string[] {
  const flood = new Flood(setup.rooms).begin(seen.room[setup.player]);
  flood.add(setup.creatureHome[setup.player]);
  const fitted = new Set<number>();
  /** The locked doors that no key has been found for, each with the room on this side. */
  const barriers = new Map<number, number>();
  let isExitOpen = false;
  /** Whether the door leads on to a room. */
  const opens = (door: number): boolean => {
    barriers.delete(door);
    isExitOpen ||= door === setup.exit;
    return door !== setup.exit;
  };
  const takeKeys = (place: number): void => {
    for (const key of setup.capacity > 0 ? seen.keysAt(place) : []) {
      const door = setup.keyDoor[key];
      fitted.add(door);
      const room = barriers.get(door);
      if (room !== undefined && opens(door)) flood.add(farSide(setup, door, room));
    }
  };
  takeKeys(CARRIED);
  while (flood.tried < flood.size) {
    const room = flood.rooms[flood.tried];
    if (visited[room] === 0) return [];
    takeKeys(room);
    flood.step(plan, (door) => {
      if (seen.isUnlocked(door) || fitted.has(door)) return opens(door);
      barriers.set(door, room);
      return false;
    });
    if (isExitOpen) return [];
  }
  const shut = [...barriers].filter(([door, room]) => door === setup.exit || !flood.has(farSide(setup, door, room)));
  const locked = some(shut, ([door]) => called(setup, "door", door));
  const why =
    shut.length === 0
      ? "none of the rooms that you can reach has a way out"
      : `${locked} ${shut.length === 1 ? "is" : "are"} locked, and no key that you can get will help`;
  return [`You can no longer win: ${why}. Type "undo", "restart" or "quit".`];
}
