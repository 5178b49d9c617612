import type { Budget, Stepper } from "../../../core/analysis.js";
import { legal } from "../rules/allowed.js";
import { ABANDON, DROP, LEAD, LOCK, PASS, PICKUP, thingOf, UNLOCK, verbOf, WAIT } from "../rules/intents.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { NONE } from "../setup.js";
import { Estimate, FAR } from "./estimate.js";
import { patrolledDoors } from "./patrolled.js";
import { PositionTable } from "./position-table.js";
import { hasGuards, type Reach, standsStill, type Territory } from "./reach.js";

/** What a tick costs beside the words of its position, in the units of `Budget.allows`. */
export const TICK_WORK = 100;

type Result =
  | { readonly kind: "won"; readonly moves: readonly number[] }
  /** No win is shorter than `shorterThan`. Without that limit, `territory` is just where the player can get. */
  | { readonly kind: "exhausted"; readonly territory: Territory }
  | { readonly kind: "gave up" };

interface Aim {
  readonly shorterThan?: number;
  /** How much the estimate counts for. At 1, the default, the first win found is a shortest one. */
  readonly greed?: number;
}

/** A* over the real rules, in a world where nothing is left to chance. The run is left as it was. */
export function search(run: Stepper<World>, reach: Reach, budget: Budget, aim: Aim = {}): Result {
  const saved = run.save();
  const result = explore(run, saved, reach, budget, aim);
  run.restore(saved);
  return result;
}

function explore(run: Stepper<World>, saved: Int32Array, reach: Reach, budget: Budget, aim: Aim): Result {
  const { shorterThan = FAR, greed = 1 } = aim;
  const { world } = run;
  const { setup, now } = world;
  const guarded = hasGuards(setup);
  const estimate = new Estimate(world, reach);
  const patrolled = patrolledDoors(world);
  const table = new PositionTable(run, reach.locks, patrolled, budget.bytes);
  const verbs = [PASS, UNLOCK, ...(guarded ? [LEAD, ABANDON] : []), ...(standsStill(setup) ? [] : [WAIT])];
  const rooms = new Uint8Array(setup.rooms);
  const doors = new Uint8Array(reach.doors.length).map((_, door) => Number(now.isUnlocked(door)));
  /** Entries by rank. Within a rank the newest goes first, being the furthest on. */
  const queue: (number[] | undefined)[] = [];
  let rank = FAR * greed;
  const enter = (parent: number, move: number): void => {
    const entry = table.add(parent, move);
    if (entry === NONE) return;
    rooms[now.room[setup.player]] = 1;
    if (verbOf(move) === UNLOCK) doors[thingOf(move)] = 1;
    const opened = estimate.unlockedNow() | (parent === NONE ? 0 : table.opened(parent));
    table.setOpened(entry, opened);
    const left = estimate.commandsLeft(opened);
    if (table.depth(entry) + left >= shorterThan) return;
    const own = table.depth(entry) + greed * left;
    queue[own] ??= [];
    queue[own].push(entry);
    rank = Math.min(rank, own);
  };

  for (enter(NONE, 0); rank < queue.length; ) {
    const entry = queue[rank]?.pop();
    if (entry === undefined) rank++;
    if (entry === undefined || table.isOutdone(entry)) continue;
    table.load(entry);
    for (const move of movesWorthTrying(world, verbs, patrolled)) {
      if (table.isFull || !budget.allows(TICK_WORK + 4 * table.width)) return { kind: "gave up" };
      table.load(entry);
      run.step(move);
      if (run.outcome === "won") return { kind: "won", moves: [...table.movesTo(entry), move] };
      if (run.outcome === null) enter(entry, move);
      else if (budget.allows(saved.length / 8)) run.restore(saved);
      else return { kind: "gave up" };
    }
  }
  return { kind: "exhausted", territory: { rooms, doors } };
}

/**
 * The legal commands, less those that a shortest win can do without. `verbs` are always worth trying. Locking only takes
 * moves away, unless the door is `patrolled`. A spent key need be dropped only to make room. But a key that is still
 * wanted may be best left anywhere, to be fetched later, unless all such keys fit in the hands at once.
 */
function movesWorthTrying(world: World, verbs: readonly number[], patrolled: Uint8Array): number[] {
  const { setup, now } = world;
  const isWanted = (key: number): boolean => patrolled[setup.keyDoor[key]] === 1 || !now.isUnlocked(setup.keyDoor[key]);
  let wanted = 0;
  for (let key = 0; key < now.keyPlace.length; key++) if (isWanted(key)) wanted++;
  const needsRoom = now.carried >= setup.capacity && now.keysAt(now.room[setup.player]).some(isWanted);
  const litter = needsRoom ? now.keysAt(CARRIED).find((key) => !isWanted(key)) : undefined;
  return legal(world, setup.player).filter((move) => {
    const verb = verbOf(move);
    const thing = thingOf(move);
    if (verb === PICKUP) return isWanted(thing);
    if (verb === DROP) return isWanted(thing) ? wanted > setup.capacity : thing === litter;
    return verb === LOCK ? patrolled[thing] === 1 : verbs.includes(verb);
  });
}
