import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { runSeed } from "../../src/core/dice.js";
import { jsonLines, scratch, start, warren, warrenJson } from "../support/warren.js";

const bot = (habit) => `node ${join(import.meta.dirname, "scripted.mjs")} ${habit}`;
const stress = (scenario, command, ...flags) => ["stress", scenario, "--seed", 1, "--bot", command, ...flags];

/** The summary of one worker's games, and every line that its bot got. */
async function overhear(args) {
  const log = scratch()("log");
  const logged = args.map((arg, at) => (args[at - 1] === "--bot" ? `LOG='${log}' ${arg}` : arg));
  const [summary] = await warrenJson([...logged, "--workers", 1]);
  const text = readFileSync(log, "utf8");
  return { summary, text, lines: jsonLines(text) };
}

test("the example bot wins most hunts, on the built-in bots' seeds", async () => {
  const file = scratch();
  const [[summary]] = await Promise.all([
    warrenJson(stress("wumpus", "python3 examples/bot.py", "--runs", 100, "--workers", 1, "--out", file("bot.jsonl"))),
    warrenJson(["stress", "wumpus", "--seed", 1, "--runs", 100, "--workers", 1, "--out", file("own.jsonl")]),
  ]);
  const seeds = (name) => jsonLines(readFileSync(file(name), "utf8")).map(({ seed }) => seed);
  expect(seeds("bot.jsonl")).toEqual(seeds("own.jsonl"));
  expect(summary.outcomes.won.rate).toBeGreaterThan(0.6);
  expect(summary.bot).toEqual({ command: "python3 examples/bot.py", refusals: 0, forfeits: 0 });
  expect(summary.lengths.won.typical.command).toMatch(/^warren play wumpus --seed \d+$/);
});

test.each(["wumpus", "race"])("a bot gets the very lines of play --json, game after game, in %s", async (scenario) => {
  const { text, lines } = await overhear(stress(scenario, bot("opening nonsense look"), "--runs", 2));
  const second = lines.findLastIndex(({ command }) => command === null);
  const played = [lines.slice(0, second), lines.slice(second)].map(([{ seed }, ...rest]) =>
    warren(["play", scenario, "--seed", seed, "--workers", 1, "--json"], { input: rest.map(({ command }) => command) }),
  );
  expect((await Promise.all(played)).map(({ stdout }) => stdout).join("")).toBe(text);
});

test("a sweep's shards merge into what one test finds", async () => {
  const file = scratch();
  const args = stress(
    "wumpus",
    bot("first"),
    "--runs",
    20,
    "--sweep",
    "snatch=0,1",
    "--set",
    "maxTicks=30",
    "--workers",
    1,
  );
  const shard = async (index) =>
    file(`${index}.json`, (await warren([...args, "--shard", `${index}/2`, "--json"])).stdout);
  const [whole, ...shards] = await Promise.all([warrenJson(args), shard(1), shard(2)]);
  const untimed = ({ runsPerSecond: _, ...summary }) => summary;
  expect((await warrenJson(["merge", ...shards])).map(untimed)).toEqual(whole.map(untimed));
  expect(whole[0].digest).not.toBe(whole[1].digest);
});

describe("limits", () => {
  test("every kind of help is refused", async () => {
    const saved = scratch()("saved");
    const cheats = ["c", "h", "'R 1 2 3 4 5 6 7'", "HINT", "undo", "'restart # please'", `'save ${saved}'`];
    const { summary, lines } = await overhear(stress("wumpus", bot(`opening ${cheats.join(" ")}`), "--runs", 1));
    for (const line of lines.slice(1, 1 + cheats.length)) {
      expect(line).toMatchObject({ ok: false, tick: 0, assisted: false, digest: lines[0].digest });
      expect(line.text).toContain("A bot plays unassisted");
    }
    expect(summary.bot.refusals).toBe(cheats.length);
    expect(existsSync(saved)).toBe(false);
  });

  test("maxTicks ends a game, and the bot is told", async () => {
    const { summary, lines } = await overhear(stress("prison", bot("always wait"), "--runs", 2, "--set", "maxTicks=5"));
    expect(summary.outcomes.timeout.count).toBe(2);
    expect(lines).toHaveLength(12);
    expect(lines.at(-1)).toMatchObject({ tick: 5, outcome: "timeout", legal: [] });
  });

  test.each([
    ["dance", 4, 8],
    ["look", 101, 0],
  ])("saying only %s forfeits each game after %i commands", async (word, commands, refusals) => {
    const { summary, lines } = await overhear(
      stress("prison", bot(`always ${word}`), "--runs", 2, "--max-refusals", 3),
    );
    expect(summary).toMatchObject({ outcomes: { quit: { count: 2 } }, bot: { refusals, forfeits: 2 } });
    expect(lines).toHaveLength(2 * (1 + commands));
    expect(lines.at(-1)).toMatchObject({ outcome: "quit", text: expect.stringContaining("forfeited") });
  });

  test("an overlong line is one refusal", async () => {
    const { summary, lines } = await overhear(stress("race", bot("rambling"), "--runs", 1));
    expect(lines[1].text).toContain("64 KiB");
    expect(summary.bot.refusals).toBe(1);
  });
});

describe("a bot that fails", () => {
  const third = `after tick 0 of seed ${runSeed(1, 2)}`;
  const first = `after tick 0 of seed ${runSeed(1, 0)}`;

  test.each([
    ["crashes", bot("crashing"), 3, [`${third}: it exited with status 7`, "noise\n  out of \ufffd[31mcheese"]],
    ["stalls", bot("stalling"), 3, [`${third}: it gave no command for 2 s`, "flush"]],
    ["sends half a command", bot("always m"), 3, ['It had sent "m"']],
    ["sends only blank lines", "yes ''", 3, [`${first}: it sent line after line, and no command`]],
    ["never reads", "yes help", 3, ["read none of its input"]],
    ["leaves early", "true", 3, [`${first}: it exited with status 0`, "game after game"]],
    ["does not exist", "./no-such-bot", 2, [`${first}: it could not be started`, "no-such-bot: "]],
  ])("is named with its seed when it %s", async (_, command, status, phrases) => {
    const result = await warren(stress("wumpus", command, "--workers", 1, "--patience", 2));
    for (const phrase of phrases) expect(result.stderr).toContain(phrase);
    expect(result.stderr.length).toBeLessThan(1000);
    expect(result.status).toBe(status);
  });
});

test.each([
  ["ends", undefined],
  ["is interrupted", "SIGINT"],
  ["is killed", "SIGKILL"],
])("each worker has one bot, and no bot or child of one is left when the command %s", async (_, signal) => {
  const file = scratch()("pids", "");
  const args = stress("race", bot("first"), "--workers", 2, "--runs", signal ? 1e9 : 20);
  const { child, done } = start(args, { env: { PIDS: file } });
  const pids = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  const until = (condition) => vi.waitUntil(condition, { timeout: 100_000 });
  if (signal) {
    await until(() => pids().length === 4);
    child.kill(signal);
  }
  await done;
  // A thread that is slow to start may get no run, and then starts no bot.
  expect([2, 4]).toContain(pids().length);
  // A process in state Z is dead, and only waits to be counted by its parent.
  await until(() => /^[Z\s]*$/.test(spawnSync("ps", ["-o", "state=", "-p", pids().join()]).stdout.toString()));
});

test.each([
  [["--bot", "true", "--chaos"], "cannot go with --chaos"],
  [["--bot", "true", "--queue", "redis://"], "never runs a command from --queue"],
  [["--bot", " "], "--bot needs a command"],
  [["--max-refusals", 1], "only has an effect with --bot"],
])("%j is refused", async (flags, words) => {
  const { status, stderr } = await warren(["stress", "race", ...flags]);
  expect(stderr).toContain(words);
  expect(status).toBe(2);
});
