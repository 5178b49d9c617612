import type { Action, Bounds, Link, Place, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { objection } from "../rules/allowed.js";
import { ABANDON, DROP, intentOf, LEAD, LOCK, PASS, PICKUP, sortOf, spell, UNLOCK } from "../rules/intents.js";
import { BEGAN_IN } from "../rules/knowledge.js";
import { CARRIED, type Position } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { ESCAPEE, GUARD, NONE, OUTSIDE } from "../setup.js";
import { called, label, MOST_LISTED, some } from "./names.js";

/** These bound a scene however crowded its rooms are. */
const MOST_LINKS_A_PLACE = 32;
const MOST_TOKENS_A_PLACE = 24;

/** By verb. */
const ACTION_LABELS = ["Wait", "Go through", "Pick up", "Drop", "Unlock", "Lock", "Lead", "Abandon"];

export function scene(world: World, viewer: Viewer, bounds: Bounds): Scene {
  return new Picture(world, viewer === "player").within(bounds);
}

/** One viewer's picture of a world. The player's is drawn from what it has been told. */
class Picture {
  private readonly position: Position;
  private readonly here: number;

  constructor(
    private readonly world: World,
    private readonly forPlayer: boolean,
  ) {
    this.position = forPlayer ? world.told.seen : world.now;
    this.here = this.position.room[world.setup.player];
  }

  within({ maxPlaces, around }: Bounds): Scene {
    const { setup, told } = this.world;
    const focus = this.here === OUTSIDE ? told.lately[BEGAN_IN] : this.here;
    const centre = around !== undefined && around >= 0 && around < setup.rooms && this.knows(around) ? around : focus;
    const nearest = this.roomsFrom(centre, this.forPlayer ? setup.rooms : maxPlaces);
    const total = this.forPlayer ? nearest.length : setup.rooms;
    const shown = new Set(nearest.slice(0, maxPlaces).sort((a, b) => a - b));
    const carried = this.position.keysAt(CARRIED).slice(0, MOST_LISTED);
    const wait = this.isPlaying ? [{ label: "Wait", command: "wait" }] : [];
    const ways = this.waysOut();
    return {
      shape: "graph",
      places: [...shown].map((room) => this.place(room, ways.get(room))),
      links: this.links(shown),
      tokens: [...this.creatures(shown), ...this.keys(shown)],
      legend: { friend: "escapee", foe: "guard", item: "key" },
      status: this.status(),
      actions: [...wait, ...carried.flatMap((key) => this.actions(key, DROP))],
      focus: shown.has(focus) ? focus : centre,
      ...(total > shown.size && { totalPlaces: total }),
    };
  }

  private get isPlaying(): boolean {
    return this.forPlayer && this.here !== OUTSIDE && this.position.caught < this.world.setup.lives;
  }

  private knows(room: number): boolean {
    return !this.forPlayer || this.world.told.visited[room] === 1;
  }

  /** The doors of a room that the viewer knows of, with where they lead. */
  private *doorsFrom(room: number): Iterable<[door: number, far: number]> {
    const { doorsStart, doors, beyond } = this.world.plan;
    if (this.knows(room)) for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) yield [doors[i], beyond[i]];
  }

  /** Nearest first. A spectator also gets rooms that no door joins to these, while there is space. */
  private roomsFrom(centre: number, most: number): number[] {
    const { setup } = this.world;
    const rooms = new Set([centre]);
    for (const room of rooms) {
      for (const [door, far] of this.doorsFrom(room)) {
        if (rooms.size >= most) return [...rooms];
        if (far !== OUTSIDE && (door !== setup.exit || this.knows(far))) rooms.add(far);
      }
    }
    for (let room = 0; !this.forPlayer && room < setup.rooms && rooms.size < most; room++) rooms.add(room);
    return [...rooms];
  }

  private actions(thing: number, ...verbs: number[]): Action[] {
    const { setup } = this.world;
    const allowed = (verb: number): boolean =>
      this.isPlaying && objection(setup, this.position, setup.player, intentOf(verb, thing)) === undefined;
    return verbs.filter(allowed).map((verb) => ({
      label: `${ACTION_LABELS[verb]} ${called(setup, sortOf(verb), thing)}`,
      command: spell(intentOf(verb, thing)),
    }));
  }

  /** By adjoining room: an open door to it. */
  private waysOut(): Map<number, number> {
    const ways = new Map<number, number>();
    if (!this.isPlaying) return ways;
    for (const [door, far] of this.doorsFrom(this.here)) {
      if (door !== this.world.setup.exit && far !== this.here && this.position.isUnlocked(door)) ways.set(far, door);
    }
    return ways;
  }

  private place(room: number, way: number | undefined): Place {
    const { setup, told } = this.world;
    const at = setup.roomAt?.[room];
    const heard = way !== undefined && told.hears(way, this.here, room);
    return {
      id: room,
      name: label(setup, "room", room),
      ...(at && { at }),
      ...(!this.knows(room) && { unexplored: true }),
      ...(heard && { notes: ["footsteps"] }),
      ...(way !== undefined && {
        actions: [{ label: `Go to ${called(setup, "room", room)}`, command: spell(intentOf(PASS, way)) }],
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
          ...withActions(this.actions(door, PASS, UNLOCK, LOCK)),
        });
      }
    }
    return [...links.values()];
  }

  private creatures(shown: Set<number>): Token[] {
    const { setup } = this.world;
    const crowd = new Map<number, number>();
    const tokens: Token[] = [];
    for (let creature = 0; creature < this.position.room.length; creature++) {
      const place = this.position.room[creature];
      if (!shown.has(place)) continue;
      crowd.set(place, (crowd.get(place) ?? 0) + 1);
      if (creature === setup.player || (crowd.get(place) as number) <= MOST_TOKENS_A_PLACE) {
        tokens.push(this.creature(creature, place));
      }
    }
    return tokens;
  }

  private creature(creature: number, place: number): Token {
    const { setup } = this.world;
    const common = { id: `creature ${creature}`, name: label(setup, "creature", creature), place, creature };
    if (creature === setup.player) return { ...common, kind: "player", glyph: "@" };
    const leader = this.position.leader[creature];
    const who = (other: number): string => called(setup, "creature", other);
    if (setup.creatureKind[creature] === GUARD) {
      const note = `${leader === NONE ? "guarding" : "shadowing"} ${who(setup.creatureTarget[creature])}`;
      return { ...common, kind: "foe", glyph: "G", note };
    }
    const isRemembered = this.forPlayer && place !== this.here;
    return {
      ...common,
      kind: "friend",
      glyph: "e",
      ...(leader !== NONE && { note: `following ${who(leader)}` }),
      ...(isRemembered && { note: "last known to be here" }),
      ...withActions(this.actions(creature, LEAD, ABANDON)),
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
          place,
          note,
          ...withActions(this.actions(key, PICKUP)),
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

function withActions(actions: Action[]): { actions?: Action[] } {
  return actions.length === 0 ? {} : { actions };
}
