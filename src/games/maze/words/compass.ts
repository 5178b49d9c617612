import { doorsOf } from "../rules/floor-plan.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";

/** Clockwise from the east, since y grows downwards. */
const POINTS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
const INITIALS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];

/** "north" for "n" or "north", and "northeast" for "north-east" too. Undefined for any other words. */
export function compassPoint(words: string): string | undefined {
  const word = words.replace(/(?<=north|south)[ -]/, "");
  return POINTS.includes(word) ? word : POINTS[INITIALS.indexOf(word)];
}

/** The doors of the player's room that lead to a room whose position is nearer to this compass point than to any other. */
export function doorsTowards({ setup, plan, told }: World, point: string): number[] {
  const here = told.seen.room[setup.player];
  const from = setup.roomAt?.[here];
  return doorsOf(plan, here).filter((door) => {
    const to = setup.roomAt?.[farSide(setup, door, here)];
    if (!from || !to || (from[0] === to[0] && from[1] === to[1])) return false;
    const eighths = Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / (Math.PI / 4));
    return POINTS.at(eighths) === point;
  });
}
