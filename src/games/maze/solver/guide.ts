import type { Budget } from "../../../core/analysis.js";
import { Flood, type Passable } from "../flood.js";
import { carriedKeyFor } from "../rules/allowed.js";
import { DROP, intentOf, LEAD, PASS, PICKUP, UNLOCK } from "../rules/intents.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { ESCAPEE, isDoorOf, NONE } from "../setup.js";
import { hasGuards } from "./reach.js";

/** Which rooms with guards a route may enter: none, those that the party should outnumber, or any. */
type Daring = "none" | "outnumbered" | "any";

/** A door to go to, and the key to fetch first, or `NONE`. */
interface Job {
  readonly door: number;
  readonly key: number;
}

/** What looking at one room costs, in the units of `Budget.allows`. */
const ROOM_WORK = 20;

/**
 * Suggests errands, nearest first: leave, bring a key to its door, or gather a follower. It only suggests, and whoever
 * plays an errand finds out whether the rules agree. Each looks no further than it must, so huge worlds stay cheap.
 */
export class Guide {
  /** The last look. */
  private readonly flood: Flood;
  /** By room of that look: how many guards the party has in tow there. */
  private readonly shadows: Int32Array;
  private readonly guarded: boolean;

  /** `promising` are the locked doors to try before any others. */
  constructor(
    private readonly world: World,
    private readonly promising: ReadonlySet<number>,
    private readonly budget: Budget,
  ) {
    const { setup } = world;
    this.flood = new Flood(setup.rooms);
    this.shadows = new Int32Array(setup.rooms);
    this.guarded = hasGuards(setup);
  }

  /** The commands of one errand. Each is to be played before the next is asked for. */
  *errand(): Generator<number> {
    for (const anyLock of [false, true]) {
      for (const daring of ["none", "outnumbered"] as const) {
        if (yield* this.work(daring, anyLock)) return;
        if (!anyLock && (yield* this.recruit(daring))) return;
      }
    }
    yield* this.work("any", true);
  }

  private *work(daring: Daring, anyLock: boolean): Generator<number, boolean> {
    const { setup, now } = this.world;
    const job = this.nearestJob(daring, anyLock);
    if (job === undefined) return false;
    const { door, key } = job;
    if (key !== NONE) {
      yield* this.walkTo(now.keyPlace[key]);
      if (now.carried >= setup.capacity) {
        const held = now.keysAt(CARRIED);
        yield intentOf(DROP, held.find((one) => now.isUnlocked(setup.keyDoor[one])) ?? held[0]);
      }
      yield intentOf(PICKUP, key);
    }
    const room = this.look(daring, (here) => isDoorOf(setup, door, here));
    if (room === NONE) return true;
    yield* this.walkTo(room);
    yield intentOf(now.isUnlocked(door) ? PASS : UNLOCK, door);
    return true;
  }

  private *recruit(daring: Daring): Generator<number, boolean> {
    const { setup, now } = this.world;
    if (!this.guarded || now.led >= setup.leadership) return false;
    const start = now.room[setup.player];
    const room = this.look(daring, (here) => now.escapeesIn[here] > (here === start ? 1 + now.led : 0));
    if (room === NONE) return false;
    const recruit = now.room.findIndex(
      (at, creature) => at === room && setup.creatureKind[creature] === ESCAPEE && now.leader[creature] === NONE,
    );
    yield* this.walkTo(room);
    yield intentOf(LEAD, recruit);
    return true;
  }

  /** The open exit, or the first lock of which both the door and a key come into view. */
  private nearestJob(daring: Daring, anyLock: boolean): Job | undefined {
    const { setup, plan, now } = this.world;
    const keysSeen = new Map<number, number>();
    const doorsSeen = new Set<number>();
    let job: Job | undefined;
    this.look(daring, (room) => {
      for (let key = now.firstKey(room); key !== NONE && setup.capacity > 0; key = now.nextKey(key)) {
        const door = setup.keyDoor[key];
        if (doorsSeen.has(door)) job ??= { door, key };
        else if (!keysSeen.has(door)) keysSeen.set(door, key);
      }
      for (let i = plan.doorsStart[room]; i < plan.doorsStart[room + 1]; i++) {
        const door = plan.doors[i];
        if (now.isUnlocked(door)) {
          if (door === setup.exit) job = { door, key: NONE };
        } else if (anyLock || this.promising.has(door)) {
          const key = carriedKeyFor(setup, now, door) === NONE ? keysSeen.get(door) : NONE;
          if (key === undefined) doorsSeen.add(door);
          else job ??= { door, key };
        }
      }
      return job !== undefined;
    });
    return job;
  }

  /** The nearest room that is a goal, by a route through as few guarded rooms as can be, or `NONE`. */
  private look(daring: Daring, isGoal: (room: number) => boolean): number {
    const { flood, shadows } = this;
    const { setup, plan, now } = this.world;
    const start = now.room[setup.player];
    const { following, drawnIn } = this.guardsAfterParty();
    /** Rooms with guards, which wait until there is no other to go on to. */
    const guarded = new Map<number, [door: number, parent: number]>();
    const isPassable: Passable = (door, far, room) => {
      if (door === setup.exit || flood.has(far) || guarded.has(far) || !now.isUnlocked(door)) return false;
      const guards = now.guardsIn[far];
      const isRisky = shadows[room] + guards > now.led + now.escapeesIn[far];
      if (daring !== "any" && (isRisky || (daring === "none" && guards > 0))) return false;
      shadows[far] = shadows[room] + (guards > 0 ? (drawnIn.get(far) ?? 0) : 0);
      if (guards > 0) guarded.set(far, [door, flood.placeOf(room)]);
      return guards === 0;
    };
    shadows[start] = following;
    flood.begin(start);
    while (flood.tried < flood.size) {
      const room = flood.rooms[flood.tried];
      if (isGoal(room)) return room;
      if (!this.budget.allows(ROOM_WORK)) return NONE;
      flood.step(plan, isPassable);
      if (flood.tried < flood.size) continue;
      for (const [far, [door, parent]] of guarded) flood.add(far, door, parent);
      guarded.clear();
    }
    return NONE;
  }

  /** Of the guards whose target is in the party: how many follow it, and by room how many may start to. */
  private guardsAfterParty(): { following: number; drawnIn: Map<number, number> } {
    const { setup, now } = this.world;
    const drawnIn = new Map<number, number>();
    let following = 0;
    for (let guard = 0; guard < now.room.length; guard++) {
      const target = setup.creatureTarget[guard];
      if (target === NONE || (target !== setup.player && now.leader[target] !== setup.player)) continue;
      if (now.leader[guard] === NONE) drawnIn.set(now.room[guard], (drawnIn.get(now.room[guard]) ?? 0) + 1);
      else following++;
    }
    return { following, drawnIn };
  }

  /** Along the route of the last look. */
  private walkTo(goal: number): number[] {
    return this.flood.wayTo(goal).map((door) => intentOf(PASS, door));
  }
}
