import { STAY } from "../../../../core/behaviour.js";
import type { Diary } from "../../rules/diary.js";
import { intentOf, PASS } from "../../rules/intents.js";
import type { Survey } from "../survey.js";
import { FORBIDDEN, weighDanger } from "./danger.js";
import { Forecast, HORIZON } from "./forecast.js";

/** It plans moves among this many nearest rooms. */
const MOST_ROOMS = 40;
/** Reaching a goal is worth as much as coming this many doors nearer. */
const GOAL_DOORS = 8;
/** Once at a goal, each further tick's danger counts for this much of the last's, since there is time to plan again. */
const FADING = 0.9;
/** One who waits hears a guard coming, so a danger below `SLIGHT` counts for only this much of itself. */
const [SLIGHT, WHEN_WAITING] = [0.05, 0.1];

/** What is to be done in a room. */
export interface Goal {
  /** A place in the survey's flood. */
  readonly at: number;
  /** Whether the work there takes a tick, as turning a key does. */
  readonly takesTick: boolean;
  /** Whether the gain outlasts a catch, as a key in hand does and a follower does not. */
  readonly lasts: boolean;
}

/** Danger is in odds, since each catch on the way means trying again. Once a gain is safe, it costs one life at most. */
function costAfter({ lasts }: Goal, odds: number): number {
  return lasts && odds < FORBIDDEN ? odds / (1 + odds) : odds;
}

/** Chooses moves through rooms and ticks together, weighing the danger that it forecasts against delay. */
export class Timing {
  /** Whether the last plan was to do the work of a goal now. */
  isWorking = false;
  private readonly forecast: Forecast;
  /** The rest are by place in the flood. */
  private ways: Way[][] = [];
  private readonly danger = Array.from({ length: MOST_ROOMS }, () => new Float64Array(HORIZON + 1));
  /** Costs at one tick and at the next, by turns. */
  private readonly free = [new Float64Array(MOST_ROOMS), new Float64Array(MOST_ROOMS)];
  private readonly onward = [new Float64Array(MOST_ROOMS), new Float64Array(MOST_ROOMS)];

  constructor(
    private readonly view: Survey,
    private readonly diary: Diary,
  ) {
    this.forecast = new Forecast(view, diary);
  }

  /** The first move of the best plan. `haste` is the danger that it would run to be one door nearer for one tick. */
  plan(goals: readonly Goal[], haste: number): number {
    this.ways = waysIn(this.view);
    const distance = this.view.distancesTo(goals.map(({ at }) => at));
    const size = Math.min(this.ways.length, MOST_ROOMS);
    const tracks = this.forecast.guards();
    for (let at = 0; at < size; at++)
      weighDanger(this.view, this.diary, tracks, this.view.flood.rooms[at], this.danger[at]);
    // From the horizon back to now: the least cost of staying free, and of reaching a goal as well.
    let free = this.free[HORIZON & 1].fill(0);
    let onward = this.onward[HORIZON & 1].fill(0);
    for (let ahead = HORIZON - 1; ahead > 0; ahead--) {
      const freeNext = free;
      const onwardNext = onward;
      free = this.free[ahead & 1];
      onward = this.onward[ahead & 1];
      for (let at = 0; at < size; at++) {
        const ways = this.ways[at];
        const waiting = this.cost(at, at, ahead);
        let leastFree = waiting + freeNext[at];
        let leastOnward = waiting + onwardNext[at];
        for (let nth = 0; nth < ways.length; nth++) {
          const { to } = ways[nth];
          if (to >= size) continue;
          const cost = this.cost(at, to, ahead);
          leastFree = Math.min(leastFree, cost + freeNext[to]);
          leastOnward = Math.min(leastOnward, cost + onwardNext[to]);
        }
        free[at] = FADING * leastFree;
        onward[at] = haste * (distance[at] + GOAL_DOORS) + leastOnward;
      }
      for (const goal of goals) {
        const { at } = goal;
        if (at >= size) continue;
        const danger = goal.takesTick ? this.cost(at, at, ahead) + freeNext[at] : free[at];
        onward[at] = Math.min(onward[at], costAfter(goal, danger));
      }
    }
    const work = goals.find(({ at }) => at === 0);
    const after = goals.length === 0 ? free : onward;
    const waiting = this.cost(0, 0, 0);
    let least = work ? costAfter(work, waiting + free[0]) : waiting + after[0];
    let move = STAY;
    for (const { door, to } of this.ways[0]) {
      const cost = to < size ? this.cost(0, to, 0) + after[to] : FORBIDDEN;
      if (cost < least) [least, move] = [cost, intentOf(PASS, door)];
    }
    this.isWorking = work !== undefined && move === STAY;
    return move;
  }

  /** Of meeting a guard in the room, or in the doorway. */
  private cost(from: number, to: number, ahead: number): number {
    const { danger } = this;
    const there = danger[to][ahead + 1];
    if (from === to) return ahead > 0 && there < SLIGHT ? WHEN_WAITING * there : there;
    return there + Math.min(danger[to][ahead], danger[from][ahead + 1]);
  }
}

interface Way {
  readonly door: number;
  readonly to: number;
}

/** By place in the survey's flood: the open doors to other places. An unvisited room is known only by those into it. */
function waysIn(view: Survey): Way[][] {
  const { flood, told } = view;
  const ways: Way[][] = Array.from({ length: flood.size }, () => []);
  for (let at = 0; at < flood.size; at++) {
    for (const [door, far] of view.openWays(flood.rooms[at])) {
      if (!flood.has(far)) continue;
      ways[at].push({ door, to: flood.placeOf(far) });
      if (told.visited[far] === 0) ways[flood.placeOf(far)].push({ door, to: at });
    }
  }
  return ways;
}
