import { aligned, capitalised, counted, grouped } from "../../../core/words.js";
import { carriedKeyFor } from "../rules/allowed.js";
import { doorsOf } from "../rules/floor-plan.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { ESCAPEE, farSide, GUARD, NONE, type Setup } from "../setup.js";
import { hopelessness } from "./hope.js";
import { called, MOST_LISTED, ownName, some } from "./names.js";
import { othersWith } from "./view.js";

/** A creature as the player is told of it. */
export function whom(setup: Setup, creature: number): string {
  return creature === setup.player ? "you" : called(setup, "creature", creature);
}

/** "Mara is ...", "Mara and Jonas are ...", or nothing of nobody. `one` and `many` are the rest of the sentence. */
export function sentenceOf(setup: Setup, creatures: readonly number[], one: string, many: string): string[] {
  if (creatures.length === 0) return [];
  const subject = some(creatures, (creature) => called(setup, "creature", creature));
  return [`${capitalised(subject)} ${creatures.length === 1 ? one : many}.`];
}

/** A line for each of the first few items, and one for how many more there are. */
export function firstLines<Item>(items: readonly Item[], line: (item: Item) => string, noun: string): string[] {
  const lines = items.slice(0, MOST_LISTED).map(line);
  return items.length > MOST_LISTED
    ? [...lines, `... and ${counted(items.length - MOST_LISTED, `more ${noun}`)}.`]
    : lines;
}

function opens({ setup }: World, key: number): string {
  return called(setup, "door", setup.keyDoor[key]);
}

/** What is in the player's room. */
export function describeRoom(world: World, withDescription: boolean): string[] {
  const { setup, told } = world;
  const here = told.seen.room[setup.player];
  const description = withDescription ? (setup.roomDescriptions?.[here] ?? "") : "";
  return [
    `You are in ${called(setup, "room", here)}.`,
    ...(description === "" ? [] : [description]),
    ...describeCompany(world),
    ...firstLines(
      told.seen.keysAt(here),
      (key) => `${capitalised(called(setup, "key", key))} lies here. It fits ${opens(world, key)}.`,
      "key",
    ),
    ...listDoors(world, here, (door, far) => remarkOn(world, door, here, far)),
    ...(withDescription ? hopelessness(world) : []),
  ];
}

function describeCompany({ setup, told: { seen } }: World): string[] {
  const others = othersWith(seen, setup.player);
  const escapees = others.filter((other) => setup.creatureKind[other] === ESCAPEE);
  const led = escapees.filter((escapee) => seen.leader[escapee] !== NONE);
  const free = escapees.filter((escapee) => seen.leader[escapee] === NONE);
  const guardLine = (guard: number): string => {
    const doing = seen.leader[guard] === NONE ? "is here, guarding" : "is shadowing";
    return `${capitalised(called(setup, "creature", guard))} ${doing} ${whom(setup, setup.creatureTarget[guard])}.`;
  };
  const offer = seen.led < setup.leadership ? ", and would follow if you led" : "";
  return [
    ...sentenceOf(setup, led, "is following you", "are following you"),
    ...sentenceOf(setup, free, `is here${offer}`, `are here${offer}`),
    ...firstLines(
      others.filter((other) => setup.creatureKind[other] === GUARD),
      guardLine,
      "guard",
    ),
  ];
}

const MOST_DOORS = 30;

function remarkOn({ setup, told }: World, door: number, here: number, far: number): string {
  if (!told.seen.isUnlocked(door)) {
    return carriedKeyFor(setup, told.seen, door) === NONE ? " (locked)" : " (locked; you have the key)";
  }
  if (told.hears(door, here, far)) return " (you hear footsteps)";
  return door !== setup.exit && told.visited[far] === 0 ? " (unexplored)" : "";
}

export function listDoors(
  { setup, plan }: World,
  here: number,
  remark: (door: number, far: number) => string,
): string[] {
  const doors = doorsOf(plan, here);
  if (doors.length === 0) return ["There are no doors."];
  const rows = doors.slice(0, MOST_DOORS).map((door) => {
    const far = farSide(setup, door, here);
    const way =
      door === setup.exit ? "the way out" : far === here ? "back into this room" : `to ${called(setup, "room", far)}`;
    const name = ownName(setup, "door", door);
    return [`door ${door}:`, `${name === "" ? "" : `${name}, `}${way}${remark(door, far)}`];
  });
  const more = doors.length > MOST_DOORS ? [`... and ${counted(doors.length - MOST_DOORS, "more door")}.`] : [];
  return [...aligned(rows), ...more].map((line) => `  ${line}`);
}

export function livesLeft(setup: Setup, caught: number): string {
  return counted(setup.lives - caught, "life", "lives");
}

export function describeInventory(world: World): string[] {
  const { setup, told } = world;
  const keys = told.seen.keysAt(CARRIED);
  const led = othersWith(told.seen, setup.player).filter(
    (other) => setup.creatureKind[other] === ESCAPEE && told.seen.leader[other] !== NONE,
  );
  const carried = some(keys, (key) => `${called(setup, "key", key)} (for ${opens(world, key)})`);
  return [
    `You carry ${carried || "nothing"}. You can hold ${counted(setup.capacity, "key")}.`,
    `You lead ${some(led, (other) => whom(setup, other)) || "nobody"}. You can lead ${grouped(setup.leadership)}.`,
    `You have ${livesLeft(setup, told.seen.caught)} left.`,
  ];
}
