// A thing's number is its position in a list, which changes when the list does. Its identity stays with it.

import { groupBy } from "../../../core/group-by.js";
import { folded } from "../format/document.js";
import { type Identities, type Identity, type Level, newIdentity, REFERENCES, type Sort } from "./level.js";

/** Each sort comes after those that its things are described by. */
const IN_ORDER: readonly Sort[] = ["room", "door", "key", "creature"];

interface Likeness {
  readonly name: string | undefined;
  /** All its other fields. */
  readonly fields: string;
}

/** The identities for a level that was read from a text. A thing that `before` has too keeps the one that it had. */
export function identitiesAfter(before: Level, after: Level): Identities {
  const identities: Identities = { room: [], door: [], key: [], creature: [] };
  for (const sort of IN_ORDER) {
    const origins = originsOf(likenesses(before, before.identities, sort), likenesses(after, identities, sort));
    identities[sort] = origins.map((id) => (id === undefined ? newIdentity() : before.identities[sort][id]));
  }
  return identities;
}

/** Whether each number of `before` stands for the same thing in `after`. */
export function keepsNumbers(before: readonly Identity[], after: readonly Identity[]): boolean {
  return before.every((identity, id) => after[id] === identity);
}

/** A room or a door that is mentioned counts by its identity, so that renaming it changes nothing else's likeness. */
function likenesses(level: Level, identities: Identities, sort: Sort): Likeness[] {
  const references = REFERENCES.filter(([owner, , named]) => owner === sort && named !== sort);
  return level.all(sort).map(({ name, ...fields }) => {
    for (const [, field, named] of references) {
      const id = level.find(named, fields[field]);
      if (id !== undefined) fields[field] = { identity: identities[named][id] };
    }
    return { name: typeof name === "string" ? folded(name) : undefined, fields: JSON.stringify(fields) };
  });
}

/** For each thing of `after`, its number in `before`, if it was there. */
function originsOf(before: readonly Likeness[], after: readonly Likeness[]): (number | undefined)[] {
  const origins: (number | undefined)[] = after.map(() => undefined);
  const unclaimed = new Set(before.keys());
  const claim = (id: number, origin: number | undefined): void => {
    if (origin !== undefined && unclaimed.delete(origin)) origins[id] = origin;
  };
  const matchBy = (keyOf: (likeness: Likeness) => string | undefined): void => {
    const candidates = groupBy(unclaimed, (id) => keyOf(before[id]));
    candidates.delete(undefined);
    for (const [id, likeness] of after.entries()) {
      if (origins[id] === undefined) claim(id, candidates.get(keyOf(likeness))?.shift());
    }
  };
  matchBy((likeness) => JSON.stringify(likeness));
  matchBy(({ name }) => name);
  // What stands in another's place is that one, if only its name differs or if neither has a name.
  for (const [id, { name, fields }] of after.entries()) {
    const previous = id === 0 ? -1 : origins[id - 1];
    if (origins[id] !== undefined || previous === undefined) continue;
    const old = before.at(previous + 1);
    const isNameless = name === undefined && old?.name === undefined && before.length === after.length;
    if (old?.fields === fields || isNameless) claim(id, previous + 1);
  }
  return origins;
}
