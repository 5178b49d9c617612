import { anyoneWalksRoute, countOf, type Setup } from "../setup.js";
import { Diary } from "./diary.js";
import { Position } from "./position.js";

/** The words of `Knowledge.lately`. */
export const BEGAN_IN = 0;
export const CAME_TO = 1;
export const SHADOWS = 2;
export const ROOMS_SEEN = 3;
export const RESCUED = 4;

/** The `told` columns: all that the player has seen and heard. */
export class Knowledge {
  /**
   * Things as they were last seen. That is the truth for the player's room, and for every lock and key that it has seen,
   * since nobody else handles those. Here a guard is in a room only while the player is with it.
   */
  readonly seen: Position;
  /** By room: 1 once the player has had a look at it. */
  readonly visited: Int32Array;
  /** By room: how many guards were there at the last news of it, leaving out followers. Footsteps mean at least one. */
  readonly guardsReported: Int32Array;
  /** By creature: where it was first seen, which is the best guess at its home. */
  readonly metIn: Int32Array;
  /**
   * Where the player began the last tick, where its own step took it, how many guards trail its party, how many rooms
   * it has visited, and how many escapees it has led out.
   */
  readonly lately: Int32Array;
  /** Kept only for a player whose behaviour reads it. */
  readonly diary: Diary | undefined;
  /** Whether any guard has a route, which the opening says. */
  readonly guardsKeepTime: boolean;

  constructor(setup: Setup, column: (name: string, length: number) => Int32Array, keepsDiary: boolean) {
    this.seen = new Position(setup, column, column);
    this.visited = column("visited", setup.rooms);
    this.guardsReported = column("guardsReported", setup.rooms);
    this.metIn = column("metIn", countOf(setup, "creature"));
    this.lately = column("lately", 5);
    this.diary = keepsDiary ? new Diary(column) : undefined;
    this.guardsKeepTime = anyoneWalksRoute(setup);
  }

  /** The party less the guards that trail it. It takes this many more guards to catch it. */
  get strength(): number {
    return 1 + this.seen.led - this.lately[SHADOWS];
  }

  /** Whether there are footsteps behind a door of the player's room, `here`, that leads to `far`. */
  hears(door: number, here: number, far: number): boolean {
    if (far < 0 || !this.seen.isUnlocked(door)) return false;
    return (far === here ? this.seen.guardsIn[here] : this.guardsReported[far]) > 0;
  }
}
