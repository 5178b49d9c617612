import { countOf, type Layout, NONE } from "../setup.js";

const LINES_PER_PIECE = 8192;

/** A layout in the lab format, in pieces. It is nothing but numbers, so that other programs read it too. */
export function* labText(layout: Layout): Iterable<string> {
  const { doorFrom, doorTo, doorUnlocked, keyRoom, keyDoor, creatureHome, creatureKind, creatureTarget } = layout;
  const [doors, keys, creatures] = (["door", "key", "creature"] as const).map((sort) => countOf(layout, sort));
  yield `${layout.rooms} ${doors} ${keys} ${creatures}\n`;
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
