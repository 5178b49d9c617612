import type { Analysis } from "./analysis.js";
import type { Authoring } from "./authoring.js";
import type { Role } from "./behaviour.js";
import type { Columns } from "./columns.js";
import type { Commands } from "./commands.js";
import type { Course } from "./course.js";
import type { Discipline, MovePlaces, MoveWords } from "./discipline.js";
import type { EventKinds, GameEvent, Tally } from "./events.js";
import type { Format } from "./format.js";
import type { Learning } from "./learning.js";
import type { Hearing } from "./messages.js";
import type { Option, Options } from "./options.js";
import type { Seating } from "./seating.js";
import type { Telling } from "./telling.js";
import type { Tick } from "./tick.js";

export type { Tick };

/** From `resolve`: the tick is over and the run goes on. */
export const NEXT_TICK = -1;
/** From `resolve`: the tick needs more answers. Those for whom `isAsked` is true now will give them. */
export const NEXT_ROUND = -2;

/**
 * All that the engine knows of a game.
 *
 * A `Setup` is a checked scenario as plain data (JSON values and `Int32Array`s), which is sent to threads and stored in
 * recordings. A `World` is one thread's handle on a run: the setup and the columns, and nothing else that changes.
 */
export interface Game<Setup = unknown, World = unknown, Event = GameEvent> {
  readonly name: string;
  readonly summary: string;
  readonly options: Readonly<Record<string, Option>>;
  readonly format: Format<Setup>;
  readonly events: EventKinds;
  readonly roles: readonly Role<World, unknown>[];
  readonly invariants: readonly Invariant<World>[];
  readonly commands: Commands<World>;
  readonly telling: Telling<World, Event>;
  readonly seats?: Seating<Setup, World, Event>;
  /** Set by Warren, when a user's file has a part in the game. */
  readonly maths?: Maths;

  cast(setup: Setup): Cast;
  open(setup: Setup, columns: Columns): World;
  /** Puts the pieces in place. */
  start(world: World, tick: Tick): void;
  /** Whether a creature decides in this round. A human who is not asked when a tick begins has left the game. */
  isAsked(world: World, creature: number): boolean;
  /**
   * Checks and applies the round's intents, of which any integer may be one. Returns `NEXT_TICK`, `NEXT_ROUND`, or an
   * index into the cast's `outcomes`.
   */
  resolve(world: World, tick: Tick): number;
  /**
   * The part of `resolve` that judges each intent by itself, for the creatures `from` up to `to`. It only reads the
   * world, so workers can do it for their own creatures, and `resolve` then finds the verdicts in `tick.vetted`.
   */
  vet?(world: World, intents: Int32Array, verdicts: Int32Array, from: number, to: number): void;

  /** The words that the rules or the roles' tactics send or listen for. */
  readonly messages?: readonly string[];
  /** Without it, those on a grid or a network hear their own square and its neighbours, and any other hears everyone. */
  readonly hearing?: Hearing<World>;
  /** Named numbers that can be read from the world at any tick. They are no part of the digest. */
  readonly metrics?: Readonly<Record<string, Metric<World>>>;
  /** Named facts about each creature, for `--agents` and the inspector. They are no part of the digest either. */
  readonly values?: Readonly<Record<string, CreatureValue<World>>>;
  tallies?(setup: Setup): readonly Tally[];
  /** The single changes whose effects `stress --ablate` measures. */
  ablations?(setup: Setup): Iterable<Ablation>;
  /** A behaviour that suits this scenario better than the one that its player has. It is shown beside win rates. */
  suggestPlayer?(setup: Setup): Suggestion | undefined;
  /** What an earlier Warren may have made of the same file, by which its stored runs are known again. */
  formerly?(scenario: Scenario): FormerScenario | undefined;
  /** For a scenario that is a new world for each seed: that seed's world. Undefined for any other. */
  vary?(setup: Setup, seed: number): Setup | undefined;
  /** Loaded only when it is needed. */
  analysis?(): Promise<Analysis<Setup, World>>;
  /** For `generate` and `convert`. Loaded only when it is needed. */
  authoring?(): Promise<Authoring<Setup>>;
  /** For `cases` and `grade`. Loaded only when it is needed. */
  course?(): Promise<Course<World>>;
  /** For `warren env`. Loaded only when it is needed. */
  learning?(): Promise<Learning<Setup, World>>;
  /** Slightly smaller setups, most promising first, to which a run that breaks an invariant may be shrunk. */
  shrink?(setup: Setup): Iterable<Smaller<Setup>>;
  /** The steps of `resolve`, for a game whose creatures' threads may apply their own moves under `--locking`. */
  readonly moves?: MoveRules<World>;
  /** Locking disciplines besides the built-in ones. */
  readonly disciplines?: readonly Discipline[];
}

/** Who is in a scenario, and how it can end. Creatures are numbered from 0. */
export interface Cast {
  readonly size: number;
  /** The creature that a human steers. A world that only runs by itself has none. */
  readonly player?: number;
  /** The game's own outcomes. The engine adds "timeout" and "quit". */
  readonly outcomes: readonly string[];
  /** For creatures that are born and die: how many of each kind may be alive. They are numbered kind by kind. */
  readonly kinds?: Readonly<Record<string, { readonly capacity: number; readonly behaviour?: string }>>;
  /** How many words each creature can `remember`. */
  readonly memoryWords?: number;
  /** In play and watch, each creature gets a thread of its own unless `--workers` says otherwise. */
  readonly ownThreads?: boolean;
  /** The rules read `Tick.arrival`, so each creature must have its own thread, and only a recording repeats a run. */
  readonly byArrival?: boolean;
  /** By creature: its intents for the first ticks, which take the place of what its behaviour chooses. */
  readonly firstMoves?: readonly (readonly number[])[];
  name(creature: number): string;
  behaviour(creature: number): string;
}

/** A value for an option that is worth a try. */
export interface Suggestion {
  readonly option: string;
  readonly value: string;
  /** A whole sentence. */
  readonly reason: string;
}

/** A change to one thing in a scenario. */
export interface Ablation {
  /** What is changed, as `--set` names it: "creatures.Cole". */
  readonly thing: string;
  /** The change, as `--set` takes it: "creatures.Cole=none". */
  readonly setting: string;
  /** For people: "without Cole". */
  readonly label: string;
  /** Where the thing is on the map: the creature, or the id of the scene's link. */
  readonly creature?: number;
  readonly link?: number;
}

/** It is written as a method, so that a game with its own kind of world is still a `Game`. */
export type Metric<World> = { read(world: World): number }["read"];

/** Undefined for a creature that has no such value. */
export type CreatureValue<World> = {
  read(world: World, creature: number): number | string | boolean | undefined;
}["read"];

export interface Invariant<World> {
  /** What must hold between ticks: "each key is in one place". */
  readonly name: string;
  /** What is wrong, or undefined when it holds. */
  check(world: World): string | undefined;
}

/** A setup with something taken out, and how the intents of a run on the larger one carry over. */
export interface Smaller<Setup> {
  readonly setup: Setup;
  /** For each creature of the smaller setup, its number in the larger. */
  readonly creatures: readonly number[];
  /** Renumbers whatever an intent names. Without it, intents carry over as they are. */
  intent?(intent: number): number;
}

/** An outcome, by index or by name. `NEXT_TICK`, or nothing, lets the run go on. */
// biome-ignore lint/suspicious/noConfusingVoidType: a step that never ends the run has no `return`
export type StepResult = number | string | undefined | void;

/** A round as check-then-act: `check` and `apply` for each creature in turn, and then `finish`. */
export interface MoveRules<World> {
  /** Reads the world and returns what the move will do, as an integer; negative if the move is dropped. */
  check(world: World, creature: number, intent: number): number;
  /** Writes what `check` found, without looking again. */
  apply(world: World, creature: number, intent: number, finding: number, tick: Tick): StepResult;
  /** Emits what `resolve` does for a dropped move, and writes nothing. It is called where threads take turns. */
  drop?(world: World, creature: number, intent: number, finding: number, tick: Tick): void;
  /** The rest of the tick. */
  finish(world: World, tick: Tick): StepResult;
  /** For disciplines that lock places. It should name all that two moves can share. */
  places?(world: World, creature: number, intent: number): MovePlaces;
  readonly words?: MoveWords<World>;
}

/** A checked scenario: plain data, from which any thread can open the same world. */
export interface Scenario {
  readonly game: string;
  readonly name: string;
  readonly description: string;
  readonly options: Options;
  /** By option: the name of each data file that was read, without its folder. Its rows are in the setup. */
  readonly files?: Readonly<Record<string, string>>;
  readonly setup: unknown;
  /** Where a win leads: a built-in scenario, or a file relative to this one's. It is no part of any run. */
  readonly next?: string;
}

/** A scenario as an earlier Warren compiled it, and the option's value that gives the same runs today. */
export interface FormerScenario {
  readonly scenario: Scenario;
  readonly option: string;
  readonly value: string;
}

/**
 * How users' code computes with real numbers. "portable" gives the same bits everywhere. "native" leaves `**`, `Math` and
 * the bits of NaN to the JavaScript engine, and is for runs that were stored that way.
 */
export type Maths = "portable" | "native";
