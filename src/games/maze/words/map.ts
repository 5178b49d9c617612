import { aligned, counted } from "../../../core/words.js";
import { doorsOf } from "../rules/floor-plan.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { label, some } from "./names.js";
import { scene } from "./scene.js";

const MOST_ROOMS = 60;

/** The rooms that the player has been in, with where their doors lead and what it left there. */
export function describeMap(world: World): string[] {
  const { setup, plan, told } = world;
  const { places, tokens, focus, totalPlaces } = scene(world, "player", { maxPlaces: MOST_ROOMS });
  const way = (door: number, room: number): string => {
    const far = farSide(setup, door, room);
    const where = door === setup.exit ? "EXIT" : `${label(setup, "room", far)}${told.visited[far] === 1 ? "" : "?"}`;
    return told.seen.isUnlocked(door) ? where : `${where} (locked)`;
  };
  const rows = places
    .filter(({ unexplored }) => !unexplored)
    .flatMap(({ id, name }) => {
      const ways = doorsOf(plan, id).map((door) => way(door, id));
      const things = tokens.filter(({ place, kind }) => place === id && kind !== "player");
      return [
        [`${id === focus ? "@" : " "} ${name}`, `-> ${some(ways, String) || "no doors"}`],
        ...(things.length === 0 ? [] : [["", `   with ${some(things, (token) => token.name)}`]]),
      ];
    });
  const further =
    totalPlaces === undefined ? [] : [`You know of ${counted(totalPlaces - places.length, "room")} further off.`];
  return ["What you have seen (@ is where you are, ? is unexplored):", ...aligned(rows), ...further];
}
