import { execFileSync, spawnSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { shellWord } from "../../src/core/words.js";
import { OutputFile, writeFile } from "../../src/host/files.js";
import { killShell, startShell } from "../../src/host/shell.js";
import { jsonLines, MAIN, scratch, start, warren, warrenJson } from "../support/warren.js";
import { until } from "./support.js";

const BUSY = { status: 2, stderr: expect.stringContaining("is being written by another command") };
const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
/** Runs a shell script in which `warren` is the built command. */
const inShell = (script, cwd) =>
  spawnSync("sh", ["-c", `warren() { "${process.execPath}" "${MAIN}" "$@"; }; ${script}`], { cwd, encoding: "utf8" });

describe("a file", () => {
  test("has one writer under any name, also after it is replaced, and is gone if nothing was written", () => {
    const file = scratch();
    const first = new OutputFile(file("a"));
    symlinkSync(file("a"), file("b"));
    expect(() => writeFile(file("b"), "theirs", { overwrite: true })).toThrow("is being written");
    first.replace("ours");
    expect(() => writeFile(file("b"), "theirs", { overwrite: true })).toThrow("is being written");
    first.close();
    expect(() => writeFile(file("b"), "theirs")).toThrow("exists already");
    writeFile(file("b"), "theirs", { overwrite: true });
    new OutputFile(file("c")).close();
    expect([readdirSync(file()), readFileSync(file("a"), "utf8")]).toEqual([["a", "b"], "theirs"]);
  });

  test("of a running test is refused to a second one, and a doubled Ctrl-C still prints the summary", async () => {
    const file = scratch();
    const args = ["stress", "race", "--runs", "1e9", "--workers", 1, "--json"];
    const first = start([...args, "--checkpoint", file("saved"), "--out", file("rows.csv")]);
    await until(() => sizeOf(file("rows.csv")) > 100);
    expect(await warren([...args, "--checkpoint", file("saved"), "--out", file("other.csv")])).toMatchObject(BUSY);
    expect(await warren([...args, "--out", file("rows.csv"), "--force"])).toMatchObject(BUSY);
    first.child.kill("SIGINT");
    await delay(2);
    first.child.kill("SIGINT");
    const { status, stdout } = await first.done;
    const rows = readFileSync(file("rows.csv"), "utf8").split("\n").length - 2;
    expect([status, jsonLines(stdout)]).toMatchObject([130, [{ interrupted: true, runs: rows }]]);
    expect(readdirSync(file())).toEqual(["rows.csv", "saved"]);
  });

  test("that is being recorded is refused to a second game, until the first is killed", async () => {
    const game = scratch()("game");
    await warren(["play", "tutorial", "--workers", 1, "--record", game], { input: ["wait"] });
    const args = ["play", "--resume", game, "--workers", 1, "--record", game];
    const first = start([...args, "--json"]);
    first.child.stdin.write("wait\n");
    await until(() => first.output.stdout.includes('"tick":2'));
    expect(await warren(args, { input: ["wait"] })).toMatchObject(BUSY);
    first.child.kill("SIGKILL");
    await first.done;
    expect((await warrenJson(args, { input: ["wait"] })).map(({ tick }) => tick)).toEqual([2, 3]);
  });

  test("that is resumed is left as it was by Ctrl-C, with nothing beside it", async () => {
    const file = scratch();
    const world = file("world.txt", "2 1 0 1\n0 1 0\n0 0 0\n0 0\n0\n");
    await warren([
      "watch",
      world,
      "--quiet",
      "--set",
      "maxTicks=5000",
      "--set",
      "player=random",
      "--record",
      file("game"),
    ]);
    const before = readFileSync(file("game"), "utf8");
    const { child, done } = start(["watch", "--resume", file("game"), "--record", file("game")]);
    await until(() => readdirSync(file()).length > 2);
    child.kill("SIGINT");
    expect((await done).status).toBe(130);
    expect([readdirSync(file()), readFileSync(file("game"), "utf8") === before]).toEqual([["game", "world.txt"], true]);
  });

  test("that the command reads is never overwritten, however it is named", async () => {
    const file = scratch();
    const text = readFileSync("scenarios/tutorial.yaml", "utf8");
    const level = file("level.yaml", text);
    linkSync(level, file("hard.csv"));
    symlinkSync(level, file("soft.html"));
    const results = [
      await warren(["stress", level, "--workers", 1, "--out", file("hard.csv"), "--force"]),
      await warren(["stress", level, "--report", file("soft.html"), "--force"]),
      await warren(["watch", level, "--record", file("hard.csv"), "--force"]),
      inShell("warren watch - --record level.yaml --force < level.yaml", file()),
    ];
    for (const { status, stderr } of results)
      expect([status, stderr]).toEqual([2, expect.stringContaining("one of this command's inputs")]);
    expect(readFileSync(level, "utf8")).toBe(text);
    expect(() => new OutputFile("scenarios/tutorial.yaml", { overwrite: true, inputs: ["tutorial"] })).toThrow(
      "inputs",
    );
  });

  test("that a loaded module imports, or a bot's command names, is an input too", async () => {
    const file = scratch();
    const load = file("mine.ts", 'await import("./helper.js");');
    file("helper.ts", 'import "warren-sim"; export { default } from "./weights.json";');
    const kept = [file("helper.ts"), file("weights.json", "[1]"), file("my table.csv", "1,2")];
    const options = { overwrite: true, inputs: [load] };
    for (const path of kept.slice(0, 2)) expect(() => writeFile(path, "lost", options)).toThrow("inputs");
    writeFile(file("other.json", "[2]"), "[3]", options);
    for (const [flag, name] of [
      ["--out", "'my table.csv'"],
      ["--out", '--table="my table.csv"'],
      ["--series", "<my\\ table.csv"],
    ]) {
      const args = ["stress", "race", "--workers", 1, "--bot", `cat ${name}`, flag, kept[2], "--force"];
      expect((await warren(args, { cwd: file() })).stderr).toContain("one of this command's inputs");
    }
  });

  test("that takes only a part is an error, and no half page or row is left", () => {
    const file = scratch();
    const full = { status: 2, stderr: expect.stringContaining("the file has reached the size limit") };
    expect(inShell("ulimit -f 1; warren convert prison --format yaml > x", file())).toMatchObject(full);
    expect(inShell("ulimit -f 1; warren stress race --runs 1 --report page.html", file())).toMatchObject(full);
    expect(inShell("ulimit -f 1; warren watch race --seed 1 --workers 1 --quiet --series t.csv", file())).toMatchObject(
      full,
    );
    expect(readdirSync(file())).toEqual(["t.csv", "x"]);
    expect(readFileSync(file("t.csv"), "utf8")).toMatch(/^(([^,\n]+,){8}[^,\n]+\n)+$/);
  });
});

test("one Ctrl-C stops generate in the middle of its work", async () => {
  // A second thread sends the signal, once the world has begun to take up memory.
  const poll = `const timer = setInterval(() => {
    if (process.memoryUsage.rss() < 130e6) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGINT");
  }, 5)`;
  const preload = scratch()(
    "interrupt.cjs",
    `const { Worker, isMainThread } = require("node:worker_threads");
    if (isMainThread) new Worker(${JSON.stringify(poll)}, { eval: true }).unref();`,
  );
  const { done } = start(["generate", "maze", "--rooms", 1_000_000], { env: { NODE_OPTIONS: `--require ${preload}` } });
  const { status, stdout } = await done;
  expect([status, stdout.length]).toEqual([130, 0]);
});

describe("on Windows", () => {
  function asWindows(action) {
    const own = Object.getOwnPropertyDescriptor(process, "platform");
    Object.defineProperty(process, "platform", { value: "win32" });
    try {
      return action();
    } finally {
      Object.defineProperty(process, "platform", own);
    }
  }

  test("printed commands have double quotes", () => {
    const words = ["C:\\levels\\a.yaml", "my level.yaml", "at=[1,2]", 'say "hi"'];
    expect(asWindows(() => words.map(shellWord))).toEqual([words[0], '"my level.yaml"', '"at=[1,2]"', '"say ""hi"""']);
    const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${words.map(shellWord).join(" ")}`], {
      encoding: "utf8",
    });
    expect(printed.trimEnd().split("\n")).toEqual(words);
  });

  test("a bot's whole tree of processes is handed to taskkill", async () => {
    const file = scratch();
    execFileSync("chmod", ["+x", file("taskkill", `#!/bin/sh\necho "$@" > ${file("asked")}; kill $2\n`)]);
    const env = { ...process.env, PATH: `${file()}:${process.env.PATH}` };
    const child = asWindows(() => startShell("echo $$; exec cat", { env }));
    onTestFinished(() => void child.stdin.end());
    const pid = String(await new Promise((said) => child.stdout.once("data", said))).trim();
    killShell(child);
    await new Promise((gone) => child.once("exit", gone));
    expect(readFileSync(file("asked"), "utf8")).toBe(`/pid ${pid} /t /f\n`);
  });
});
