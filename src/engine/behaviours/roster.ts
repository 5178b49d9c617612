import type { Behaviour } from "../../core/behaviour.js";
import type { Cast, Game } from "../../core/game.js";
import { maySetTimers } from "./states.js";
import { alphabetical, spokenIn, takes, wordsOf } from "./words.js";

/** The part of a `Run` that says who is there. */
export interface CastInWorld {
  readonly game: Game;
  readonly cast: Cast;
  readonly roster: Roster;
  exists(creature: number): boolean;
}

/** Who has which behaviour in a cast, and what those behaviours need of a run's columns. */
export class Roster {
  /** In order of first appearance. */
  readonly names: string[] = [];
  /** By creature: an index into `names`. */
  readonly indexOf: Uint16Array;
  /** The words that each creature has a place for in its inbox, in alphabetical order. */
  readonly words: readonly string[];
  /** The most words of memory that a behaviour from outside has to itself. */
  readonly ownWords: number;
  /** Whether a creature must note when it was last asked, to be given the timers and messages that came due since. */
  readonly countsTicks: boolean;

  constructor(game: Game, cast: Cast) {
    const { names } = this;
    this.indexOf = new Uint16Array(cast.size);
    for (let creature = 0; creature < cast.size; creature++) {
      const name = cast.behaviour(creature);
      const index = names.indexOf(name);
      this.indexOf[creature] = index < 0 ? names.push(name) - 1 : index;
    }
    // A recording may name a behaviour that has not been loaded.
    const present = game.roles.flatMap((role) => role.behaviours).filter(({ name }) => names.includes(name));
    const heardBy = ({ machine }: Behaviour<unknown>): string[] =>
      spokenIn(game).filter((word) => takes(machine, word));
    this.words = alphabetical([...(game.messages ?? []), ...present.flatMap(wordsOf), ...present.flatMap(heardBy)]);
    this.ownWords = Math.max(0, ...present.map(({ ownWords = 0 }) => ownWords));
    this.countsTicks = this.words.length > 0 || present.some(({ machine }) => maySetTimers(machine));
  }
}
