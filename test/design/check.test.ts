import { expect, test } from "vitest";
import { examine } from "../../src/tools/check/examine.js";
import { warren, warrenJson } from "../support/warren.js";
import { dial } from "./puzzles.mjs";

const LOAD = ["--load", "test/design/puzzles.mjs"];

test("a still maze gets a shortest walkthrough in words", async () => {
  const { status, stdout } = await warren(["check", "tutorial"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^tutorial: winnable\nIt can be won in 12 commands, and in no fewer.\n\n {2}take rusty key, /);
});

test.each(["prison", "labyrinth"])(
  "the walkthrough of %s names no door by number, and wins if pasted",
  async (name) => {
    const { stdout } = await warren(["check", name, "--seed", 7, "--runs", 0]);
    const input = stdout.split("\n\n")[1].split("\n");
    expect(input.join()).not.toMatch(/(pass|door|unlock|go) \d/);
    expect((await warrenJson(["play", name, "--seed", 7, "--workers", 1], { input })).at(-1).outcome).toBe("won");
  },
);

test("a world that cannot be won is a finding", async () => {
  const [answer] = await warrenJson(["check", "tutorial", "--set", "leadership=0", "--seed", 1], { status: 1 });
  expect(answer).toEqual({
    verdict: "unwinnable",
    walkthrough: null,
    shortest: false,
    reason: "1 guard holds the guardroom and no escapee can be led there, with a leadership of 0.",
    warnings: [],
    seed: 1,
    winRate: null,
  });
});

test.each([
  ["labyrinth", "won", "planner"],
  ["wumpus", "won", "logician"],
  ["race", "B", "walker"],
])("the walkthrough of %s wins in play with the seed, and the win rate is that of stress", async (name, win, bot) => {
  const [[{ walkthrough, winRate }], [{ outcomes }]] = await Promise.all([
    warrenJson(["check", name, "--seed", 1, "--runs", 50, "--workers", 1]),
    warrenJson(["stress", name, "--seed", 1, "--runs", 50, "--workers", 1]),
  ]);
  const lines = await warrenJson(["play", name, "--seed", 1, "--workers", 1], { input: walkthrough });
  expect(lines.at(-1).outcome).toBe(win);
  expect(winRate).toEqual({ bot, runs: 50, ...outcomes[win] });
});

test("a race that another runner wins first is unwinnable for that seed alone", async () => {
  const [answer] = await warrenJson(["check", "race", "--seed", 7, "--runs", 0], { status: 1 });
  expect(answer).toMatchObject({ verdict: "unwinnable", reason: expect.stringMatching(/^With seed 7, /) });
});

test("a race between real threads has no walkthrough", async () => {
  const [answer] = await warrenJson(["check", "race", "--set", "order=arrival", "--runs", 0], { status: 1 });
  expect(answer).toMatchObject({ verdict: "unknown", reason: expect.stringContaining("threads") });
});

test("a user's own game is solved by trying every move", async () => {
  const [answer] = await warrenJson(["check", "dial", ...LOAD, "--set", "maxTicks=20", "--runs", 0]);
  expect(answer).toMatchObject({ verdict: "winnable", walkthrough: ["four", "four"], shortest: true });
});

test.each([
  [
    { goal: 3, opens: 0 },
    { verdict: "unwinnable", reason: expect.stringContaining("any of the 6 positions") },
  ],
  [
    { goal: 8, opens: 40 },
    { verdict: "winnable", walkthrough: expect.objectContaining({ length: 40 }), shortest: true },
  ],
])("so is that game with %j", async (setup, expected) => {
  const scenario = { options: { maxTicks: 20 }, setup };
  expect(await examine(dial, scenario, 1, { bytes: 2 ** 24, allows: () => true })).toMatchObject(expected);
});

test.each([
  ["spinner", "jailer (spinner) hung in tick 1 of seed 5"],
  ["thrower", "jailer (thrower) failed in tick 1 of seed 5: tripped"],
])("a guard that is a %s is named", async (name, message) => {
  const flags = [...LOAD, "--set", `guards=${name}`, "--seed", 5, "--patience", 1];
  expect(await warren(["check", "tutorial", ...flags])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(message),
  });
});
