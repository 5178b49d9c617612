import type { Commands } from "./commands.js";
import type { GameEvent } from "./events.js";
import type { Json, Telling } from "./telling.js";

/** How a game is typed and told at one seat. The viewer "player" is that seat's creature. */
export interface SeatWords<World = unknown, Event = GameEvent> {
  readonly commands: Commands<World>;
  readonly telling: Telling<World, Event>;
}

/** How creatures other than the usual player are played from outside. `defineGame` supplies all that is left out. */
export interface Seating<Setup = unknown, World = unknown, Event = GameEvent> {
  /** What `--as` and `--seat` call a creature, or undefined if it cannot be played. The default is its name. */
  name?(setup: Setup, creature: number): string | undefined;
  /** How a finished run ended for a creature: "won" if it has won. The default is the run's own outcome. */
  outcomeFor?(world: World, creature: number, outcome: string): string;
  /** What a seat has learnt by the end of a step, from what it knew before. It must not change `before`. */
  remember?(world: World, creature: number, before: Json | undefined, events: readonly Event[]): Json;
  /** The default is made from the creature's `view` and its legal commands. `memory` is from `remember`. */
  words?(creature: number, memory: Json | undefined): SeatWords<World, Event>;
  /** The events may tell the player more than its `view` does, so they wait for the end when it has opponents. */
  readonly hidesEvents?: boolean;
}
