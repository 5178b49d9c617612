import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { jsonLines, ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const RACE = ["play", "race", "--seed", 4, "--workers", 1, "--seat", "B=human", "--seat", "T=human"];
const level = (text) => scratch()("level.yaml", `version: 1\ngame: maze\n${text}`);
/** a - b - c - outside, with a side room d off a. */
const corridor = (creatures, options = "{ lives: 1 }") =>
  level(`options: ${options}
exit: gate
rooms: [{ name: a }, { name: b }, { name: c }, { name: d }]
doors: [{ from: a, to: b }, { from: b, to: c }, { name: gate, from: c, to: outside }, { from: a, to: d }]
creatures: ${creatures}
`);
const ASH = "{ name: Ash, kind: player, room: a }";
const play = (scenario, flags, input) =>
  warrenJson(["play", scenario, "--seed", 1, "--workers", 1, ...flags], { input });

describe("--as", () => {
  const guarded = () => corridor(`[${ASH}, { name: Pike, kind: guard, room: c, target: Ash }]`);

  test("a guard wins when the planner is caught, and its recording replays as the player's loss", async () => {
    const file = scratch()("game");
    const lines = await play(guarded(), ["--as", "pike", "--record", file], ["take key", "go exit", "go b"]);
    expect(lines[0]).toMatchObject({
      seat: "Pike",
      legal: ["wait", "pass 1", "shout"],
      view: { percept: "targetNear" },
    });
    expect(lines.map(({ ok }) => ok)).toEqual([true, false, false, true]);
    expect(lines[3]).toMatchObject({ outcome: "won", text: expect.stringContaining("You catch Ash!") });
    expect(jsonLines(readFileSync(file, "utf8"))[0]).toMatchObject({ version: 3, seats: [1] });
    expect(await warrenJson(["replay", file, "--quiet"])).toMatchObject([{ outcome: "lost", digest: lines[3].digest }]);
  });

  test("a guard loses when the planner gets out", async () => {
    const scenario = corridor(`[${ASH}, { name: Pike, kind: guard, room: d, target: Ash }]`);
    expect((await play(scenario, ["--as", "Pike"], Array(9).fill("wait"))).at(-1).outcome).toBe("lost");
  });

  test("an escapee wins by the exit, whatever becomes of the player, and cannot shout", async () => {
    const scenario = corridor(
      `[${ASH}, { name: Mara, kind: escapee, room: c }, { name: Pike, kind: guard, room: b, target: Ash }]`,
      "{ maxTicks: 9 }",
    );
    const lines = await play(scenario, ["--as", "Mara"], ["shout", "go exit"]);
    expect(lines.slice(1)).toMatchObject([{ ok: false }, { outcome: "won" }]);
  });

  test("a shout brings a squad, and waiting does not", async () => {
    const creatures = `[{ name: Ash, kind: player, room: d }, { name: Pike, kind: guard, room: b, target: Ash }, { name: Dunn, kind: guard, room: c, target: Ash, behaviour: squad, route: [c] }]`;
    const scenario = corridor(creatures, "{ sight: 0 }");
    const company = async (first) => {
      const input = [first, "wait"].flatMap((command) => ["Ash: wait", `Pike: ${command}`]);
      const lines = await play(scenario, ["--seat", "Ash=human", "--as", "Pike"], input);
      return lines.findLast(({ seat }) => seat === "Pike").view.creatures.map(({ name }) => name);
    };
    expect([await company("shout"), await company("wait")]).toEqual([["Dunn"], []]);
  });

  test("undo takes a room off the guard's map again", async () => {
    const lines = await play("prison", ["--as", "warden"], ["go barracks", "map", "undo", "map"]);
    expect([2, 4].map((at) => lines[at].text.includes("court"))).toEqual([true, false]);
  });

  test("another runner's seat is told just what the option human would tell it", async () => {
    const input = ["wait", "look", "wait", "wait shift", "n"];
    const [seated, usual] = [
      await play("race", ["--as", "Marvin"], input),
      await play("race", ["--set", "human=M"], input),
    ];
    expect(seated.map(({ seat, ...line }) => line)).toEqual(usual);
  });
});

describe("one pipe", () => {
  test("a tick waits for every seat, and then each gets one line", async () => {
    const lines = await warrenJson(RACE, { input: ["B: wait, wait", "wait", "Q: n", "t : undo", "T: wait, wait"] });
    expect(lines.map(({ seat, tick, ok }) => `${seat} ${tick} ${ok}`)).toEqual([
      ...["B 0 true", "T 0 true", "null 0 false", "null 0 false", "T 0 false"],
      ...["B 1 true", "T 1 true", "B 2 true", "T 2 true"],
    ]);
    for (const line of lines) expect([line.seed, line.digest]).toEqual([undefined, undefined]);
  });

  test("one who quits is left to its behaviour, and the game ends with the last", async () => {
    const lines = await warrenJson(RACE, { input: ["B: quit", "T: wait", "T: quit"] });
    expect(lines[2]).toMatchObject({ seat: "B", outcome: "quit" });
    expect(lines[2]).not.toHaveProperty("seed");
    expect(lines.at(-1)).toMatchObject({ seat: "T", tick: 1, outcome: "quit", seed: 4 });
  });

  test("the closing line tells how the run ended, whoever has left", async () => {
    const race = ["play", "race", "--seed", 1, "--seat", "B=human", "--seat", "T=human"];
    const won = await warren(race, { input: ["B: wait", "B: quit", "T: wait", "T: wait"] });
    expect(won.stdout).toMatch(/B has left the game.*race: M wins after 27 ticks/s);
    const maze = ["play", "prison", "--seed", 1, "--seat", "Ash=human", "--seat", "warden=human"];
    const unfinished = await warren(maze, { input: ["Ash: quit", "warden: wait", "warden: wait"] });
    expect(unfinished.stdout).toMatch(/prison: stopped after 2 ticks\n$/);
  });

  test("a script's lines keep their order, may bear a title, and are told how to leave", async () => {
    const lines = await warrenJson(RACE, { input: ["B: wait", "B: look", "quit", "tweety: wait"] });
    expect(lines.slice(2)).toMatchObject([
      { seat: null, text: expect.stringContaining('"B: quit"') },
      { seat: "B", tick: 1, command: "wait" },
      { seat: "B", tick: 1, command: "look" },
      { seat: "T", tick: 1, command: "wait" },
    ]);
  });

  test("a stored game of two replays, and resumes with its seats", async () => {
    const file = join(ROOT, "test/fixtures/recordings/seats-v3.jsonl");
    expect(await warrenJson(["replay", file, "--quiet"])).toMatchObject([{ tick: 3, digest: "d5d2d9757af57207" }]);
    const lines = await warrenJson(["play", "--resume", file], { input: ["warden: map"] });
    expect(lines.map(({ seat, tick }) => [seat, tick])).toEqual([
      ["Ash", 3],
      ["warden", 3],
      ["warden", 3],
    ]);
    expect(lines[2].text).toMatch(/office.*barracks.*@ court/s);
  });
});

describe("bots", () => {
  const bot = (name, habit, log) => [
    "--seat",
    `${name}=bot:${log ? `LOG='${log}' ` : ""}node ${join(ROOT, "test/bots/scripted.mjs")} ${habit}`,
  ];
  const linesIn = (log) => jsonLines(readFileSync(log, "utf8"));
  const STRESS = ["stress", "race", "--seed", 1, "--workers", 1, "--set", "behaviour=seeker"];

  test("stress gives each its rate, and tells none of them a seed of the world's", async () => {
    const file = scratch();
    const [summary] = await warrenJson([
      ...STRESS,
      "--runs",
      12,
      "--out",
      file("rows.jsonl"),
      ...bot("B", "first", file("B")),
      ...bot("M", "always dance"),
    ]);
    expect(summary.seats).toMatchObject({
      B: { won: { count: summary.outcomes.B.count }, forfeits: 0 },
      M: { won: { count: 0 }, forfeits: 12 },
    });
    const firsts = linesIn(file("B")).filter(({ tick }) => tick === 0);
    expect(new Set(firsts.map(({ seed }) => seed)).size).toBe(12);
    for (const { seed } of linesIn(file("rows.jsonl"))) expect(readFileSync(file("B"), "utf8")).not.toContain(seed);
  });

  test("a guard's bot wins the runs that the player loses", async () => {
    const scenario = corridor(`[${ASH}, { name: Pike, kind: guard, room: c, target: Ash }]`);
    const [summary] = await warrenJson([
      "stress",
      scenario,
      "--runs",
      3,
      "--workers",
      1,
      ...bot("Pike", "always 'go b'"),
    ]);
    expect(summary).toMatchObject({
      player: "planner",
      outcomes: { lost: { count: 3 } },
      seats: { Pike: { won: { rate: 1 } } },
    });
  });

  test("watch shows a run of stress, and the recording of one that timed out verifies", async () => {
    const file = scratch();
    const seats = ["--set", "maxTicks=4", "--workers", 1, ...bot("Ash", "first"), ...bot("warden", "first")];
    await warrenJson(["stress", "prison", "--seed", 1, "--runs", 1, "--out", file("rows.jsonl"), ...seats]);
    const [{ seed, digest }] = linesIn(file("rows.jsonl"));
    const watched = await warrenJson([
      "watch",
      "prison",
      "--seed",
      seed,
      "--speed",
      "max",
      "--record",
      file("game"),
      ...seats,
    ]);
    expect(watched.map(({ tick }) => tick)).toEqual([0, 1, 2, 3, 4]);
    expect(await warrenJson(["replay", file("game"), "--quiet"])).toMatchObject([{ outcome: "timeout", digest }]);
  });

  test("a person plays beside a bot that has asked for the numbers of env", async () => {
    const log = scratch()("log");
    const lines = await play("race", bot("T", "opening observe 'action 0'", log), ["wait", "quit"]);
    expect(lines.map(({ seat, tick }) => [seat, tick])).toEqual([
      ["B", 0],
      ["B", 1],
      ["B", 1],
    ]);
    const { env, loadScenario } = await import("../../src/index.js");
    const trained = await env(await loadScenario("race", { set: { human: "T" } }));
    const numbers = ({ observations, masks }) => ({ observation: [...observations], mask: [...masks] });
    const expected = [
      { ...numbers(trained.reset([1])), actions: trained.actions },
      { command: "action 0", tick: 1 },
    ];
    expect(linesIn(log).slice(1, 3)).toMatchObject(expected);
  });

  test("a person plays on beside a bot that has died, and nobody is told the seed", async () => {
    const args = ["play", "prison", "--seed", 730411826, "--seat", "porter=bot:echo oops >&2; exit 7"];
    const { status, stdout, stderr } = await warren(args, { input: ["wait", "wait"] });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/after tick 0: it exited with status 7.*oops/s)]);
    expect(stdout).toContain("Porter has left the game");
    expect(stdout + stderr).not.toContain("730411826");
    expect(stdout).not.toContain("oops");
  });

  test("the last bot's leaving ends the game with a failure", async () => {
    const { status, stderr } = await warren(["watch", "race", "--quiet", "--seat", "T=bot:true"]);
    expect([status, stderr]).toEqual([3, expect.stringContaining("exited with status 0")]);
  });
});

test.each([
  ["prison", "You can also type hint, undo, restart or save FILE."],
  ["wumpus", "You can also type hint, undo, restart or save FILE."],
  ["prison --as warden", "You can also type undo, restart or save FILE."],
  ["race --as B --seat T=human", undefined],
])("help in %s offers just the common commands that it allows", async (words, offer) => {
  const [scenario, ...flags] = words.split(" ");
  const { text } = (await play(scenario, flags, [offer ? "help" : "B: help"])).at(-1);
  expect(text.split("\n").find((line) => /undo|save/.test(line))).toBe(offer);
});

test.each([
  ["play prison --as wardn", 'Did you mean "warden"?'],
  ["play wumpus --as Wumpus", "cannot be played"],
  ["play race --as T --seat tweety=human", "given twice"],
  ["play race --seat T", "NAME=human or NAME=bot:COMMAND"],
  ["play race --seat B=bot:true", "A bot has your seat"],
  ["play race --seat B=human --seat T=human --reveal", "must keep from each other"],
  ["play race --listen 127.0.0.1", "--listen goes with --web"],
  ["watch race --seat T=human", "A person takes a seat in"],
  ["stress race --seat X=bot:true", 'no creature to play called "X"'],
  ["stress race --seat T=bot:true --queue redis://", "never runs a command"],
])("%s is refused", async (command, words) => {
  const { status, stderr } = await warren(command.split(" "));
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
