import { expect, test } from "vitest";
import { parse } from "yaml";
import { KeyedDice } from "../../src/core/dice.js";
import { game } from "../../src/games/maze/game.js";
import { Reach } from "../../src/games/maze/solver/reach.js";
import { builtIn } from "../maze/maze.js";
import { jsonLines, scratch, warren, warrenJson } from "../support/warren.js";
import { check, generated, played } from "./worlds.js";

const countKind = ({ creatureKind }, kind) => creatureKind.filter((its) => its === kind).length;

test("1,000 worlds of mixed sizes have the counts asked for, a loop, no warnings, and a walkthrough that wins", async () => {
  const dice = KeyedDice.from(1);
  for (let seed = 0; seed < 1000; seed++) {
    const rooms = 5 + dice.below([2, 10, 40, 200, 1000][seed % 5]);
    const sizes = { rooms, keys: dice.below(Math.min(40, rooms + 3)), guards: dice.below(30), escapees: dice.below(6) };
    const sets = [`leadership=${dice.below(4)}`, `capacity=${1 + dice.below(3)}`, "lives=1"];
    const scenario = await generated(sizes, seed, sets);
    const { setup } = scenario;
    const about = `${JSON.stringify(sizes)} with seed ${seed} and ${sets}`;
    const counts = {
      rooms: setup.rooms,
      keys: setup.keyRoom.length,
      guards: countKind(setup, 2),
      escapees: countKind(setup, 1),
    };
    expect(counts, about).toEqual(sizes);
    // A tree and its exit have as many doors as rooms.
    expect(setup.doorFrom.length, about).toBeGreaterThan(rooms);
    const { verdict, walkthrough, warnings } = await check(scenario, { bytes: 1000 });
    expect([verdict, warnings], about).toEqual(["winnable", []]);
    expect(played(scenario, walkthrough).outcome, about).toBe("won");
  }
});

test("most keys are links of one chain, and followers are needed", async () => {
  const sizes = { rooms: 400, keys: 20 };
  const { world } = played(await generated(sizes, 3), []);
  const { locks } = new Reach(world);
  const opened = locks.map((without) => new Reach(world, { without })).filter((less) => !less.includesExit);
  expect(new Set(opened.map((less) => less.locks.length)).size).toBe(16);
  const scenario = await generated(sizes, 3);
  expect((await check({ ...scenario, setup: { ...scenario.setup, leadership: 0 } })).verdict).toBe("unwinnable");
});

test("a large party does not wear out the search", async () => {
  const scenario = await generated({ rooms: 60, escapees: 600, guards: 10 }, 1, ["leadership=600"]);
  expect((await check(scenario, { bytes: 0 })).verdict).toBe("winnable");
});

test("the labyrinth is a new world for each seed, and that world varies no further", async () => {
  const { setup } = await builtIn("labyrinth", ["generate.rooms=50", "generate.guards=7"]);
  const [one, again, other] = [1, 1, 2].map((seed) => game.vary(setup, seed));
  expect(one).toEqual(again);
  expect(one.doorFrom).not.toEqual(other.doorFrom);
  expect([one.rooms, countKind(one, 2), game.vary(one, 2)]).toEqual([50, 7, undefined]);
});

test("a maze has either a layout or sizes to generate", async () => {
  await expect(builtIn("labyrinth", ["rooms=4"])).rejects.toThrow("Its sizes are generate.rooms");
  const { stderr } = await warren(["check", scratch()("empty.yaml", "version: 1\ngame: maze\nrooms: 3\n")]);
  expect(stderr).toContain("doors is missing");
});

test("a drawn seed is shown, and gives the same world again", async () => {
  const first = await warren(["generate", "maze"]);
  const again = await warren(["generate", "maze", "--seed", /Seed (\d+)/.exec(first.stderr)[1]]);
  expect([again.stdout, again.stderr]).toEqual([first.stdout, ""]);
});

test("all three formats are read back as the same world", async () => {
  const digests = await Promise.all(
    [["--format", "lab"], ["--format", "yaml"], ["--json"]].map(async (format) => {
      const { stdout } = await warren(["generate", "maze", "--rooms", 40, "--seed", 4, ...format]);
      const lines = await warrenJson(["watch", "-", "--seed", 1, "--workers", 1, "--quiet"], { input: stdout });
      return lines.at(-1).digest;
    }),
  );
  expect(digests).toEqual(Array(3).fill(expect.stringMatching(/^[0-9a-f]{16}$/)));
  expect(new Set(digests).size).toBe(1);
});

test.each([
  [["--rooms", 4], "at least 5"],
  [["--rooms", 1_000_001], "at most 1,000,000"],
  [["--guards", 3_000_000, "--escapees", 2_000_000], "5,000,001 creatures"],
  [["--set", "capacity=0"], "capacity of 0"],
  [["--rooms", 120_000, "--format", "yaml"], "larger than 2 MiB"],
  [["--rooms", 5, "--keys", 900_000, "--json"], "larger than 16 MiB"],
])("generate maze %s is refused before anything is printed", async (flags, message) => {
  const { status, stdout, stderr } = await warren(["generate", "maze", ...flags]);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

test("there and back, a lab world is the same text", async () => {
  const { stdout: lab } = await warren(["convert", "classic", "--format", "lab"]);
  const { stdout: yaml } = await warren(["convert", "-"], { input: lab });
  expect(yaml).toMatch(/^version: 1\ngame: maze\n/);
  expect(await warren(["convert", "-"], { input: yaml })).toMatchObject({ stdout: lab, stderr: "" });
});

test("what the lab format cannot hold is said, and with the options set again it plays the same", async () => {
  const sets = ["--set", "guards=hunter", "--set", "escapees=wanderer"];
  const there = await warren(["convert", "prison", ...sets]);
  expect(there.stderr).toContain("cannot hold the description, names, room descriptions or places on the map");
  const flags = /--set .*/.exec(there.stderr)[0].split(" ");
  const back = await warren(["convert", "-", ...flags], { input: there.stdout });
  const watch = ["--seed", 3, "--workers", 1, "--quiet"];
  const [[original], [copy]] = await Promise.all([
    warrenJson(["watch", "prison", ...sets, ...watch]),
    warrenJson(["watch", "-", ...watch], { input: back.stdout }),
  ]);
  expect(copy.digest).toBe(original.digest);
});

test("YAML keeps behaviours, and names that look like something else", async () => {
  const rooms = ["outside", "no", "a: b", "1e3", "#1", "~"];
  const document = {
    version: 1,
    game: "maze",
    name: "odd",
    capacity: 1,
    leadership: 1,
    exit: 0,
    rooms: rooms.map((name) => ({ name })),
    doors: [{ from: "no", to: -1 }, ...rooms.map((room) => ({ from: "outside", to: room }))],
    keys: [],
    creatures: [
      { kind: "player", room: "~" },
      { name: "player", kind: "guard", room: "1e3", target: 0, behaviour: "hunter" },
    ],
  };
  const yaml = await warren(["convert", "-", "--format", "yaml"], { input: JSON.stringify(document) });
  const json = await warren(["convert", "-", "--json"], { input: yaml.stdout });
  expect(jsonLines(json.stdout)).toEqual([document]);
});

test("a YAML 1.1 reader sees the same names", async () => {
  const rooms = ["no", "Yes", "OFF", "on", "y", "N", "1_000", "1:30", "0b11", "2026-01-02", "=", "<<", "who?"];
  const world = { version: 1, game: "maze", name: "off", rooms, exit: 0, doors: [{ from: "no", to: "on" }] };
  const input = JSON.stringify({ ...world, creatures: [{ kind: "player", room: "y" }] });
  const { stdout } = await warren(["convert", "-", "--format", "yaml"], { input });
  for (const name of rooms) expect(stdout).toContain(`{ name: "${name}" }`);
  expect(parse(stdout, { version: "1.1" })).toEqual(parse(stdout));
});

const lab = async (args, input) => (await warren(args, { input })).stdout;

test("--count and --exit write a world as another course would, and change nothing else", async () => {
  const usual = "2 2 0 2\n0 1 1\n1 -1 1\n0 0 0\n1 1 0\n1 1\n1\n";
  const other = "3 2 0 1\n0 1 1\n1 2 1\n0 0 0\n1 1 0\n1 1\n1\n";
  expect(await lab(["convert", "-", "--count", "without-player", "--exit", "room"], usual)).toBe(other);
  expect(await lab(["convert", "-", "--count", "with-player", "--exit", "outside"], usual)).toBe(usual);
  expect(await lab(["convert", "-", "--exit", "room"], other)).toBe(other.replace("3 2 0 1", "3 2 0 2"));
  for (const exit of ["1 2 1", "2 1 1"]) {
    expect(await lab(["convert", "-", "--exit", "outside"], other.replace("1 2 1", exit))).toBe(`3${usual.slice(1)}`);
  }
});

test("a generated world can be won in either dialect", async () => {
  const input = await lab([
    "generate",
    "maze",
    "--rooms",
    9,
    "--seed",
    1,
    "--count",
    "without-player",
    "--exit",
    "room",
  ]);
  expect(input).toMatch(/^10 \d+ 2 3\n/);
  expect(input).not.toContain("-1");
  expect(await warrenJson(["check", "-", "--runs", 0], { input })).toMatchObject([{ verdict: "winnable" }]);
});

test.each([
  [["--exit", "outside"], "from both room 0 and room 1"],
  [["--exit", "room", "--format", "yaml"], "go with the lab format"],
  [["--count", "with-player", "--json"], "go with the lab format"],
])("convert %s is refused for a world whose exit has two sides", async (flags, message) => {
  const result = await warren(["convert", "-", ...flags], { input: "2 2 0 1  0 1 0  0 1 1  0 0 0  1 1  1" });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a guard's route is kept in YAML, and missed in the lab format", async () => {
  const input = `{"version":1,"game":"maze","rooms":["a","b"],"doors":[{"from":"a","to":"b"},{"from":"b","to":-1}],"exit":1,"ending":"Free.",
    "creatures":[{"kind":"player","room":"a"},{"kind":"guard","room":"b","route":["a","b","b"]}]}`;
  expect(await lab(["convert", "-", "--format", "yaml"], input)).toContain("route: [ a, b, b ]");
  const { stderr } = await warren(["convert", "-"], { input });
  expect(stderr).toBe("Note: the lab format cannot hold names, the ending or guards' routes.\n");
});
