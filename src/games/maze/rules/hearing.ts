import type { Hearing } from "../../../core/messages.js";
import { Flood } from "../flood.js";
import { DEFAULT_EARSHOT, NONE, OUTSIDE } from "../setup.js";
import type { World } from "./world.js";

/** The word that guards shout. */
export const ALARM = "alarm";

/** Working space for following a sound through one world. It is made when somebody first speaks there. */
class Acoustics {
  private readonly flood: Flood;
  /** Who was in each room when they were last listed: by room the first creature, and by creature the next. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  constructor(private readonly world: World) {
    this.flood = new Flood(world.setup.rooms);
    this.first = new Int32Array(world.setup.rooms).fill(NONE);
    this.next = new Int32Array(world.now.room.length);
  }

  /** The rooms within earshot of one. */
  spreadFrom(source: number): Flood {
    const { flood } = this;
    const { setup, plan, now } = this.world;
    const { earshot = DEFAULT_EARSHOT } = setup;
    const isFurthest = (room: number): boolean => flood.distanceTo(room) === earshot;
    flood.begin(source).spread(plan, (door) => now.isUnlocked(door), isFurthest);
    return flood;
  }

  /** The lists are made again only when one is found to be out of date, so all the shouts of a tick share that cost. */
  occupantsOf(room: number): number[] {
    const { now } = this.world;
    const listed = this.listedIn(room);
    if (listed.length === now.headsIn(room) && listed.every((creature) => now.room[creature] === room)) return listed;
    this.listEveryone();
    return this.listedIn(room);
  }

  private listedIn(room: number): number[] {
    const creatures: number[] = [];
    for (let creature = this.first[room]; creature !== NONE; creature = this.next[creature]) creatures.push(creature);
    return creatures;
  }

  private listEveryone(): void {
    const { first, next } = this;
    const { room } = this.world.now;
    first.fill(NONE);
    for (let creature = room.length - 1; creature >= 0; creature--) {
      if (room[creature] === OUTSIDE) continue;
      next[creature] = first[room[creature]];
      first[room[creature]] = creature;
    }
  }
}

const made = new WeakMap<World, Acoustics>();

function acousticsOf(world: World): Acoustics {
  const acoustics = made.get(world) ?? new Acoustics(world);
  made.set(world, acoustics);
  return acoustics;
}

/** Sound carries through `earshot` unlocked doors, and comes into a room by a shortest way. */
export const hearing: Hearing<World> = {
  placeOf: ({ now }, creature) => now.room[creature],
  hearers(world, sender) {
    const acoustics = acousticsOf(world);
    const rooms = acoustics.spreadFrom(world.now.room[sender]).reached();
    return rooms.flatMap((room) => acoustics.occupantsOf(room));
  },
  through(world, hearer, place) {
    const flood = acousticsOf(world).spreadFrom(place);
    const room = world.now.room[hearer];
    return flood.has(room) ? flood.lastDoorTo(room) : NONE;
  },
};
