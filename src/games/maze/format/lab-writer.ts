import { InputError } from "../../../core/errors.js";
import { grouped } from "../../../core/words.js";
import { joinedParts } from "../rules/floor-plan.js";
import { countOf, GUARD, type Layout, MAX_THINGS, NONE, OUTSIDE } from "../setup.js";

/** The two points on which courses write the lab format differently. */
export interface LabDialect {
  /** Whether the header's number of creatures includes the player. It does if this is left out. */
  readonly count?: "with-player" | "without-player";
  /** Whether the exit's far side is a room or -1. It stays as the world has it if this is left out. */
  readonly exit?: "room" | "outside";
}

const LINES_PER_PIECE = 8192;

/** A layout in the lab format, in pieces. It is nothing but numbers, so that other programs read it too. */
export function* labText(world: Layout, { count, exit }: LabDialect = {}): Iterable<string> {
  const layout = exit === "room" ? withExitToRoom(world) : exit === "outside" ? withExitToOutside(world) : world;
  const { doorFrom, doorTo, doorUnlocked, keyRoom, keyDoor, creatureHome, creatureKind, creatureTarget } = layout;
  const [doors, keys, creatures] = (["door", "key", "creature"] as const).map((sort) => countOf(layout, sort));
  yield `${layout.rooms} ${doors} ${keys} ${count === "without-player" ? creatures - 1 : creatures}\n`;
  yield* lines(doors, (door) => `${doorFrom[door]} ${doorTo[door]} ${doorUnlocked[door]}`);
  yield* lines(keys, (key) => `${keyRoom[key]} ${keyDoor[key]}`);
  const targetOf = (id: number): number => (creatureTarget[id] === NONE ? 0 : creatureTarget[id]);
  yield* lines(creatures, (id) => `${creatureHome[id]} ${creatureKind[id]} ${targetOf(id)}`);
  yield `${layout.capacity} ${layout.leadership}\n${layout.exit}\n`;
}

function* lines(count: number, line: (id: number) => string): Iterable<string> {
  for (let first = 0; first < count; first += LINES_PER_PIECE) {
    let piece = "";
    for (let id = first; id < Math.min(count, first + LINES_PER_PIECE); id++) piece += `${line(id)}\n`;
    yield piece;
  }
}

/** An exit that leads outside gets an empty room behind it, numbered last. */
function withExitToRoom(layout: Layout): Layout {
  const { rooms, doorTo, exit } = layout;
  if (doorTo[exit] !== OUTSIDE) return layout;
  if (rooms === MAX_THINGS) throw new InputError(`--exit room: This world has ${grouped(rooms)} rooms, the limit.`);
  return { ...layout, rooms: rooms + 1, doorTo: doorTo.with(exit, rooms) };
}

/** The side of the exit that no escapee can walk to becomes the outside. That room keeps its number. */
function withExitToOutside(layout: Layout): Layout {
  const { doorFrom, doorTo, exit, creatureHome, creatureKind } = layout;
  const sides = [...new Set([doorFrom[exit], doorTo[exit]])];
  if (sides.includes(OUTSIDE)) return layout;
  const partOf = joinedParts(layout, () => true);
  const [near = sides[0], other] = sides.filter((side) =>
    creatureHome.some((home, id) => creatureKind[id] !== GUARD && partOf(home) === partOf(side)),
  );
  if (other === undefined)
    return { ...layout, doorFrom: doorFrom.with(exit, near), doorTo: doorTo.with(exit, OUTSIDE) };
  throw new InputError(
    `--exit outside: The exit can be reached from both room ${near} and room ${other}, so making either side -1 would ` +
      `change the game. To choose one, add --set doors.${exit}.to=outside or --set doors.${exit}.from=outside.`,
  );
}
