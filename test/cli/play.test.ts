import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PLANTED } from "../stress/support.js";
import { jsonLines, ROOT, scratch, start, warren, warrenJson } from "../support/warren.js";
import { connect, serve } from "../web/serve.js";

const { loadScenario, start: startRun } = await import(join(ROOT, "dist/src/index.js"));

// Threads change nothing that is tested here, and each takes time to start.
const [PLAY, WATCH] = ["play", "watch"].map((command) => [command, "--workers", 1]);

/** Four rooms in a row. A guard stands in room 4, behind door 4. */
const WORLD = ["5 5 0 2", "0 1 1", "1 2 1", "2 3 1", "3 -1 1", "0 4 1", "0 0 0", "4 2 0", "0 0", "3"];
const commandsOf = (lines) => lines.slice(1).map(({ command }) => command);
const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

test("a file's commands are played first, then standard input's, and both are echoed", async () => {
  const file = scratch()("world.txt", [...WORLD, "pass 0 # east", "", "# on we go", "pass 1"].join("\n"));
  const { stdout, status } = await warren([...PLAY, file], { input: ["pass 2", "pass 3", "never read"] });
  expect(stdout.match(/^> pass \d/gm)).toEqual(["> pass 0", "> pass 1", "> pass 2", "> pass 3"]);
  expect(stdout).not.toContain("never read");
  expect(status).toBe(0);
});

test("a program can play line by line, and the game ends without waiting for its input to", async () => {
  const { child, output, done } = start([...PLAY, "-", "--json"]);
  child.stdin.write(`${WORLD.join("\n")}\n`);
  for (const door of [0, 1, 2, 3]) {
    await soon(() => expect(jsonLines(output.stdout)).toHaveLength(door + 1));
    child.stdin.write(`pass ${door}\n`);
  }
  const { status, stdout } = await done;
  expect(jsonLines(stdout).at(-1)).toMatchObject({ tick: 4, outcome: "won", legal: [], assisted: false });
  expect(status).toBe(0);
});

test("a seed that was drawn is shown, and repeats the run", async () => {
  const drawn = await warren([...WATCH, "race", "--speed", "max"]);
  const [, seed] = /seed (\d+)/.exec(drawn.stdout);
  expect((await warren([...WATCH, "race", "--speed", "max", "--seed", seed])).stdout).toBe(drawn.stdout);
  expect((await warren([...PLAY, "race"])).stderr).toMatch(/seed \d+/);
});

test("maxTicks ends a run with no human in it, and no other", async () => {
  const limit = ["-", "--set", "maxTicks=2"];
  expect((await warrenJson([...WATCH, ...limit, "--quiet"], { input: WORLD }))[0]).toMatchObject({
    tick: 2,
    outcome: "timeout",
  });
  const played = await warrenJson([...PLAY, ...limit], { input: [...WORLD, "wait", "wait", "wait"] });
  expect(played.at(-1)).toMatchObject({ tick: 3, outcome: null });
});

test("a line of the cave may hold several commands, and a bad word drops the rest of it", async () => {
  const input = ["r 1 13 16 17 19 20 -1 m2 m 3", "m two m 4", "s 1 12 g 12 m 4"];
  const lines = await warrenJson([...PLAY, "wumpus-course"], { input });
  const expected = [
    [true, 0],
    [true, 1],
    [true, 2],
    [false, 2],
    [true, 3],
    [true, 4],
  ];
  expect(lines.slice(1).map(({ ok, tick }) => [ok, tick])).toEqual(expected);
  expect(lines.at(-1).outcome).toBe("won");
});

test("a walkthrough can be pasted as `check` prints it", async () => {
  const pasted = (await warren(["check", "tutorial"])).stdout.split("\n").filter((line) => line.startsWith("  "));
  expect((await warrenJson([...PLAY, "tutorial"], { input: pasted })).at(-1)).toMatchObject({
    outcome: "won",
    tick: 12,
  });
});

test("the engine's own answers keep to a game's habits, and comments stay out of them", async () => {
  const path = scratch();
  const input = ["undo 2", "save my game # for later", "x"];
  const { stdout } = await warren([...PLAY, "wumpus", "--reveal"], { input, cwd: path() });
  expect(stdout).toMatch(/Type "undo" by itself.\nYou are in room/);
  expect(stdout).toMatch(/--resume 'my game'\nYou are in room/);
  expect(stdout).toMatch(/Exiting Program ...\n$/);
});

test("a race that is resumed after its human was eliminated plays itself out", async () => {
  const path = scratch();
  const race = ["race", "--seed", 3, "--set", "human=T", "--speed", "max", "--reveal"];
  const watched = await warrenJson([...WATCH, ...race, "--record", path("whole")]);
  const out = watched.findIndex(({ state }) => state.runners[2].at === null);
  expect(watched[out].outcome).toBe(null);
  path(
    "cut",
    readFileSync(path("whole"), "utf8")
      .split("\n")
      .slice(0, out + 1)
      .join("\n"),
  );
  expect(await warrenJson([...PLAY, "--resume", path("cut")])).toMatchObject([{ digest: watched.at(-1).digest }]);
});

describe("in real time", () => {
  const realtime = (speed) => [...PLAY, "-", "--realtime", "--speed", speed];

  test("typed commands queue, one a tick, and those that spend none keep their place", async () => {
    const lines = await warrenJson(realtime(2), { input: [...WORLD, "pass 0", "pass 1", "inv", "pass 2"] });
    expect(lines.filter(({ command }) => command !== null).map(({ command }) => command)).toEqual([
      "pass 0",
      "pass 1",
      "inv",
      "pass 2",
    ]);
    expect(lines.at(-1).view.room).toBe(3);
  });

  test("being caught empties the queue", async () => {
    const lines = await warrenJson(realtime(0.5), { input: [...WORLD, "wait", "pass 4", "pass 0", "pass 1"] });
    expect(commandsOf(lines).filter(Boolean)).toEqual(["wait", "pass 4"]);
  });

  test("the clock starts at the first command, and help pauses it", async () => {
    const { child, output } = start([...realtime(500), "--json"]);
    const lines = () => jsonLines(output.stdout.replace(/[^\n]*$/, ""));
    const stillFor = async (command) => {
      await soon(() => expect(lines().at(-1)?.command).toBe(command));
      const before = lines().length;
      await new Promise((resolve) => setTimeout(resolve, 300));
      expect(lines()).toHaveLength(before);
    };
    child.stdin.write(`${WORLD.join("\n")}\n`);
    await stillFor(null);
    child.stdin.write("wait\n");
    await soon(() => expect(lines().at(-1).tick).toBeGreaterThan(5));
    child.stdin.write("help\n");
    await stillFor("help");
    const { tick } = lines().at(-1);
    child.stdin.write("wait\n");
    await soon(() => expect(lines().at(-1).tick).toBeGreaterThan(tick + 5));
  });
});

test("a tick with thousands of events is printed whole", async () => {
  const file = scratch()(
    "crowd.txt",
    (await warren(["generate", "maze", "--rooms", 99, "--escapees", 16_000, "--seed", 1])).stdout,
  );
  const run = await startRun(await loadScenario(file, { set: { escapees: "wanderer", maxTicks: 1 } }), { seed: 1 });
  const report = await run.step();
  expect(report.events.length).toBeGreaterThan(10_000);
  const flags = ["--set", "escapees=wanderer", "--set", "maxTicks=1", "--seed", 1, "--quiet"];
  expect(await warrenJson([...WATCH, file, ...flags])).toEqual([report]);
});

test("an invariant that breaks in a page's second game is told with that game's seed and recording", async () => {
  vi.stubEnv("PLANT", "corner");
  onTestFinished(() => void vi.unstubAllEnvs());
  const race = ["race", "--seed", 1, "--set", "runners.B.at=[0, 0]", "--record", scratch()("first"), ...PLANTED];
  const { url, output } = await serve([...WATCH, ...race]);
  await soon(() => expect(output.stderr).toMatch(/of seed 1\..*To see it again: warren replay /s));
  const page = connect(url);
  await page.opened;
  page.send({ type: "newGame", seed: 8, mode: "watch" });
  await soon(() => expect(output.stderr).toMatch(/of seed 8\..*To see it again: warren replay \S*first-2/s));
});

test("a closed pipe ends a command quietly", async () => {
  const { child, output, done } = start([...WATCH, "prison", "--seed", 1, "--speed", 20, "--json"]);
  await soon(() => expect(output.stdout).not.toBe(""));
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: "" });
});

test("Ctrl-C exits with 130", async () => {
  const { child, output, done } = start([...PLAY, "prison", "--seed", 1]);
  await soon(() => expect(output.stdout).not.toBe(""));
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 130, stderr: "" });
});

test("what a user typed or named cannot steer the terminal", async () => {
  const file = scratch()(
    "evil.json",
    JSON.stringify({ version: 1, game: "race", name: "\u001b]0;owned\u0007\u009b2J" }),
  );
  for (const mode of [PLAY, [...PLAY, "--json"], [...WATCH, "--quiet"]]) {
    const { stdout, stderr } = await warren([...mode, file], { input: ["\u001b[2J\u009b2J"] });
    expect(stdout).not.toBe("");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
});
