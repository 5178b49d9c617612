import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { historyOf } from "../../src/match/decisions.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const MANHUNT = ["manhunt", "--seed", 1, "--speed", "max"];
const traceOf = (lines) => lines.flatMap(({ trace }) => trace);

test("a trace has each decision of the named creatures, alike on both engines, and changes no run", async () => {
  const plain = await warrenJson(["watch", ...MANHUNT]);
  const lines = await warrenJson(["watch", ...MANHUNT, "--trace", "cole", "--trace", "Drake"]);
  expect(lines.map(({ trace: _, ...line }) => line)).toEqual(plain);
  expect(lines[0].trace).toEqual([]);
  expect(JSON.stringify(lines[4].trace[0])).toBe(
    '{"creature":"Cole","from":"watching.patrolling","heard":[],"percept":"targetNear","to":"hunting.chasing",' +
      '"sent":["alarm"],"tactic":"chase","command":"pass 5"}',
  );
  expect(lines[5].trace[1]).toMatchObject({ creature: "Drake", heard: ["alarm"], to: "watching.answering", sent: [] });
  const tabled = await warrenJson(["watch", ...MANHUNT, "--trace", "all", "--engine", "tables", "--workers", 1]);
  expect(traceOf(tabled).filter(({ creature }) => /Cole|Drake/.test(creature))).toEqual(traceOf(lines));
});

test("a replay tells of the same messages and decisions, but for the percepts", async () => {
  const file = scratch()("run");
  const watched = await warrenJson(["watch", ...MANHUNT, "--trace", "all", "--record", file]);
  const replayed = await warrenJson(["replay", file, "--trace", "all"]);
  expect(watched[4].messages).toContainEqual({ word: "alarm", sender: 2, place: 4, hearers: expect.any(Array) });
  expect(replayed.map(({ messages, text }) => [messages, text])).toEqual(
    watched.map(({ messages, text }) => [messages, text]),
  );
  expect(traceOf(replayed)).toEqual(traceOf(watched).map((entry) => ({ ...entry, percept: null })));
});

test("a tick of several rounds has a line for each, and --quiet leaves the trace", async () => {
  const { stdout } = await warren([
    "watch",
    "wumpus",
    "--seed",
    3,
    "--quiet",
    "--trace",
    "bat  2",
    "--trace",
    "wumpus",
  ]);
  expect(stdout.split("\n").slice(0, 2)).toEqual([
    "[tick 1] Wumpus: senses calm; asleep; sleep",
    "[tick 1, round 2] Bat 2: senses lull; roosting; maybeFlit: stay",
  ]);
});

test.each([
  [["watch", "prison", "--trace", "Oficer Pike"], /no creature "Oficer Pike". Did you mean "Officer Pike"/],
  [["watch", "prison", "--trace", "officer"], /"Officer Pike" or "Officer Dunn"/],
  [["play", "prison", "--trace", "warden"], /goes with --reveal/],
])("%j is refused", async (args, message) => {
  expect(await warren(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("the maze's player learns the door that a shout came through, and with --reveal all the rest", async () => {
  const input = ["go cloister", "look", "go cell"];
  const [, , looked, heard] = await warrenJson(["play", "manhunt", "--seed", 1], { input });
  expect([looked.messages, heard.messages]).toEqual([undefined, [{ word: "alarm", through: 7 }]]);
  expect(heard.text).toMatch(/^You hear a shout of "alarm" through the door to the garden\.\nYou go into the cell\./);
  expect(JSON.stringify(heard)).not.toMatch(/Briggs|trace/);
  const revealed = await warrenJson(["play", "manhunt", "--seed", 1, "--reveal", "--trace", "all"], { input });
  expect(revealed[3].messages).toMatchObject([{ sender: 1, place: 7 }]);
  expect(revealed.map(({ trace }) => trace.length)).toEqual([0, 3, 0, 3]);
});

test("a player out of earshot is told nothing", async () => {
  const lines = await warrenJson(["play", "manhunt", "--set", "earshot=0"], { input: ["go cloister", "go cell"] });
  expect(JSON.stringify(lines)).not.toMatch(/alarm/);
});

test("a game with no words of its own for a message gets a plain line", async () => {
  const args = ["lookout", "--seed", 1, "--set", "runners.D.at=[8,7]"];
  const [, played] = await warrenJson(["play", ...args], { input: ["wait"] });
  expect(played.text).toMatch(/^You hear "warning" from Taz Devil\./);
  const [, watched] = await warrenJson(["watch", ...args, "--speed", "max", "--trace", "d"]);
  expect(watched.trace).toMatchObject([{ creature: "Taz Devil", percept: "martianNear", sent: ["warning"] }]);
  expect(watched.text).toMatch(/^Taz Devil sends "warning"\./);
});

test("a creature's history joins like decisions, and stops at a gap and at the tick being shown", () => {
  const decided = (tick, to) => [tick, [{ tick, round: 0, creature: 1, from: to, to, heard: [], sent: [] }]];
  const kept = new Map([decided(1, "a"), decided(3, "a"), decided(4, "a"), decided(5, "b"), decided(6, "b")]);
  expect(historyOf(kept, 1, 5).map(({ since, tick, to }) => [since, tick, to])).toEqual([
    [3, 4, "a"],
    [5, 5, "b"],
  ]);
  expect(historyOf(kept, 0, 5)).toEqual([]);
});

test("the manual's dog is seen to stick, in the lines that the manual shows", async () => {
  const args = ["watch", "prison", "--load", "examples/dog.ts", "--set", "guards=dog", "--seed", 3, "--workers", 1];
  const { stdout, stderr } = await warren([...args, "--quiet", "--trace", "warden"]);
  const shown = readFileSync(join(ROOT, "docs/inside-a-creature.md"), "utf8").match(/^\[tick \d+\] warden.*/gm);
  expect(stdout.split("\n")).toEqual(expect.arrayContaining(shown));
  expect(stderr).toContain('"orphan", so it is never entered');
});
