// Slow rules are told from endless ones by what they do with dice and grids. The clock here is a fake.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { activity } from "../../src/core/activity.js";
import { KeyedDice } from "../../src/core/dice.js";
import { Grid } from "../../src/core/grid.js";
import {
  HEARTBEAT_ACTIVITY,
  HEARTBEAT_PULSE,
  newHeartbeat,
  watchHeartbeat,
} from "../../src/engine/threads/heartbeat.js";

const PATIENCE_MS = 100;
const POLLS = 1000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Does `work` between the polls of one long call of the rules, and returns what the supervisor says. */
function verdictOn(work) {
  const heartbeat = newHeartbeat();
  heartbeat[HEARTBEAT_PULSE] = 1;
  activity.words = heartbeat.subarray(HEARTBEAT_ACTIVITY);
  const tools = {
    dice: KeyedDice.from(1),
    grid: new Grid((length) => new Int32Array(length), { width: 40, height: 25 }),
  };
  const verdicts = [];
  const stop = watchHeartbeat(
    () => heartbeat,
    PATIENCE_MS,
    (cause) => verdicts.push(cause),
  );
  for (let poll = 0; poll < POLLS; poll++) {
    work(tools, poll);
    vi.advanceTimersByTime(100);
  }
  stop();
  return verdicts;
}

const often = (act) => (tools) => {
  for (let time = 0; time < 2000; time++) act(tools);
};

test.each([
  ["moves a creature to each square", ({ grid }, poll) => grid.countAt(poll, 1)],
  ["looks around each square", ({ grid }, poll) => grid.neighbours(poll)],
])("a rule that %s is never called hung, however slowly it goes", (_, work) => {
  expect(verdictOn(work)).toEqual([]);
});

test.each([
  ["does nothing", () => {}, "it gave no answer for 0.6 s."],
  ["draws dice", often(({ dice }) => dice.below(6)), "it worked for 6 s"],
  ["moves a creature", often(({ grid }) => grid.countAt(0, 1)), "it worked for 6 s"],
])("one that %s for ever is named", (_, work, cause) => {
  expect(verdictOn(work)).toEqual([expect.stringContaining(cause)]);
});
