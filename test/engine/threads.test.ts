import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { localRun } from "../../src/engine/local-run.js";
import { Match } from "../../src/match/match.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import * as toy from "./toys/relay.js";

const RELAY = ["relay", "--load", join(import.meta.dirname, "toys/relay.ts"), "--seed", 5];
const watch = (...sets) => ["watch", ...RELAY, "--speed", "max", ...sets.flatMap((set) => ["--set", set])];
const answers = (lines) => lines.slice(1).map(({ events }) => events[1].odd);

/** The lines that `watch` should print, from a run that has no threads to lose. */
async function calmLines(echo) {
  const game = await assembleGame("relay", [{ file: "relay.ts", exported: { ...toy } }]);
  const scenario = { game: "relay", options: { maxTicks: 100 }, setup: { ticks: 20, stripe: 1, echo } };
  const match = new Match({}, localRun(game, scenario), { seed: 5, seats: [{}] });
  await match.open();
  while (match.run.outcome === null) await match.play();
  return match.seats[0].reporter.take();
}

test("a tick can take two rounds, the second reacting to the first", async () => {
  const lines = await warrenJson(watch());
  expect(lines.map(({ tick }) => tick)).toEqual([...Array(21).keys()]);
  for (const { events } of lines.slice(1)) {
    expect(events).toEqual([
      { type: "called", number: expect.any(Number), round: 0 },
      { type: "answered", odd: events[0].number % 2, round: 1 },
    ]);
  }
  expect(new Set(answers(lines))).toEqual(new Set([0, 1]));
});

test("`after` counts ticks", async () => {
  expect(answers(await warrenJson([...watch("echo=sleeper", "ticks=9"), "--workers", 1]))).toEqual([
    0, 0, 0, 1, 0, 0, 0, 1, 0,
  ]);
});

describe("a worker that dies is replaced", () => {
  test.each([
    ["a tabled machine", "mortal"],
    ["a machine with context, which goes back to tick 0", "counter"],
  ])("%s", async (_, behaviour) => {
    const grave = scratch()("grave");
    const shaken = await warrenJson(watch(`echo=${behaviour}`), { env: { WARREN_TEST_GRAVE: grave } });
    expect(existsSync(grave)).toBe(true);
    expect(shaken).toEqual(await calmLines(behaviour));
    if (behaviour === "counter") expect(answers(shaken).slice(0, 10)).toEqual([0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  });
});

test.each([
  ["echo=thrower", "Echo (thrower) failed in tick 3 of seed 5: out of cheese (at /"],
  ["echo=doubter", "Echo (doubter) failed in tick 1 of seed 5: Unable to evaluate guard"],
  ["echo=cheat", 'Echo (cheat) failed in tick 3 of seed 5: There is no legal command "7"'],
  ["echo=spinner", "Echo (spinner) hung in tick 3 of seed 5"],
  ["echo=quitter", "Echo (quitter) kept ending its thread in tick 3 of seed 5"],
  ["fault=rounds", "The rules of relay asked for more than 1000 rounds in tick 1 of seed 5"],
  ["fault=throw", "The rules of relay failed in tick 1 of seed 5: a planted bug"],
  ["fault=hang", "A rule or invariant of relay hung in tick 1 of seed 5"],
])("%s ends the run with a message that says where", async (set, message) => {
  const patience = message.includes("hung") ? 1 : 60;
  const { status, stderr } = await warren([...watch(set), "--workers", 1, "--patience", patience]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(3);
});

test("--trace-locks shows that the writer never holds the lock along with anyone else", async () => {
  const { stdout } = await warren(["watch", "race", "--seed", 1, "--speed", "max", "--trace-locks"]);
  const turns = [
    ...stdout.matchAll(/^lock +([\d.]+) ms +tick \d+ +(\w+(?: \d)?) +(\w+) +waited +\d+ µs, held +(\d+)/gm),
  ].map(([, at, thread, access, held]) => ({ from: Number(at), to: Number(at) + Number(held) / 1000, thread, access }));
  expect(new Set(turns.map(({ thread }) => thread)).size).toBe(5);
  const ROUNDING_MS = 0.003;
  for (const write of turns.filter(({ access }) => access === "write")) {
    const overlapping = turns.filter(({ from, to }) => from + ROUNDING_MS < write.to && write.from + ROUNDING_MS < to);
    expect(overlapping.filter((turn) => turn !== write)).toEqual([]);
  }
});

test("ways that workers have vetted give way to a lock that turns in the same tick", async () => {
  const level = scratch()(
    "gate.yaml",
    `version: 1
game: maze
options: {player: random, maxTicks: 60, lives: 99}
rooms: [a, b]
doors: [{name: gate, from: a, to: b}, {name: out, from: b, to: outside, locked: true}]
exit: out
keys: [{room: a, opens: gate}]
creatures:
  - {kind: player, room: a}
  - {kind: escapee, room: a, behaviour: wanderer}
  - {kind: escapee, room: b, behaviour: wanderer}
  - {kind: guard, room: b, behaviour: patrol}
`,
  );
  const digest = async (...flags) =>
    (await warrenJson(["stress", level, "--runs", 30, "--seed", 1, "--workers", 1, ...flags]))[0].digest;
  expect(await digest("--threaded")).toBe(await digest());
});
