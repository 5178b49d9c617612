import { STAY } from "../../../core/behaviour.js";
import type { Diary } from "../rules/diary.js";
import { intentOf, PASS } from "../rules/intents.js";
import { NONE } from "../setup.js";
import { Forecast, HORIZON } from "./forecast.js";
import type { Survey } from "./survey.js";

/** It plans moves among this many nearest rooms. */
const MOST_ROOMS = 40;
/** Reaching a goal is worth as much as coming this many doors nearer. */
const GOAL_DOORS = 8;
/** Once at a goal, each further tick's danger counts for this much of the last's, since there is time to plan again. */
const FADING = 0.9;
/** Footsteps may be of several guards: each one more is this likely. */
const ONE_MORE = 0.1;
/** Once caught, it is as wary as if it were this, since each guard that it outnumbers may start to shadow the party. */
const ONE_MORE_WHEN_WARY = 0.4;
/** One who waits hears a guard coming, so a danger below `SLIGHT` counts for only this much of itself. */
const [SLIGHT, WHEN_WAITING] = [0.05, 0.1];
/** The chance of a guard, at any tick, behind the doors of an unvisited room. */
const UNMAPPED = 0.05;
/** Beside walking on, how likely a guard is to pause or turn back, and the least weight of a room that it may enter. */
const [PAUSING, TURNING_BACK, UNFORESEEN] = [0.3, 0.1, 0.002];
/** No forecast is taken for more certain than this. */
const MOST_SURE = 0.95;
/** The cost of what it never does. */
const FORBIDDEN = 1e9;

/** What is to be done in a room. */
export interface Goal {
  /** A place in the survey's flood. */
  readonly at: number;
  /** Whether the work there takes a tick, as turning a key does. */
  readonly takesTick: boolean;
}

interface Way {
  readonly door: number;
  readonly to: number;
}

/** Chooses moves through rooms and ticks together, weighing the danger that it forecasts against delay. */
export class Timing {
  /** Whether the last plan was to do the work of a goal now. */
  isWorking = false;
  /** By room, for those that it has planned among lately. */
  private forecasts = new Map<number, Forecast>();
  /** The rest are by place in the flood. */
  private ways: Way[][] = [];
  private danger: Float64Array[] = [];
  /** Costs at one tick and at the next, by turns. */
  private readonly free = [new Float64Array(MOST_ROOMS), new Float64Array(MOST_ROOMS)];
  private readonly onward = [new Float64Array(MOST_ROOMS), new Float64Array(MOST_ROOMS)];
  private readonly before = new Float64Array(MOST_ROOMS);

  constructor(
    private readonly view: Survey,
    private readonly diary: Diary,
  ) {}

  /** The first move of the best plan. `haste` is the danger that it would run to be one door nearer for one tick. */
  plan(goals: readonly Goal[], haste: number): number {
    this.mapWays();
    const distance = this.distancesTo(goals);
    const size = Math.min(this.ways.length, MOST_ROOMS);
    this.forecast(size);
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
      for (const { at, takesTick } of goals) {
        if (at < size)
          onward[at] = Math.min(onward[at], takesTick ? this.cost(at, at, ahead) + freeNext[at] : free[at]);
      }
    }
    const canWork = goals.some(({ at }) => at === 0);
    const after = goals.length === 0 ? free : onward;
    let least = this.cost(0, 0, 0) + (canWork ? free[0] : after[0]);
    let move = STAY;
    for (const { door, to } of this.ways[0]) {
      const cost = to < size ? this.cost(0, to, 0) + after[to] : FORBIDDEN;
      if (cost < least) [least, move] = [cost, intentOf(PASS, door)];
    }
    this.isWorking = canWork && move === STAY;
    return move;
  }

  /** Of meeting a guard in the room, or in the doorway. */
  private cost(from: number, to: number, ahead: number): number {
    const { danger } = this;
    const there = danger[to][ahead + 1];
    if (from === to) return ahead > 0 && there < SLIGHT ? WHEN_WAITING * there : there;
    return there + Math.min(danger[to][ahead], danger[from][ahead + 1]);
  }

  /** An unvisited room is known only by the doors that lead into it. */
  private mapWays(): void {
    const { view } = this;
    const { flood, told } = view;
    const ways: Way[][] = Array.from({ length: flood.size }, () => []);
    for (let at = 0; at < flood.size; at++) {
      const room = flood.rooms[at];
      for (let nth = 0; nth < view.doorCount(room); nth++) {
        const [door, far] = [view.door(room, nth), view.beyond(room, nth)];
        if (door === view.exit || far === room || !told.seen.isUnlocked(door) || !flood.has(far)) continue;
        ways[at].push({ door, to: flood.placeOf(far) });
        if (told.visited[far] === 0) ways[flood.placeOf(far)].push({ door, to: at });
      }
    }
    this.ways = ways;
  }

  private distancesTo(goals: readonly Goal[]): Int32Array {
    const distance = new Int32Array(this.ways.length).fill(NONE);
    const queue = goals.map(({ at }) => at);
    for (const at of queue) distance[at] = 0;
    for (const at of queue) {
      for (const { to } of this.ways[at]) {
        if (distance[to] !== NONE) continue;
        distance[to] = distance[at] + 1;
        queue.push(to);
      }
    }
    return distance;
  }

  /** Sets `danger`: by place and ticks from now, the odds of being caught there. */
  private forecast(size: number): void {
    const { view, diary } = this;
    const { flood, told } = view;
    const earlier = this.forecasts;
    this.forecasts = new Map();
    const chances = Array.from({ length: size }, (_, at) => {
      const room = flood.rooms[at];
      const forecast = earlier.get(room) ?? new Forecast();
      this.forecasts.set(room, forecast);
      return forecast.chances(diary, room);
    });
    for (const at of [0, ...this.ways[0].map(({ to }) => to)]) {
      if (at < size) chances[at][0] = Number(told.guardsReported[flood.rooms[at]] > 0);
    }
    for (let ahead = 0; ahead < HORIZON; ahead++) this.carry(chances, ahead);
    for (const [at, chance] of chances.entries()) {
      const room = flood.rooms[at];
      const enough = this.chanceOfEnough(at, room);
      const wasCaught = diary.wasCaught(room, told.strength);
      for (let ahead = 0; ahead <= HORIZON; ahead++) {
        const caught = Math.min(MOST_SURE, chance[ahead] * enough);
        const isRepeat = ahead > 0 && wasCaught && diary.wasCaught(room, told.strength, diary.time + ahead);
        chance[ahead] = isRepeat ? FORBIDDEN : caught / (1 - caught);
      }
    }
    this.danger = chances;
  }

  /**
   * A guard walks a door a tick. So none can come while the player hears nothing, and one that is in a room
   * at some tick is in or beside it at the next. Where the forecasts do not say which, it most likely walks on.
   */
  private carry(chances: Float64Array[], ahead: number): void {
    const { ways, before } = this;
    const { told, flood } = this.view;
    const size = chances.length;
    const next = ahead + 1;
    const pull = (to: number): number =>
      (before[to] + UNFORESEEN) * (ahead === 0 ? 1 : 1 - (1 - TURNING_BACK) * Math.min(1, chances[to][ahead - 1]));
    for (let at = 0; at < size; at++) before[at] = chances[at][next];
    for (let at = 0; at < size; at++) {
      const isMapped = told.visited[flood.rooms[at]] === 1;
      const beyond = isMapped ? 0 : UNMAPPED;
      const here = chances[at];
      let around = here[ahead];
      let lost = Math.min(1, here[ahead]) - before[at] - beyond;
      for (const { to } of ways[at]) {
        // A room at the edge of the plan may have guards from anywhere, and they may go anywhere.
        around += to < size ? chances[to][ahead] : 1;
        lost -= to < size ? before[to] : 1;
      }
      if (at === 0 && ahead === 0) here[next] = Math.min(here[next], around);
      if (lost <= 0) continue;
      const total = ways[at].reduce((sum, { to }) => sum + pull(to), PAUSING * before[at] + beyond + Number.EPSILON);
      here[next] = Math.max(here[next], before[at] * (1 + (lost * PAUSING) / total));
      for (const { to } of ways[at])
        chances[to][next] = Math.max(chances[to][next], before[to] + (lost * pull(to)) / total);
    }
  }

  /** That the guards in a room, when there are any, are enough to catch the party. */
  private chanceOfEnough(at: number, room: number): number {
    const { seen, strength, guardsReported } = this.view.told;
    if (this.diary.wasCaught(room, strength)) return 1;
    const friends = seen.escapeesIn[room] - (at === 0 ? 1 + seen.led : 0);
    const oneMore = seen.caught === 0 ? ONE_MORE : ONE_MORE_WHEN_WARY;
    let chance = 1;
    for (let guards = Math.max(1, guardsReported[room]); guards < strength + friends && chance > 0; guards++)
      chance *= oneMore;
    return chance;
  }
}
