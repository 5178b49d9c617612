import type { GameEvent } from "./events.js";
import type { KnownMessage } from "./messages.js";
import type { Bounds, Scene } from "./scene.js";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** The player is addressed as "you" and learns only what the rules allow. A spectator is told everything. */
export type Viewer = "player" | "spectator";

/** Something to be put into words: the start of a run, one tick, or an edit. */
export interface Passage<Event> {
  readonly kind: "start" | "tick" | "edit";
  readonly viewer: Viewer;
  readonly tick: number;
  /** Those that the viewer witnessed. */
  readonly events: readonly Event[];
  /** One of the game's outcomes, or "timeout", once the run is over. The engine itself words a timeout. */
  readonly outcome: string | null;
  /** A tick of real-time play in which the player gave no command: say only what is news, or nothing. */
  readonly idle: boolean;
}

/** How a world is shown. Each function reads the world as it stands after the events, and changes nothing. */
export interface Telling<World, Event = GameEvent> {
  /** What a creature of any role may know: for the player, the `view` of a JSON line. */
  view(world: World, creature: number): Json;
  /** The whole truth: the `state` of a JSON line. */
  state(world: World): Json;
  /** What the player learns of an event of the last tick, if anything. Leave it out in a game with no secrets. */
  witness?(world: World, event: Event): Event | undefined;
  /** Lines of prose: what happened and, for the player, what is here now. Bounded, however big the world. */
  narrate(world: World, passage: Passage<Event>): string;
  /** A line about a message, for its `hearer` or, if that is `NOBODY`, for a spectator. Undefined gives a plain one. */
  message?(world: World, message: KnownMessage, hearer: number): string | undefined;
  /** The scene as text, such as a board. It follows the prose for those who do not draw the scene themselves. */
  picture?(world: World, passage: Passage<Event>): string;
  scene(world: World, viewer: Viewer, bounds: Bounds): Scene;
}
