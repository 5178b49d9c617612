import type { Compiling } from "../../core/format.js";
import type { Option } from "../../core/options.js";

/** The most rooms that a world may have, and likewise doors, keys and creatures. */
export const MAX_THINGS = 5_000_000;
/** The largest capacity or leadership: one that sets no limit. */
export const MAX_ALLOWANCE = 2_147_483_647;

/** The far side of an exit that leads to no room, and where those who have escaped are. */
export const OUTSIDE = -1;
/** In place of a creature, a key or a door: there is none. */
export const NONE = -1;

/** The kinds of creature, numbered as in the lab format. */
export const PLAYER = 0;
export const ESCAPEE = 1;
export const GUARD = 2;
/** By kind: its role, which is also its word in a scenario file. */
export const KINDS: readonly ["player", "escapee", "guard"] = ["player", "escapee", "guard"];
/** By kind: the option that names its behaviour. */
const BEHAVIOUR_OPTIONS = ["player", "escapees", "guards"];
/** The guards' behaviours that take no notice of a route. */
const ROUTELESS: readonly string[] = ["sentry", "patrol"];
const NO_ROUTE: readonly number[] = [];

export const DEFAULT_EARSHOT = 3;

export type Sort = "room" | "door" | "key" | "creature";

/** A world as a file gives it. Things are numbered from 0, and each array has an entry for each thing of its sort. */
export interface Layout {
  readonly rooms: number;
  /** Always a room. */
  readonly doorFrom: Int32Array;
  /** A room, or `OUTSIDE` for the exit. */
  readonly doorTo: Int32Array;
  /** At the start: 1 unlocked, 0 locked. */
  readonly doorUnlocked: Int32Array;
  /** Where it lies at the start. */
  readonly keyRoom: Int32Array;
  readonly keyDoor: Int32Array;
  readonly creatureHome: Int32Array;
  readonly creatureKind: Int32Array;
  /** `NONE` for all but guards. */
  readonly creatureTarget: Int32Array;
  readonly player: number;
  readonly capacity: number;
  readonly leadership: number;
  readonly exit: number;
  /** A sort has a list only if some of its things have names. The others have "" there. */
  readonly names?: { readonly [S in Sort]?: readonly string[] };
  readonly roomDescriptions?: readonly string[];
  readonly roomAt?: readonly (readonly [x: number, y: number] | null)[];
  /** What a player reads on winning. */
  readonly ending?: string;
  /** By creature: the stops of its route, if any. Absent when nobody has one. */
  readonly routes?: readonly (readonly number[])[];
}

/** How many of each thing a generated world has. `escapees` leaves out the player. */
export interface Recipe {
  readonly rooms: number;
  readonly keys: number;
  readonly guards: number;
  readonly escapees: number;
}

/** A layout with its options applied. */
export interface Setup extends Layout {
  /** The names of the behaviours in use. The first three are the defaults, by kind. */
  readonly behaviours: readonly string[];
  /** An index into `behaviours`. */
  readonly creatureBehaviour: Int32Array;
  readonly lives: number;
  readonly recall: "auto" | "world" | "room";
  readonly sight: number;
  readonly patience: number;
  /** Absent unless the scenario sets it. */
  readonly earshot?: number;
  /** Set in a scenario that is a new world for each seed, and not in the worlds made from it. */
  readonly recipe?: Recipe;
  /** By creature: its number in the file, by which `--set` knows it. Absent unless `--set` has taken some out. */
  readonly fileNumbers?: readonly number[];
}

export const OPTIONS: Readonly<Record<string, Option>> = {
  guards: {
    kind: "behaviour",
    role: "guard",
    default: "sentry",
    summary: "how guards behave; rounds for one with a route",
  },
  escapees: { kind: "behaviour", role: "escapee", default: "captive", summary: "how the other escapees behave" },
  player: { kind: "behaviour", role: "player", default: "planner", summary: "who plays when no human does" },
  lives: { kind: "integer", min: 1, max: 1_000_000_000, default: 5, summary: "the catch that loses the game" },
  capacity: { kind: "integer", min: 0, max: MAX_ALLOWANCE, summary: "how many keys the player can carry" },
  leadership: { kind: "integer", min: 0, max: MAX_ALLOWANCE, summary: "how many escapees the player can lead" },
  recall: {
    kind: "choice",
    choices: ["auto", "world", "room"],
    default: "auto",
    summary: "who goes home after a capture: everyone if the player is in it, always everyone, or only that room",
  },
  sight: { kind: "integer", min: 0, max: 1000, default: 2, summary: "how many doors away a hunter sees its target" },
  patience: { kind: "integer", min: 0, max: 1_000_000, default: 4, summary: "how many ticks a hunter searches" },
  // A declared default would join every scenario's options, by which stored runs are known.
  earshot: {
    kind: "integer",
    min: 0,
    max: 1000,
    summary: `through how many unlocked doors a shout is heard; ${DEFAULT_EARSHOT} unless set`,
  },
};

/** Applies the options. `ownBehaviour` gives the behaviour that a file names for one creature, if it does. */
export function setupOf(
  layout: Layout,
  context: Compiling,
  ownBehaviour?: (creature: number) => string | undefined,
): Setup {
  const { options } = context;
  const behaviours = BEHAVIOUR_OPTIONS.map((option) => String(options[option]));
  const creatureBehaviour = layout.creatureKind.map((kind, creature) => {
    const own = ownBehaviour?.(creature) ?? impliedBehaviour(layout, creature, behaviours[kind]);
    if (own === undefined) return kind;
    const path = ["creatures", creature, "behaviour"];
    if (context.wasSet(["options", BEHAVIOUR_OPTIONS[kind]]) && !context.wasSet(path)) return kind;
    const name = context.behaviour(KINDS[kind], own, path);
    if (!behaviours.includes(name)) behaviours.push(name);
    return behaviours.indexOf(name);
  });
  return {
    ...layout,
    capacity: Number(options.capacity ?? layout.capacity),
    leadership: Number(options.leadership ?? layout.leadership),
    behaviours,
    creatureBehaviour,
    lives: Number(options.lives),
    recall: options.recall as Setup["recall"],
    sight: Number(options.sight),
    patience: Number(options.patience),
    ...(options.earshot !== undefined && { earshot: Number(options.earshot) }),
  };
}

/** What its route makes of a guard that names no behaviour of its own, if that is not what its `option` says. */
export function impliedBehaviour(layout: Layout, creature: number, option: string): string | undefined {
  return routeOf(layout, creature).length > 0 && ROUTELESS.includes(option) ? "rounds" : undefined;
}

export function behaviourOf({ behaviours, creatureBehaviour }: Setup, creature: number): string {
  return behaviours[creatureBehaviour[creature]];
}

export function walksRoute(setup: Setup, creature: number): boolean {
  return routeOf(setup, creature).length > 0 && !ROUTELESS.includes(behaviourOf(setup, creature));
}

export function anyoneWalksRoute(setup: Setup): boolean {
  return setup.routes?.some((_, guard) => walksRoute(setup, guard)) ?? false;
}

export function routeOf({ routes }: Layout, creature: number): readonly number[] {
  return routes === undefined ? NO_ROUTE : routes[creature];
}

/** A layout's `routes`, to be spread into it. */
export function keptRoutes(routes: readonly (readonly number[])[]): Pick<Layout, "routes"> {
  return routes.some((stops) => stops.length > 0) ? { routes } : {};
}

export function countOf(layout: Layout, sort: Sort): number {
  if (sort === "room") return layout.rooms;
  return (sort === "door" ? layout.doorFrom : sort === "key" ? layout.keyRoom : layout.creatureKind).length;
}

/** A door's two rooms, or the one of an exit that leads outside. */
export function sidesOf({ doorFrom, doorTo }: Layout, door: number): number[] {
  return [doorFrom[door], doorTo[door]].filter((room) => room !== OUTSIDE);
}

/** Where a door leads from one of its rooms. This and `isDoorOf` avoid a branch that would be a coin toss. */
export function farSide({ doorFrom, doorTo }: Layout, door: number, room: number): number {
  return doorFrom[door] ^ doorTo[door] ^ room;
}

export function isDoorOf({ doorFrom, doorTo }: Layout, door: number, room: number): boolean {
  return door < doorFrom.length && (+(doorFrom[door] === room) | +(doorTo[door] === room)) === 1;
}
