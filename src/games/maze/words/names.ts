import { grouped, listed } from "../../../core/words.js";
import { GUARD, type Layout, OUTSIDE, type Sort, sidesOf } from "../setup.js";

/** The most things of one sort that a sentence or a list spells out. */
export const MOST_LISTED = 12;

/** A thing's own name, or "" if it has none. */
export function ownName(layout: Layout, sort: Sort, id: number): string {
  return layout.names?.[sort]?.[id] ?? "";
}

/** For a map or a table: "yard", "door 3", "guard 2". */
export function label(layout: Layout, sort: Sort, id: number): string {
  const name = ownName(layout, sort, id);
  if (name !== "") return name;
  if (sort !== "creature") return id === OUTSIDE ? "outside" : `${sort} ${id}`;
  if (id === layout.player) return "player";
  return `${layout.creatureKind[id] === GUARD ? "guard" : "escapee"} ${id}`;
}

/** For a sentence: "the yard", "Mara", "door 3". A name in lower case is a common noun and takes an article. */
export function called(layout: Layout, sort: Sort, id: number): string {
  const name = label(layout, sort, id);
  const isNoun = ownName(layout, sort, id) !== "" || (sort === "creature" && id === layout.player);
  return isNoun && /^\p{Ll}/u.test(name) && !/^(the|an?|your|my) /.test(name) ? `the ${name}` : name;
}

/** A door, for someone who is not standing at it. A map shows no numbers, so one with no name goes by its rooms. */
export function doorCalled(layout: Layout, door: number): string {
  if (ownName(layout, "door", door) !== "") return called(layout, "door", door);
  if (door === layout.exit) return "the exit";
  const rooms = [...new Set(sidesOf(layout, door))].map((room) => called(layout, "room", room));
  return rooms.length === 2 ? `the door between ${listed(rooms)}` : `the door in ${rooms[0]}`;
}

/** A door in a table: "gate", or for one with no name its two sides, "hall/yard". */
export function doorLabel(layout: Layout, door: number): string {
  const sides = [layout.doorFrom[door], layout.doorTo[door]];
  return ownName(layout, "door", door) || sides.map((room) => label(layout, "room", room)).join("/");
}

/** "a, b and c", or "a, b and 40 more". */
export function some<Item>(items: readonly Item[], word: (item: Item) => string, conjunction = "and"): string {
  const words = items.slice(0, MOST_LISTED).map(word);
  if (items.length > MOST_LISTED) words.push(`${grouped(items.length - MOST_LISTED)} more`);
  return listed(words, conjunction);
}
