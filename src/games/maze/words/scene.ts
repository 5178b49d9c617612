import type { Bounds, Landmark, Link, Place, Route, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { squaresToShow } from "../../../core/viewport.js";
import { Flood, type Passable } from "../flood.js";
import type { MazeEvent } from "../rules/events.js";
import { ABANDON, DROP, LEAD, LOCK, PASS, PICKUP, UNLOCK } from "../rules/intents.js";
import { BEGAN_IN } from "../rules/knowledge.js";
import { CARRIED, type Position } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { ESCAPEE, GUARD, NONE, OUTSIDE, routeOf, walksRoute } from "../setup.js";
import { FIGURES } from "./figures.js";
import { guardGlyph } from "./glyphs.js";
import { latticeWidth, positionOf } from "./lattice.js";
import { moments } from "./moments.js";
import { called, label, MOST_LISTED, some } from "./names.js";
import { Offers } from "./offers.js";
import { plights } from "./plights.js";

/** These bound a scene however crowded its rooms are. */
const MOST_LINKS_A_PLACE = 32;
const MOST_TOKENS_A_PLACE = 24;
const MOST_FOUND = 200;

export function scene(world: World, viewer: Viewer, bounds: Bounds): Scene {
  return new Picture(world, viewer === "player").within(bounds);
}

/** One viewer's picture of a world. The player's is drawn from what it has been told. */
class Picture {
  private readonly position: Position;
  private readonly here: number;
  private readonly offers: Offers;

  constructor(
    private readonly world: World,
    private readonly forPlayer: boolean,
  ) {
    this.position = forPlayer ? world.told.seen : world.now;
    this.here = this.position.room[world.setup.player];
    this.offers = new Offers(world, forPlayer);
  }

  within({ maxPlaces, around, events, search, scattered }: Bounds): Scene {
    const { setup, told } = this.world;
    const focus = this.here === OUTSIDE ? told.lately[BEGAN_IN] : this.here;
    const centre = around !== undefined && around >= 0 && around < setup.rooms && this.knows(around) ? around : focus;
    const nearest = this.forPlayer
      ? this.roomsFrom(centre, setup.rooms)
      : this.roomsToShow(centre, maxPlaces, scattered);
    const total = this.forPlayer ? nearest.length : setup.rooms;
    const shown = new Set(nearest.slice(0, maxPlaces).sort((a, b) => a - b));
    const carried = this.position.keysAt(CARRIED).slice(0, MOST_LISTED);
    const ways = this.waysOut();
    return {
      shape: "graph",
      look: "stone",
      figures: FIGURES,
      places: [...shown].map((room) => this.place(room, ways.get(room))),
      links: this.links(shown),
      tokens: [...this.creatures(shown, (events ?? []) as MazeEvent[]), ...this.keys(shown)],
      legend: { friend: "escapee", foe: "guard", item: "key" },
      status: this.status(),
      actions: [...this.offers.waiting(), ...carried.flatMap((key) => this.offers.allowed(key, DROP))],
      ...(this.forPlayer ? { controls: this.offers.controls() } : { routes: this.routes(shown) }),
      ...(events && { moments: moments(setup, events as MazeEvent[], this.forPlayer) }),
      ...(search !== undefined && { found: this.search(search, this.forPlayer ? new Set(nearest) : undefined) }),
      focus: shown.has(focus) ? focus : centre,
      ...(total > shown.size && { totalPlaces: total }),
    };
  }

  private knows(room: number): boolean {
    return !this.forPlayer || this.world.told.visited[room] === 1;
  }

  /** The doors of a room that the viewer knows of, with where they lead. */
  private *doorsFrom(room: number): Iterable<[door: number, far: number]> {
    const { doorsStart, doors, beyond } = this.world.plan;
    if (this.knows(room)) for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) yield [doors[i], beyond[i]];
  }

  /** For a spectator. */
  private roomsToShow(centre: number, most: number, scattered = false): number[] {
    const { setup } = this.world;
    const width = latticeWidth(setup);
    if (width === 0 || setup.rooms <= most) return this.roomsFrom(centre, most);
    return squaresToShow(setup.rooms, width, centre, { maxPlaces: most, scattered });
  }

  /** Nearest first. A spectator also gets rooms that no door joins to these, while there is space. */
  private roomsFrom(centre: number, most: number): number[] {
    const { setup, plan } = this.world;
    const flood = new Flood(setup.rooms).begin(centre);
    const isShown: Passable = (door, far, room) =>
      flood.size < most && this.knows(room) && (door !== setup.exit || this.knows(far));
    flood.spread(plan, isShown, () => flood.size >= most);
    for (let room = 0; !this.forPlayer && room < setup.rooms && flood.size < most; room++) flood.add(room);
    return flood.reached();
  }

  private routes(shown: ReadonlySet<number>): Route[] {
    const { setup, routes } = this.world;
    return routes.guards
      .filter((guard) => walksRoute(setup, guard) && routeOf(setup, guard).some((stop) => shown.has(stop)))
      .map((creature) => ({
        creature,
        name: label(setup, "creature", creature),
        glyph: guardGlyph(setup, creature),
        stops: routeOf(setup, creature),
      }));
  }

  /** The exit and the creatures and, for a text, keys and rooms too. `known` holds the rooms that a player has heard of. */
  private search(text: string, known: ReadonlySet<number> | undefined): Landmark[] {
    const { setup } = this.world;
    const { room, keyPlace } = this.position;
    const found: Landmark[] = [];
    const offer = (name: () => string, kind: Landmark["kind"], place: number, creature?: number): void => {
      if (place < 0 || known?.has(place) === false || !name().toLowerCase().includes(text)) return;
      found.push({ name: name(), kind, place, at: positionOf(setup, place), creature });
    };
    const each = (count: number, visit: (id: number) => void): void => {
      for (let id = 0; id < count && found.length < MOST_FOUND; id++) visit(id);
    };
    const byExit = [setup.doorFrom[setup.exit], setup.doorTo[setup.exit]].find((side) => side >= 0 && this.knows(side));
    offer(() => "the exit", "exit", byExit ?? NONE);
    each(room.length, (id) => offer(() => label(setup, "creature", id), this.kindOf(id), room[id], id));
    if (text === "") return found;
    each(keyPlace.length, (id) => offer(() => label(setup, "key", id), "item", keyPlace[id]));
    each(setup.rooms, (id) => offer(() => label(setup, "room", id), "place", id));
    return found.sort((a, b) => a.name.length - b.name.length);
  }

  private kindOf(creature: number): Token["kind"] {
    const { player, creatureKind } = this.world.setup;
    return creature === player ? "player" : creatureKind[creature] === GUARD ? "foe" : "friend";
  }

  /** By adjoining room: a door to it, and an open one if there is any. */
  private waysOut(): Map<number, number> {
    const ways = new Map<number, number>();
    if (!this.offers.isPlaying) return ways;
    for (const [door, far] of this.doorsFrom(this.here)) {
      if (door !== this.world.setup.exit && far !== this.here && (this.position.isUnlocked(door) || !ways.has(far)))
        ways.set(far, door);
    }
    return ways;
  }

  private place(room: number, door: number | undefined): Place {
    const { setup, told } = this.world;
    const at = positionOf(setup, room);
    const way = door !== undefined && this.position.isUnlocked(door) ? door : undefined;
    const heard = way !== undefined && told.hears(way, this.here, room);
    return {
      id: room,
      name: label(setup, "room", room),
      ...(at && { at }),
      ...(!this.knows(room) && { unexplored: true }),
      ...(heard && { notes: ["footsteps"], signs: ["footsteps"] }),
      ...(way !== undefined && { actions: [this.offers.goThrough(way)] }),
      ...(door !== way && {
        attempt: this.offers.allowed(door as number, UNLOCK)[0] ?? this.offers.goThrough(door as number),
      }),
    };
  }

  private links(shown: Set<number>): Link[] {
    const { setup } = this.world;
    const links = new Map<number, Link>();
    for (const room of shown) {
      const most = links.size + MOST_LINKS_A_PLACE;
      for (const [door, far] of this.doorsFrom(room)) {
        const exit = door === setup.exit;
        if (links.has(door) || (!exit && (!shown.has(far) || links.size >= most))) continue;
        const [from, to] = shown.has(far) ? [setup.doorFrom[door], setup.doorTo[door]] : [room, null];
        links.set(door, {
          id: door,
          name: label(setup, "door", door),
          from,
          to,
          ...(!this.position.isUnlocked(door) && { locked: true }),
          ...(exit && { exit }),
          ...this.offers.at(door, room === this.here || far === this.here, PASS, UNLOCK, LOCK),
        });
      }
    }
    return [...links.values()];
  }

  private creatures(shown: Set<number>, events: readonly MazeEvent[]): Token[] {
    const { setup } = this.world;
    const plightOf = plights(setup, this.position, events);
    const crowd = new Map<number, number>();
    const tokens: Token[] = [];
    for (let creature = 0; creature < this.position.room.length; creature++) {
      const place = this.position.room[creature];
      if (!shown.has(place)) continue;
      crowd.set(place, (crowd.get(place) ?? 0) + 1);
      if (creature === setup.player || (crowd.get(place) as number) <= MOST_TOKENS_A_PLACE) {
        const plight = plightOf(creature);
        tokens.push({ ...this.creature(creature, place), ...(plight !== undefined && { plight }) });
      }
    }
    return tokens;
  }

  private creature(creature: number, place: number): Token {
    const { setup } = this.world;
    const name = label(setup, "creature", creature);
    const common = { id: `creature ${creature}`, name, kind: this.kindOf(creature), place, creature };
    if (creature === setup.player)
      return { ...common, glyph: "@", figure: "prisoner", ...(this.position.carried > 0 && { holds: "key" }) };
    const leader = this.position.leader[creature];
    const who = (other: number): string => called(setup, "creature", other);
    if (setup.creatureKind[creature] === GUARD) {
      const note = `${leader === NONE ? "guarding" : "shadowing"} ${who(setup.creatureTarget[creature])}`;
      return { ...common, glyph: guardGlyph(setup, creature) ?? "G", figure: "guard", note };
    }
    const isRemembered = this.forPlayer && place !== this.here;
    return {
      ...common,
      glyph: "e",
      figure: "prisoner",
      ...(leader !== NONE && { note: `following ${who(leader)}` }),
      ...(isRemembered && { note: "last known to be here", pose: "remembered" }),
      ...this.offers.at(creature, place === this.here, LEAD, ABANDON),
    };
  }

  private keys(shown: Set<number>): Token[] {
    const { setup } = this.world;
    const tokens: Token[] = [];
    for (const place of shown) {
      let key = this.position.firstKey(place);
      for (let count = 0; key !== NONE && count < MOST_TOKENS_A_PLACE; key = this.position.nextKey(key), count++) {
        const note = `opens ${called(setup, "door", setup.keyDoor[key])}`;
        const name = label(setup, "key", key);
        tokens.push({
          id: `key ${key}`,
          name,
          kind: "item",
          glyph: "k",
          figure: "key",
          place,
          note,
          ...this.offers.at(key, place === this.here, PICKUP),
        });
      }
    }
    return tokens;
  }

  private status(): string[] {
    const { setup } = this.world;
    const { position } = this;
    const led: number[] = [];
    for (let creature = 0; led.length < position.led && creature < position.leader.length; creature++) {
      if (position.leader[creature] !== NONE && setup.creatureKind[creature] === ESCAPEE) led.push(creature);
    }
    const keys = some(position.keysAt(CARRIED), (key) => label(setup, "key", key));
    return [
      `Lives: ${setup.lives - position.caught} of ${setup.lives}`,
      `Keys: ${keys || "none"}`,
      `Leading: ${some(led, (creature) => label(setup, "creature", creature)) || "nobody"}`,
    ];
  }
}
