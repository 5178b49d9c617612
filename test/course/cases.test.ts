import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { OutputFile } from "../../src/host/files.js";
import { endingsOf } from "../../src/tools/course/endings.js";
import { promptText } from "../../src/tools/course/prompts.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { compiled, packOf } from "./solutions.js";

const SOLUTION = compiled("wumpus");

const names = ({ cases }) => cases.map(({ name }) => name);
const named = ({ cases }, wanted) => cases.find(({ name }) => name === wanted);

test("a pack is each case's input and explanation, and an index", async () => {
  const path = scratch();
  const [index] = await warrenJson(["cases", "maze", "--seed", 1, "--out", path("pack")]);
  const read = (file) => readFileSync(path(`pack/${file}`), "utf8");
  expect(JSON.parse(read("cases.json"))).toEqual(index);
  expect(index).toMatchObject({ version: 2, game: "maze", seed: 1, command: "warren cases maze --seed 1" });
  expect(readdirSync(path("pack"))).toHaveLength(2 * index.cases.length + 1);
  expect(index.cases).toContainEqual({
    case: "capacity-zero",
    rule: expect.stringMatching(/^capacity: .*fewer keys than its capacity/),
    side: "not won",
    input: "capacity-zero.in",
    expected: "playing",
  });
  expect(read("capacity-zero.in")).toMatch(
    /^4 1 1 1\n\d \d 0\n\d 0\n\d 0 0\n0 2\n0\npickup 0\nunlock 0\npass 0\nquit\n$/,
  );
  expect(read("capacity-zero.txt")).toMatch(/Ending: +still playing.*can carry 0 keys.*> pickup 0\n +It is refused/s);
});

test("--force replaces an earlier pack whole, and leaves other files alone", async () => {
  const path = scratch();
  const write = (...flags) => warren(["cases", "wumpus", "--out", path(), "--words", "S=,M=,C=", ...flags]);
  path("notes.txt", "mine");
  const onFile = await warren(["cases", "wumpus", "--out", path("notes.txt"), "--words", "S=,M="]);
  expect(onFile.stderr).toContain("notes.txt is a file");
  expect(await write()).toMatchObject({ status: 2, stderr: expect.stringContaining("is not empty") });
  await write("--force");
  expect(readdirSync(path())).toContain("guess-right.txt");
  const rival = new OutputFile(path("cases.json"), { overwrite: true });
  expect((await write("--force", "--words", "G=")).stderr).toContain("is being written by another command");
  expect(readdirSync(path())).toContain("guess-right.txt");
  rival.close();
  await write("--force", "--words", "G=");
  expect(readdirSync(path()).sort()).toEqual(["cases.json", "notes.txt", "quit-at-once.in", "quit-at-once.txt"]);
});

test("--force after a failed write leaves only the new pack", async () => {
  const path = scratch();
  const write = (words) => warren(["cases", "wumpus", "--out", path(), "--force", "--words", words]);
  path("mine.in", "X");
  path("mine.txt", "Case: mine");
  mkdirSync(path("guess-room-20.in"));
  expect((await write("S=,M=")).status).toBe(2);
  expect(readdirSync(path())).toContain("guess-right.in");
  rmdirSync(path("guess-room-20.in"));
  rmSync(path("guess-wrong.txt"));
  await write("S=,M=,G=");
  expect(readdirSync(path()).sort().join(" ")).toBe("cases.json mine.in mine.txt quit-at-once.in quit-at-once.txt");
});

describe.each(["wumpus-v1", "wumpus-v2"])("the stored pack %s", (name) => {
  const folder = join(import.meta.dirname, "../fixtures/packs", name);
  const read = (file) => readFileSync(join(folder, file), "utf8");

  test("is passed by a right program", async () => {
    const { course } = await packOf("wumpus");
    const { won, lost } = endingsOf(course, { won: "You win!", lost: "You lose\\.$" });
    for (const { input, expected, prompts } of JSON.parse(read("cases.json")).cases) {
      const output = execFileSync(SOLUTION, { input: read(input), encoding: "utf8" });
      const says = (pattern) => output.split("\n").some((line) => pattern.test(line));
      expect([says(won), says(lost)], input).toEqual([expected === "won", expected === "lost"]);
      const [, ...printed] = course.prompts.read(output);
      expect(printed.map(({ prompt }) => promptText(prompt))).toEqual(prompts);
    }
  });

  test("is replaced whole by --force", async () => {
    const path = scratch();
    cpSync(folder, path(), { recursive: true });
    await warren(["cases", "wumpus", "--out", path(), "--force", "--words", "S=,M=,G="]);
    expect(readdirSync(path()).sort()).toEqual(["cases.json", "quit-at-once.in", "quit-at-once.txt"]);
  });
});

test.each(["maze", "wumpus"])(
  "a seed repeats a pack of %s, and another changes its numbers but no ending",
  async (game) => {
    const [one, again, other] = await Promise.all([{}, { words: [""] }, { seed: 2 }].map((its) => packOf(game, its)));
    expect(again.cases).toEqual(one.cases);
    const endings = ({ cases }) => cases.map(({ name, ending }) => [name, ending]);
    expect(endings(other)).toEqual(endings(one));
    const same = one.cases.filter(({ input }, i) => input === other.cases[i].input);
    expect(same.length).toBeLessThan(one.cases.length / 10);
    expect(new Set(names(one)).size).toBe(one.cases.length);
  },
);

test.each([
  ["maze", "-", ["exit-with-follower", "lives-last-catch"]],
  ["wumpus", "wumpus-course", ["bad-shot-count", "pits-first"]],
])("what warren play prints for a %s case is read as its ending", async (game, scenario, sample) => {
  const pack = await packOf(game, { strict: true });
  const { course } = pack;
  const { won, lost } = endingsOf(course, {});
  for (const name of sample) {
    const { input, ending, turns } = named(pack, name);
    const { stdout } = await warren(["play", scenario, "--workers", 1], { input });
    const says = (pattern) => stdout.split("\n").some((line) => pattern.test(line));
    expect([says(won), says(lost)], name).toEqual([ending === "won", ending === "lost"]);
    const prompts = (printed) => printed.flatMap(({ prompt }) => prompt ?? []);
    expect(prompts(course.prompts?.read(stdout).slice(1) ?? []), name).toEqual(prompts(turns));
  }
});

test("the lab format counts the player and has a room behind the exit, unless a course differs", async () => {
  const [usual, other] = await Promise.all(
    [{}, { count: "without-player", exit: "outside" }].map((its) => packOf("maze", its)),
  );
  expect(named(usual, "exit-wins").input).toMatch(/^4 1 0 1\n\d \d 1\n/);
  expect(named(other, "exit-wins").input).toMatch(/^4 1 0 0\n\d -1 1\n/);
  const dropped = names(usual).filter((name) => !names(other).includes(name));
  expect(dropped).toEqual(["exit-other-way-round", "exit-from-behind", "exit-guard-behind"]);
});

test("cases count to the course's numbers, and those that no longer apply are left out", async () => {
  const pack = await packOf("maze", { set: ["lives=3", "capacity=1"], words: ["pass=go, pickup=pick up", "wait="] });
  expect(named(pack, "lives-last-catch")).toMatchObject({
    ending: "lost",
    rule: { text: expect.stringContaining("catch number 3") },
    input: expect.stringMatching(/\n1 2\n\d\n(go \d\n){4}quit\n$/),
  });
  expect(named(pack, "capacity-one-too-many").input.match(/pick up/g)).toHaveLength(2);
  expect(pack.leftOut).toEqual(expect.arrayContaining(["idle-wait", "capacity-zero", "drop-first-of-two"]));
  expect(named(await packOf("maze", { set: ["lives=1"] }), "capture-tie").ending).toBe("lost");
});

test("a case that the course's options leave to chance is left out", async () => {
  const patrols = await packOf("maze", { set: ["guards=patrol"] });
  expect([patrols.leftOut.includes("capture-tie"), names(patrols).includes("lock-exit")]).toEqual([true, true]);
  const moody = await packOf("wumpus", { set: ["temper=random", "snatch=0"] });
  expect(moody.leftOut).toEqual(expect.arrayContaining(["wumpus-even-room", "wumpus-odd-room", "waking-moves"]));
  expect(names(moody)).toContain("bats-harmless");
  expect((await packOf("wumpus")).leftOut).toEqual([]);
});

test.each([
  ["maze", ["idle-no-such-number", "lead-self"]],
  [
    "wumpus",
    [
      "guess-no-such-room",
      "reset-bad-room",
      "reset-only-the-arrow-is-held",
      "bad-shot-count",
      "bad-shot-room",
      "waking-even-room",
      "waking-odd-room",
    ],
  ],
])("--strict adds the open points of %s, and changes no other case", async (game, open) => {
  const [usual, strict] = await Promise.all([packOf(game), packOf(game, { strict: true })]);
  expect(names(strict).filter((name) => !names(usual).includes(name))).toEqual(open);
  expect(strict.cases.filter(({ name }) => !open.includes(name))).toEqual(usual.cases);
});

test("on no seed does R put the player in a room with anything else", async () => {
  const { course } = await packOf("wumpus");
  const seeds = Array.from({ length: 25 }, (_, seed) => seed);
  const commands = seeds.flatMap((seed) =>
    course.rules(course.options, seed, {}).flatMap(({ cases }) => cases.flatMap((one) => one.commands)),
  );
  const resets = commands.filter((command) => command.startsWith("R")).map((command) => command.split(" "));
  expect(resets.length).toBeGreaterThan(2500);
  expect(resets.filter(([, player, ...others]) => others.includes(player))).toEqual([]);
});

test("a course that lacks a command or a piece loses only the cases about it", async () => {
  const lost = async (own) => (await packOf("wumpus", own)).leftOut.map((name) => name.split("-")[0]);
  expect(new Set(await lost({ words: ["G="] }))).toEqual(new Set(["guess"]));
  const four = await packOf("wumpus", { reset: "Wumpus, player,pit1,pit2", words: ["R=set"] });
  const [, player, wumpus, pit1, pit2] = named(await packOf("wumpus"), "pits-first").input.split(" ");
  expect(named(four, "pits-first").input).toMatch(`set ${wumpus} ${player} ${pit1} ${pit2}\n`);
  expect([...new Set(four.cases.map(({ rule }) => rule.name))].join(" ")).toBe(
    "quit guess move tunnels show reset pits wumpus stench-warning draft-warning",
  );
});

test.each([
  [["race"], "no cases for race. There are for maze and wumpus."],
  [["maze", "--set", "lifes=3"], 'Did you mean "lives"?'],
  [["maze", "--set", "creatures.0.room=1"], "There is no option"],
  [["maze", "--words", "pikup=take"], 'Did you mean "pickup"?'],
  [["maze", "--words", "go"], "as in pass=go"],
  [["maze", "--words", "pass=drop"], "would mean both pass and drop"],
  [["maze", "--words", "quit="], "needs a word"],
  [["maze", "--reset", "player"], "no command that places"],
  [["maze", "--warning", "stench=x"], "has no warnings"],
  [["wumpus", "--words", "R="], "needs a word"],
  [["wumpus", "--reset", "player,wumpus,bat1"], 'Did you mean "bats1"?'],
  [["wumpus", "--reset", "player,wumpus,pit1,pit1"], "pit1 is named twice"],
  [["wumpus", "--reset", "wumpus,pit1"], "Every case places player"],
  [["wumpus", "--exit", "room"], "go with the lab format"],
])("cases %s is refused, and writes nothing", async (args, message) => {
  const path = scratch();
  const result = await warren(["cases", ...args, "--out", path("pack")]);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(path())).toEqual([]);
});
