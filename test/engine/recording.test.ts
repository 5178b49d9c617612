import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { loadScenario, start as startRun } from "../../src/index.js";
import { readRecording } from "../../src/scenario/recording-file.js";
import { jsonLines, ROOT, scratch, start, warren, warrenJson } from "../support/warren.js";

async function recordingOf(name, ticks) {
  const run = await startRun(await loadScenario(name), { seed: 11 });
  while (run.report.tick < ticks && run.report.outcome === null) await run.step();
  return run.recording();
}

/** Gives altered lines checksums that hold again. */
function resealed(text) {
  let sum = "";
  return text.replace(/^(.*),"sum":"\w+"\}$/gm, (_, body) => {
    sum = createHash("sha256").update(sum).update(body).digest("hex").slice(0, 16);
    return `${body},"sum":"${sum}"}`;
  });
}

test("a game played in real time replays exactly", async () => {
  const file = scratch()("game.jsonl");
  const { child, output, done } = start([
    "play",
    "prison",
    "--seed",
    3,
    "--realtime",
    "--speed",
    200,
    "--json",
    "--record",
    file,
  ]);
  child.stdin.write("wait\n");
  await vi.waitFor(() => expect(output.stdout).toContain('"tick":5,'), { timeout: 60_000 });
  child.stdin.end("wait\nquit\n");
  const played = jsonLines((await done).stdout);
  expect(played.filter(({ command, tick }) => command === null && tick > 0).length).toBeGreaterThan(3);
  const moments = (lines) => lines.map(({ tick, command, outcome, digest }) => ({ tick, command, outcome, digest }));
  expect(moments(await warrenJson(["replay", file]))).toEqual(moments(played));
});

test("a recording cut off by kill -9 holds every tick that was shown, and can be resumed in place", async () => {
  const file = scratch()("run.jsonl");
  const { child, output, done } = start(["watch", "prison", "--seed", 3, "--speed", 20, "--json", "--record", file]);
  await vi.waitFor(() => expect(output.stdout).toContain('"tick":3,'), { timeout: 60_000, interval: 5 });
  child.kill("SIGKILL");
  const shown = jsonLines((await done).stdout.replace(/[^\n]*$/, ""));
  writeFileSync(file, '{"kind":"tick","rou', { flag: "a" });
  const replay = await warren(["replay", file, "--json"]);
  expect(replay.stderr).toMatch(/cut off.*whole ticks/);
  expect(jsonLines(replay.stdout)[shown.length - 1].digest).toBe(shown.at(-1).digest);

  const [whole] = await warrenJson(["watch", "prison", "--seed", 3, "--quiet"]);
  expect(await warrenJson(["watch", "--resume", file, "--record", file, "--quiet"])).toEqual([whole]);
  expect(await warrenJson(["replay", file, "--quiet"])).toEqual([whole]);
});

test("cut at any byte, a recording opens up to its last whole tick", async () => {
  const text = await recordingOf("race", 3);
  const path = scratch();
  for (let length = text.indexOf("\n"); length <= text.length; length++) {
    const { steps } = await readRecording(path("cut", text.slice(0, length)));
    expect(steps.length).toBe(text.slice(0, length + 1).split("\n").length - 2);
  }
});

describe("an altered recording does not verify", () => {
  test.each([
    ["a changed seed", (text) => text.replace('"seed":11', '"seed":12'), /line 1: It does not verify/],
    ["a changed intent", (text) => text.replace(/"intents":\[\d+/, '"intents":[999'), /line 2: It does not verify/],
    ["a dropped line", (text) => text.split("\n").toSpliced(3, 1).join("\n"), /line 4: It does not verify/],
    [
      "a changed last line",
      (text) => text.replace(/"digest":"(?=.*\n$)/, '"digest":"0').trimEnd(),
      /line 7: It does not/,
    ],
    [
      "a changed intent with new checksums",
      (text) => resealed(text.replace(/"intents":\[\d+/, '"intents":[0')),
      /at tick 1 of seed 11/,
    ],
  ])("%s", async (_, alter, message) => {
    const { status, stderr } = await warren(["replay", scratch()("run.jsonl", alter(await recordingOf("race", 6)))]);
    expect(stderr).toMatch(message);
    expect(status).toBe(1);
  });

  test("whatever is done to its bytes, with a clear error", async () => {
    const bytes = Buffer.from(await recordingOf("tutorial", 5));
    const path = scratch();
    const { steps } = await readRecording(path("whole", bytes));
    const damage = fc.tuple(fc.nat(bytes.length - 1), fc.nat(3), fc.uint8Array({ maxLength: 3 }));
    const holds = async ([at, cut, added]) => {
      const damaged = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]);
      const result = await readRecording(path("damaged", damaged)).catch((error) => error);
      if (result instanceof Error) expect(["Finding", "InputError"]).toContain(result.name);
      else expect(result.steps).toEqual(steps.slice(0, result.steps.length));
    };
    await fc.assert(fc.asyncProperty(damage, holds), { seed: 1, numRuns: 400 });
  });
});

test("a recording survives being saved again on Windows", async () => {
  const text = await recordingOf("race", 4);
  const path = scratch();
  const windows = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(await readRecording(path("windows", windows))).toEqual(await readRecording(path("plain", text)));
});

test("a file that exists is overwritten only when that is asked for", async () => {
  const file = scratch()("precious.txt", "my thesis");
  const refused = await warren(["watch", "race", "--quiet", "--record", file]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/exists already.*--force/) });
  const [, saved] = await warrenJson(["play", "race"], { input: [`save ${file}`] });
  expect(saved).toMatchObject({ ok: false, text: expect.stringContaining("exists already") });
  expect(readFileSync(file, "utf8")).toBe("my thesis");
  await warren(["watch", "race", "--quiet", "--record", file, "--force"]);
  expect(readFileSync(file, "utf8")).toMatch(/^\{"format":"warren-recording","version":1,/);
});

test("a recording replays without the behaviour that made it, and only needs it to go on", async () => {
  const file = scratch()("run.jsonl");
  const load = ["--load", join(ROOT, "examples/napping-guard.ts"), "--set", "guards=napper"];
  const watched = await warrenJson(["watch", "prison", "--seed", 1, "--quiet", "--record", file, ...load]);
  expect(await warrenJson(["replay", file, "--quiet"])).toEqual(watched);
  expect(await warren(["watch", "--resume", file])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"napper".*--load/),
  });
});

test("a race between real threads replays exactly, and --to stops it early", async () => {
  const file = scratch()("run.jsonl");
  const watched = await warrenJson([
    "watch",
    "race",
    "--seed",
    1,
    "--set",
    "order=arrival",
    "--speed",
    "max",
    "--record",
    file,
  ]);
  expect(await warrenJson(["replay", file])).toEqual(watched);
  expect(await warrenJson(["replay", file, "--to", 1])).toEqual(watched.slice(0, 2));
  expect((await warrenJson(["watch", "--resume", file]))[0].digest).toBe(watched.at(-1).digest);
});

test.each([
  [["--seed", 12], /recorded with seed 11/],
  [["prison"], /recorded with another scenario/],
  [["race", "--set", "width=9"], /recorded with another scenario or other options/],
])("resuming with %j is refused", async (args, message) => {
  const file = scratch()("run.jsonl", await recordingOf("race", 2));
  expect(await warren(["watch", "--resume", file, ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ["hello\n", /not a recording/],
  ["", /is empty/],
  ['{"format":"warren-recording","version":4}\n', /version 4. It needs a newer Warren/],
])("%j is refused as bad input", async (text, message) => {
  await expect(readRecording(scratch()("file", text))).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
