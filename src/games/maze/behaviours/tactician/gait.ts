import { type Diary, PAGES } from "../../rules/diary.js";
import { NONE } from "../../setup.js";
import type { Notebook } from "../notebook.js";

/** A place is a page of the diary, or else this: none of its rooms. */
export const AWAY: number = PAGES;
export const PLACES: number = PAGES + 1;

/** What a guard may do at a tick, beside walking on into a known room, which has a weight of 1. */
const [TURNING_BACK, WALKING_OFF, PAUSING, PAUSING_AGAIN] = [0.3, 0.5, 0.03, 0.3];
/** One that has walked off the map comes straight back with this chance, and otherwise goes further. */
const STRAIGHT_BACK = 0.3;
/** The weights of losing track of a guard, as when a capture sends it home, on the map and off it; and of finding it. */
const [VANISHING, STRAYING, APPEARING] = [0.016, 0.1, 0.08];

/** How a guard with an unknown route walks, as a Markov chain. A state is a place, and where the guard came from. */
export interface Gait {
  /** By state. */
  readonly place: Int32Array;
  /** The steps from state `s` are those from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: Int32Array;
  readonly to: Int32Array;
  readonly chance: Float64Array;
}

type Transition = [state: number, weight: number];

/** The lowest place in a set. */
export function firstOf(set: number): number {
  return 31 - Math.clz32(set & -set);
}

export function placesIn(set: number): number[] {
  const places: number[] = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) places.push(firstOf(rest));
  return places;
}

/** By page: the set of places that the player knows, or fears, to be one open door away. */
export function neighbours(view: Notebook, diary: Diary): number[] {
  const beside: number[] = [];
  for (let page = 0; page < PAGES && diary.roomOf(page) !== NONE; page++) {
    beside.push(view.told.visited[diary.roomOf(page)] === 0 ? 1 << AWAY : 0);
  }
  for (const page of beside.keys()) {
    for (const [, far] of view.openWays(diary.roomOf(page))) {
      const other = diary.pageOf(far);
      beside[page] |= 1 << (other === NONE ? AWAY : other);
      if (other !== NONE) beside[other] |= 1 << page;
    }
  }
  return beside;
}

export function gaitAmong(beside: readonly number[]): Gait {
  const place: number[] = [];
  const steps: Transition[][] = [];
  const states = new Map<number, number>();
  /** A guard that paused came from where it is. One that is `depth` doors off the map left it at `at`. */
  const state = (at: number, from: number, depth = 0): number => {
    const key = (depth * PLACES + at) * PLACES + from;
    if (!states.has(key)) states.set(key, place.push(depth === 0 ? at : AWAY) - 1);
    return states.get(key) as number;
  };
  const lost = state(AWAY, AWAY);
  steps[lost] = [[lost, 1]];
  for (const [at, set] of beside.entries()) {
    const near = placesIn(set);
    if (near.includes(AWAY)) {
      const [out, further] = [state(at, at, 1), state(at, at, 2)];
      steps[out] = [
        [state(at, AWAY), STRAIGHT_BACK],
        [further, 1 - STRAIGHT_BACK],
      ];
      steps[further] = [
        [out, 1],
        [lost, STRAYING],
      ];
    }
    steps[lost].push([state(at, at), APPEARING / beside.length]);
    for (const from of [at, ...near]) {
      const onward = near.map(
        (to): Transition => [
          to === AWAY ? state(at, at, 1) : state(to, at),
          to === from ? TURNING_BACK : to === AWAY ? WALKING_OFF : 1,
        ],
      );
      steps[state(at, from)] = [...onward, [state(at, at), from === at ? PAUSING_AGAIN : PAUSING], [lost, VANISHING]];
    }
  }
  return packed(place, steps);
}

function packed(place: readonly number[], steps: readonly Transition[][]): Gait {
  const [starts, to, chance]: number[][] = [[0], [], []];
  for (const choices of steps) {
    const total = choices.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [next, weight] of choices) {
      to.push(next);
      chance.push(weight / total);
    }
    starts.push(to.length);
  }
  return {
    place: new Int32Array(place),
    starts: new Int32Array(starts),
    to: new Int32Array(to),
    chance: new Float64Array(chance),
  };
}
