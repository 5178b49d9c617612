import { createMachine } from "xstate";
import { type Self, STAY } from "../../../../core/behaviour.js";
import type { Diary } from "../../rules/diary.js";
import { PASS, thingOf, verbOf } from "../../rules/intents.js";
import { ROOMS_SEEN } from "../../rules/knowledge.js";
import {
  PLANNER_EVENTS,
  PLANNER_PERCEPTS,
  PLANNER_STATES,
  type PlayerBehaviour,
  perceive as perceiveAsPlanner,
} from "../planner.js";
import type { Survey } from "../survey.js";
import { type Goal, Timing } from "./timing.js";

const PERCEPTS = [...PLANNER_PERCEPTS, "workHere", "gapOpen", "gapAwaited"];
const [WORK_HERE, GAP_OPEN, GAP_AWAITED] = [0, 1, 2].map((nth) => PLANNER_PERCEPTS.length + nth);
const ALLY_KNOWN = PERCEPTS.indexOf("allyKnown");

/** Memory, after the planner's: for how many ticks nothing has been gained, and what had been gained when that began. */
const [TICKS_IDLE, GAINS] = [2, 3];
/** By the number of catches: the danger that it runs, at first, to be one door nearer for one tick. */
const FIRST_HASTE = [0.001, 0.0003, 0.0002, 0.0001];
/** That doubles with each so many idle ticks. */
const DOUBLING_TICKS = 20;
/** Each life begins with listening: haste grows from nothing over so many ticks. */
const LISTENING_TICKS = 20;
/** After so many idle ticks it will try a room whose guards never leave. */
const DESPERATE_TICKS = 100;

/** What the senses worked out, for the tactic that follows. */
interface Thoughts {
  readonly timing: Timing;
  intent: number;
}

const thoughts = new WeakMap<Survey, Thoughts>();

/** It uses no powers, whose last digits differ between JavaScript engines. */
function hasteAfter(caught: number, idle: number, age: number): number {
  const doublings = Math.min(20, Math.floor(idle / DOUBLING_TICKS));
  const growth = (1 << doublings) * (1 + (idle % DOUBLING_TICKS) / DOUBLING_TICKS);
  const start = Math.min(1, (age + 1) / LISTENING_TICKS);
  return Math.min(1, FIRST_HASTE[Math.min(caught, FIRST_HASTE.length - 1)] * growth) * (start * start);
}

/**
 * Leads an escapee here, unless a guard would come along and so cancel it out. Once desperate it does so even then,
 * or that room would draw it back for ever.
 */
function recruitHere(view: Survey, isDesperate: boolean): number {
  const lead = view.toRecruit(false);
  return lead !== STAY && !isDesperate && view.told.seen.leader.includes(thingOf(lead)) ? STAY : lead;
}

/** All the rooms where the planner would have something to do. With `swap`, a key in hand may make room for another. */
function goalsIn(view: Survey, swap: boolean, lead: number): Goal[] {
  const { flood, told, exit } = view;
  const { seen } = told;
  const mayTakeKey = view.toKey(swap) !== STAY;
  const mayLeave = view.toExit() !== STAY;
  const goals: Goal[] = [];
  for (let at = 0; at < flood.size; at++) {
    const room = flood.rooms[at];
    const hasRecruit = seen.led < view.leadership && seen.escapeesIn[room] > 0 && told.guardsReported[room] === 0;
    const mayLead = at === 0 ? lead !== STAY : hasRecruit && !mayLeave;
    let work = !mayLeave && mayTakeKey && view.wantedKeyAt(at, swap) >= 0;
    for (let nth = 0; nth < view.doorCount(room); nth++) {
      const door = view.door(room, nth);
      work ||= mayLeave ? door === exit : !seen.isUnlocked(door) && view.hasKeyFor(door);
    }
    if (work || mayLead || (!mayLeave && told.visited[room] === 0))
      goals.push({ at, takesTick: work || mayLead, lasts: !mayLead });
  }
  return goals;
}

/** The command for the goal in the player's own room. */
function workHere(view: Survey, swap: boolean, lead: number): number {
  const jobs = [view.toExit(), lead, view.toFrontier(), view.toKey(swap)];
  return jobs.find((job) => job !== STAY && verbOf(job) !== PASS) ?? jobs[0];
}

/** Guards who roam at random have no timing to learn. But having been caught, it gathers a party before it tries again. */
function perceiveUntimed(view: Survey, self: Self): number {
  const percept = perceiveAsPlanner(view, self);
  view.look(self, "careful");
  return view.told.seen.caught > 0 && view.toRecruit(true) !== STAY ? ALLY_KNOWN : percept;
}

function perceive(view: Survey, self: Self): number {
  const { told } = view;
  const diary = told.diary as Diary;
  if (!told.guardsKeepTime) return perceiveUntimed(view, self);
  const own = thoughts.get(view) ?? { timing: new Timing(view, diary), intent: STAY };
  thoughts.set(view, own);
  const gains = told.lately[ROOMS_SEEN] + told.seen.caught;
  const idle = gains === self.recall(GAINS) ? self.recall(TICKS_IDLE) + 1 : 0;
  const isDesperate = idle > DESPERATE_TICKS;
  const lead = recruitHere(view, isDesperate);
  let swap = false;
  let goals: Goal[] = [];
  for (let tries = 0; goals.length === 0 && tries < (isDesperate ? 4 : 2); tries++) {
    view.look(self, tries < 2 ? "patient" : "reckless");
    view.spread();
    swap = tries % 2 === 1;
    goals = goalsIn(view, swap, lead);
  }
  const move = own.timing.plan(goals, hasteAfter(told.seen.caught, idle, diary.time));
  const isOut = view.isAtOpenExit();
  const isWorking = isOut || own.timing.isWorking;
  own.intent = isOut ? view.toExit() : isWorking ? workHere(view, swap, lead) : move || view.toFreeHand();
  self.remember(GAINS, gains);
  self.remember(TICKS_IDLE, isWorking ? 0 : idle);
  if (isWorking) return WORK_HERE;
  if (move !== STAY) return GAP_OPEN;
  return own.intent === STAY ? GAP_AWAITED : WORK_HERE;
}

const machine = createMachine({
  id: "tactician",
  initial: "working",
  on: { ...PLANNER_EVENTS, workHere: ".timing.acting", gapOpen: ".timing.slipping", gapAwaited: ".timing.listening" },
  states: {
    ...PLANNER_STATES,
    timing: {
      initial: "listening",
      states: {
        listening: { meta: { tactic: "stay" } },
        slipping: { meta: { tactic: "followPlan" } },
        acting: { meta: { tactic: "followPlan" } },
      },
    },
  },
});

export const tactician: PlayerBehaviour = {
  name: "tactician",
  summary: "plans as the planner does, but learns guards' timing, and never repeats what got it caught",
  machine,
  readsDiary: true,
  senses: { percepts: PERCEPTS, perceive },
  tactics: { followPlan: (view) => thoughts.get(view)?.intent ?? STAY },
};
