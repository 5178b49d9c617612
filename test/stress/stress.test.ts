import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runSeed } from "../../src/core/dice.js";
import { jsonLines, MAIN, ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { PLANTED, untimed } from "./support.js";

const { loadScenario, stress } = await import(join(ROOT, "dist/src/index.js"));
const RACE = ["stress", "race", "--seed", 1, "--workers", 1];
const summaries = async (args, options) => (await warrenJson(args, options)).map(untimed);

describe("a stress test", () => {
  test("has one summary on any threads, either engine, and the threaded path", async () => {
    const ways = [
      ["--workers", 1],
      ["--workers", 3, "--engine", "actors"],
      ["--workers", 1, "--threaded"],
    ];
    const [one, ...others] = await Promise.all(
      ways.map((way) => summaries(["stress", "wumpus", "--seed", 1, "--runs", 30, ...way])),
    );
    expect(others).toEqual([one, one]);
    expect(one[0]).toMatchObject({ seed: 1, runs: 30, violations: 0, invariants: "sampled", alike: false });
    expect(one[0].tallies[0].total).toBeGreaterThan(0);
  });

  test("gives the library the summary that it prints", async () => {
    const scenario = await loadScenario("race");
    const [{ digest, outcomes }] = await warrenJson([...RACE, "--runs", 500]);
    expect(await stress(scenario, { runs: 500, seed: 1, workers: 1 })).toMatchObject({ digest, outcomes });
    await expect(stress(scenario, { runs: 0 })).rejects.toThrow("runs must be a whole number from 1");
  });

  test("writes a row for each run, in order, and watch plays that very run", async () => {
    const out = scratch()("runs.jsonl");
    const [summary] = await warrenJson([...RACE.with(-1, 2), "--runs", 5000, "--set", "width=4", "--out", out]);
    const rows = jsonLines(readFileSync(out, "utf8"));
    expect(rows.map(({ run, seed }) => [run, seed])).toEqual(
      Array.from({ length: 5000 }, (_, run) => [run, runSeed(1, run)]),
    );
    expect(rows.filter(({ outcome }) => outcome === "M")).toHaveLength(summary.outcomes.M.count);
    const { seed, outcome, ticks, digest } = rows[summary.lengths.B.typical.run];
    const [last] = await warrenJson(["watch", "race", "--seed", seed, "--set", "width=4", "--workers", 1, "--quiet"]);
    expect(last).toMatchObject({ outcome, tick: ticks, digest });
  });

  test("answers a designer's questions in a table", async () => {
    const { stdout, status } = await warren([
      "stress",
      "tutorial",
      "--runs",
      50,
      "--workers",
      1,
      "--set",
      "player=random",
    ]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^tutorial: 50 runs from seed \d+: .*lost [\d.]+%/);
    expect(stdout).toMatch(/^lost +\d+ +[\d.]+% +[\d.]+% to [\d.]+%/m);
    expect(stdout).toMatch(/^Where the player is caught: guardroom /m);
    expect(stdout.trimEnd().split("\n").length).toBeLessThanOrEqual(24);
    expect(stdout).toContain("Checked every final state, and every tick of each 64th run.");
  });

  test.each([[[]], [["--threaded"]]])("says when all its runs are alike %s", async (way) => {
    const input = ["1 1 0 1", "0 -1 1", "0 0 0", "0 0", "0"];
    const { stdout, stderr } = await warren(["stress", "-", "--runs", 3, "--workers", 1, "--json", ...way], { input });
    expect(jsonLines(stdout)).toMatchObject([{ alike: true, outcomes: { won: { count: 3 } } }]);
    expect(stderr).toMatch(/all its runs are alike.*--set guards=patrol/);
  });

  test("exits with 1 only when an expectation does not hold", async () => {
    const [met, unmet] = await Promise.all(["M>=0.4", "M<0.4"].map((claim) => warren([...RACE, "--expect", claim])));
    expect([met.status, unmet.status]).toEqual([0, 1]);
    expect(unmet.stderr).toMatch(/Expected M<0.4, but M is 0.5\d* in race/);
  });

  test("counts corrupt runs without the lock beside none with it", async () => {
    const args = [...RACE, "--runs", 12, "--no-lock", "--jitter", 5, "--set", "width=3", "--set", "height=3"];
    const [summary] = await warrenJson(args, { status: 1 });
    expect(summary).toMatchObject({ runs: 12, invariants: "all", locked: { violations: 0 } });
    expect(summary.broken[0].command).toContain("--no-lock --jitter 5");
  });
});

describe("a sweep", () => {
  test("plays each combination as it would be played alone", async () => {
    const out = scratch()("sweep.csv");
    const [swept, [alone]] = await Promise.all([
      summaries([...RACE, "--runs", 200, "--sweep", "neighbours=4,8", "--sweep", "carrots=1..3", "--out", out]),
      summaries([...RACE, "--runs", 200, "--set", "neighbours=8", "--set", "carrots=1"]),
    ]);
    expect(swept[3]).toEqual({ ...alone, options: { neighbours: 8, carrots: 1 }, difference: expect.any(Object) });
    expect(new Set(swept.map(({ digest }) => digest)).size).toBe(6);
    const lines = readFileSync(out, "utf8").trimEnd().split("\n");
    expect([lines[0], lines.length]).toEqual(["run,seed,outcome,ticks,digest,neighbours,carrots", 1201]);
    expect(lines[601]).toMatch(new RegExp(`^0,${runSeed(1, 0)},.*,8,1$`));
  });

  test("compares scenarios, and things in them, in one table and one report", async () => {
    const file = scratch();
    const copy = file("copy.yaml", readFileSync("scenarios/tutorial.yaml"));
    const sweep = ["--sweep", "creatures.jailer.room=guardroom,porch", "--report", file("report.html")];
    const { stdout } = await warren(["stress", "tutorial", copy, "--runs", 20, "--workers", 1, ...sweep]);
    expect(stdout).toMatch(/^Scenario +creatures.jailer.room +.*Mean ticks +catches.mean/m);
    expect(stdout.match(/ (guardroom|porch) .*% \([\d.]+-[\d.]+\)/g)).toHaveLength(4);
    expect(readFileSync(file("report.html"), "utf8")).toContain("creatures.jailer.room");
  });
});

describe("a fault", () => {
  test("in an invariant is counted, and comes with a command that shows it", async () => {
    const env = { PLANT: "corner" };
    // A broken run is shrunk, and saved in the working folder.
    const cwd = scratch()();
    const args = [...RACE, "--runs", 100, ...PLANTED, "--set", "runners.B.at=[2, 2]"];
    const [[sampled], [all]] = await Promise.all(
      [[], ["--invariants", "all"]].map((flags) => warrenJson([...args, ...flags], { env, cwd, status: 1 })),
    );
    expect(all.violations).toBeGreaterThan(sampled.violations);
    expect(all.outcomes.violation.count).toBe(all.violations);
    expect(Object.values(all.outcomes).reduce((sum, { count }) => sum + count, 0)).toBe(100);
    const [{ command, ticks, detail }] = all.broken;
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
      .trimEnd()
      .split("\n");
    const replay = await warren([...words.slice(1), "--workers", 1, "--quiet"], { env, cwd });
    expect(replay.status).toBe(1);
    expect(replay.stderr).toContain(detail);
    expect(replay.stderr).toContain(`tick ${ticks}`);
  });

  test.each([
    ["thrower", [], "failed"],
    ["spinner", ["--patience", 0.5], "hung"],
    ["blocker", ["--patience", 1, "--threaded"], "hung"],
    ["quitter", [], "kept ending its thread"],
  ])("in a %s %s ends the test with the creature, the tick and the seed", async (behaviour, flags, what) => {
    const args = [...RACE, ...PLANTED, "--runs", 1, "--set", `runners.M.behaviour=${behaviour}`];
    const { status, stderr } = await warren([...args, ...flags]);
    expect(status).toBe(3);
    expect(stderr).toContain(`Marvin (${behaviour}) ${what} in tick 3 of seed ${runSeed(1, 0)}`);
  });

  test("in an invariant that hangs is named, with its combination", async () => {
    const args = [...RACE, ...PLANTED, "--patience", 0.5, "--sweep", "width=4,5"];
    const { status, stderr } = await warren(args, { env: { PLANT: "hang" } });
    expect(status).toBe(3);
    expect(stderr).toContain("In race with width=4: A rule or invariant of race hung in tick 0");
  });

  test("that is an outgrown capacity ends its run alone, however it is played", async () => {
    const model = ["stress", "wolf-sheep", "--set", "sheepBirth=0.2", "--set", "maxTicks=6", "--seed", 1, "--runs", 3];
    const args = [...model, "--workers", 1, "--sweep", "capacity=99,130,5000"];
    const { status, stdout, stderr } = await warren([...args, "--json"]);
    const local = jsonLines(stdout).map(untimed);
    expect([status, local.map(({ violations }) => violations)]).toEqual([1, [3, 2, 0]]);
    expect(stderr).toContain("Raise it with --set capacity=N.");
    expect(await summaries([...args, "--threaded"], { status: 1 })).toEqual(local);
    expect(await summaries([...args, "--chaos"], { status: 1 })).toMatchObject(local);
  });

  test("that kills a thread once changes nothing", async () => {
    const MARK = scratch()("died");
    const args = [...RACE, "--runs", 2000, ...PLANTED];
    const [calm, hit] = await Promise.all([
      summaries(args),
      summaries(args.with(args.indexOf("--workers") + 1, 2), { env: { PLANT: "die-once", MARK } }),
    ]);
    expect(existsSync(MARK)).toBe(true);
    expect(hit).toEqual(calm);
  });
});

describe("before any run", () => {
  test.each([
    [["--set", "order=arrival"], "Add --threaded"],
    [["--sweep", "widht=4,5"], '--sweep widht=4: There is no option "widht". Did you mean "width"?'],
    [["--sweep", "width=4,5", "--set", "height=x"], "--set height=x: "],
    [["--shard", "3/2"], "I/N"],
    [["--out", "runs.txt"], ".csv or .jsonl"],
    [["--out", "no/such/folder.csv"], "no such file or folder"],
    [["--report", "no/such/folder.html"], "no such file or folder"],
  ])("%s is refused", async (flags, message) => {
    const { status, stdout, stderr } = await warren([...RACE, "--runs", "1e11", ...flags]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(message);
  });

  test.each([
    ["--out", "runs.csv"],
    ["--report", "runs.html"],
  ])("a file of %s is kept, unless forced", async (flag, name) => {
    const path = scratch()(name, "precious");
    expect(await warren([...RACE, flag, path])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("--force"),
    });
    expect(readFileSync(path, "utf8")).toBe("precious");
    expect((await warren([...RACE, "--runs", 2, flag, path, "--force"])).status).toBe(0);
    expect(readFileSync(path, "utf8")).not.toContain("precious");
  });
});

test.skipIf(!existsSync("/dev/full"))("a full disk is a clear error", async () => {
  const out = scratch()("full.jsonl");
  symlinkSync("/dev/full", out);
  expect(await warren([...RACE, "--out", out])).toMatchObject({
    status: 2,
    stderr: `warren: Cannot write ${out}: the disk is full.\n`,
  });
});

test("a test without --queue never loads BullMQ or Redis's client", () => {
  const spy = `process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")))`;
  const preload = scratch()("spy.cjs", spy);
  const script = `"$0" --require "$1" "$2" stress race --runs 1 2>&1`;
  const loaded = execFileSync("sh", ["-c", script, process.execPath, preload, MAIN], { encoding: "utf8" });
  expect(loaded).toContain("piscina");
  expect(loaded).not.toMatch(/bullmq|ioredis/);
});
