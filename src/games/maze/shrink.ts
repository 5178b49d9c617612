import { STAY } from "../../core/behaviour.js";
import type { Smaller } from "../../core/game.js";
import { intentOf, sortOf, thingOf, verbOf, WAIT } from "./rules/intents.js";
import { countOf, keptRoutes, NONE, routeOf, type Setup, type Sort } from "./setup.js";

type Removable = Exclude<Sort, "room">;

/** Setups without some creatures, doors or keys: half of them first, then quarters, and so on down to one. */
export function* shrink(setup: Setup): Iterable<Smaller<Setup>> {
  for (const sort of ["creature", "door", "key"] as const) {
    const count = countOf(setup, sort);
    const needed = { creature: setup.player, door: setup.exit, key: NONE }[sort];
    for (let span = Math.ceil(count / 2); span > 0; span = span === 1 ? 0 : Math.ceil(span / 2)) {
      for (let first = 0; first < count; first += span) {
        if (first === needed && Math.min(span, count - first) === 1) continue;
        yield without(setup, (its, id) => its === sort && id >= first && id < first + span && id !== needed);
      }
    }
  }
}

/** A door takes its keys with it. A guard that loses its target guards the player. */
export function without(setup: Setup, isDropped: (sort: Removable, id: number) => boolean): Smaller<Setup> {
  const keep = (sort: Removable): number[] =>
    Array.from({ length: countOf(setup, sort) }, (_, id) => id).filter(
      (id) => !isDropped(sort, id) && !(sort === "key" && isDropped("door", setup.keyDoor[id])),
    );
  const kept = { door: keep("door"), key: keep("key"), creature: keep("creature") };
  const renumbering = (ids: number[]): Map<number, number> => new Map(ids.map((id, now) => [id, now]));
  const numbers = { door: renumbering(kept.door), key: renumbering(kept.key), creature: renumbering(kept.creature) };
  const pick = (sort: Removable, column: Int32Array): Int32Array => Int32Array.from(kept[sort], (id) => column[id]);
  const player = numbers.creature.get(setup.player) as number;
  const names = Object.entries(setup.names ?? {}).map(([sort, list]) => [
    sort,
    sort === "room" ? list : kept[sort as Removable].map((id) => list[id]),
  ]);
  const { routes: _, ...unrouted } = setup;
  return {
    setup: {
      ...unrouted,
      ...keptRoutes(kept.creature.map((creature) => routeOf(setup, creature))),
      doorFrom: pick("door", setup.doorFrom),
      doorTo: pick("door", setup.doorTo),
      doorUnlocked: pick("door", setup.doorUnlocked),
      keyRoom: pick("key", setup.keyRoom),
      keyDoor: pick("key", setup.keyDoor).map((door) => numbers.door.get(door) as number),
      creatureHome: pick("creature", setup.creatureHome),
      creatureKind: pick("creature", setup.creatureKind),
      creatureBehaviour: pick("creature", setup.creatureBehaviour),
      creatureTarget: pick("creature", setup.creatureTarget).map((target) =>
        target === NONE ? NONE : (numbers.creature.get(target) ?? player),
      ),
      player,
      exit: numbers.door.get(setup.exit) as number,
      names: Object.fromEntries(names),
    },
    creatures: kept.creature,
    intent(intent) {
      const verb = verbOf(intent);
      const thing = numbers[sortOf(verb)].get(thingOf(intent));
      return verb === WAIT || thing === undefined ? STAY : intentOf(verb, thing);
    },
  };
}
