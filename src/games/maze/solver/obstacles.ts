import { capitalised, counted } from "../../../core/words.js";
import type { World } from "../rules/world.js";
import { NONE, OUTSIDE, walksRoute } from "../setup.js";
import { called, some } from "../words/names.js";
import type { Territory } from "./reach.js";

const MOST_CAUSES = 5;

/**
 * Why the exit lies outside a territory, in a designer's terms. It starts from the exit, names what closes off that
 * part of the maze, and goes on to the parts that hold the missing keys. `followers` is the most that can be led.
 */
export function explain(world: World, territory: Territory, followers: number): string {
  return new Obstacles(world, territory, followers).explanation();
}

class Obstacles {
  private readonly causes = new Set<string>();
  /** By room outside the territory: the first room looked at among those that doors join it to. */
  private readonly part: Int32Array;
  private readonly doorsToExplain: number[] = [];

  constructor(
    private readonly world: World,
    private readonly territory: Territory,
    private readonly followers: number,
  ) {
    this.part = new Int32Array(world.setup.rooms).fill(NONE);
  }

  explanation(): string {
    const { setup } = this.world;
    const sides = this.sidesOf(setup.exit);
    if (sides.some((room) => this.territory.rooms[room] === 1)) this.doorsToExplain.push(setup.exit);
    for (const room of sides) if (this.territory.rooms[room] === 0) this.partOf(room);
    if (this.doorsToExplain.length === 0) {
      return `No chain of doors leads to the exit, in ${called(setup, "room", sides[0])}.`;
    }
    let explained = 0;
    for (; explained < this.doorsToExplain.length && this.causes.size < MOST_CAUSES; explained++) {
      this.causes.add(this.causeAt(this.doorsToExplain[explained]));
    }
    const left = this.doorsToExplain.length - explained;
    const rest = left > 0 ? `; and the way is barred at ${counted(left, "more door")}` : "";
    return `${capitalised([...this.causes].join("; "))}${rest}.`;
  }

  private sidesOf(door: number): number[] {
    const { doorFrom, doorTo } = this.world.setup;
    return [doorFrom[door], doorTo[door]].filter((room) => room !== OUTSIDE);
  }

  /** The first time that a part is asked for, the doors into it are noted as in need of an explanation. */
  private partOf(first: number): number {
    const { part, territory } = this;
    const { setup, plan } = this.world;
    if (part[first] !== NONE) return part[first];
    part[first] = first;
    const rooms = [first];
    for (const room of rooms) {
      for (let i = plan.doorsStart[room]; i < plan.doorsStart[room + 1]; i++) {
        const far = plan.beyond[i];
        if (plan.doors[i] === setup.exit || part[far] !== NONE) continue;
        if (territory.rooms[far] === 1) this.doorsToExplain.push(plan.doors[i]);
        else {
          part[far] = first;
          rooms.push(far);
        }
      }
    }
    return first;
  }

  private causeAt(door: number): string {
    const { setup, now } = this.world;
    const far = this.sidesOf(door).find((room) => this.territory.rooms[room] === 0);
    if (this.territory.doors[door] === 1 && far !== undefined) return this.guardsOf(far);
    const it = `${called(setup, "door", door)}${door === setup.exit ? " (the exit)" : ""}`;
    const keys: number[] = [];
    for (const [key, fits] of setup.keyDoor.entries()) if (fits === door) keys.push(key);
    if (keys.length === 0) return `${it} is locked and has no key`;
    if (setup.capacity === 0) return `${it} is locked, and with a capacity of 0 no key can be picked up`;
    const named = some(keys, (key) => called(setup, "key", key));
    const places = keys.map((key) => now.keyPlace[key]);
    if (places.some((place) => this.territory.rooms[place] !== 0)) {
      return `${it} is locked, and ${named} cannot be brought to it past the guards`;
    }
    const [lie, open] = keys.length === 1 ? ["lies", "it opens"] : ["lie", "they open"];
    const parts = places.map((room) => this.partOf(room));
    if (far !== undefined && parts.every((part) => part === this.part[far])) {
      return `${named} ${lie} behind ${it}, which ${open}`;
    }
    const rooms = some([...new Set(places)], (room) => called(setup, "room", room));
    return `${it} is locked, and ${named} ${lie} out of reach in ${rooms}`;
  }

  private guardsOf(room: number): string {
    const { setup, now, routes } = this.world;
    const { followers } = this;
    const guards = now.guardsIn[room];
    const inmates = now.escapeesIn[room];
    const where = called(setup, "room", room);
    const isPatrolled = routes.guards.some((guard) => now.room[guard] === room && walksRoute(setup, guard));
    if (guards === 0 || isPatrolled) return `every try at getting into ${where} ends in a capture`;
    const held = `${counted(guards, "guard holds", "guards hold")} ${where}`;
    if (guards - inmates <= followers) {
      return `${held}, and no party that gets that far outnumbers the guards there and those who follow it in`;
    }
    const beside = inmates === 0 ? "" : `, with ${counted(inmates, "escapee")} inside,`;
    return `${held}${beside} and ${followers === 0 ? "no escapee" : `at most ${counted(followers, "escapee")}`} can be led there`;
  }
}
