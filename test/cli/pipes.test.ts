import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { execute } from "../../src/tools/course/program.js";
import { jsonLines, scratch, start, warren, warrenJson } from "../support/warren.js";

/** Runs a command whose reader has gone before it prints anything. */
function unread(args, input = "") {
  const { child, done } = start(args);
  child.stdout.destroy();
  child.stdin.end(input);
  return done;
}

describe("when its reader has gone", () => {
  test("check keeps its verdict", async () => {
    const args = ["check", "tutorial", "--set", "leadership=0", "--runs", 5, "--workers", 1];
    expect((await unread(args)).status).toBe(1);
  });

  test("stress plays the whole sweep, writes its report and fails its expectation", async () => {
    const report = scratch()("r.html");
    const args = ["stress", "race", "--runs", 20, "--workers", 1, "--sweep", "width=5,6", "--json"];
    const result = await unread([...args, "--expect", "M>0.99", "--report", report]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/width=6.*M>0.99|M>0.99.*width=6/s) });
    expect(existsSync(report)).toBe(true);
  });

  test("watch finishes its recording at full speed, and replay still verifies", async () => {
    const file = scratch();
    const args = ["watch", "race", "--seed", 1, "--workers", 1, "--speed", 0.1, "--record", file("game")];
    expect(await unread(args)).toMatchObject({ status: 0, stderr: "" });
    expect((await warrenJson(["replay", file("game")])).at(-1).outcome).not.toBeNull();
    expect(await unread(["replay", file("game")])).toMatchObject({ status: 0, stderr: "" });
  });

  test("play records all the moves that it was given", async () => {
    const game = scratch()("game");
    await unread(["play", "tutorial", "--workers", 1, "--record", game, "--json"], "wait\nwait\nwait\n");
    expect((await warrenJson(["replay", game])).at(-1).tick).toBe(3);
  });
});

describe.skipIf(process.platform === "win32")("a user's program", () => {
  test("may open its standard streams by name, also after its input has ended", async () => {
    const command = "sleep 0.1; cat /dev/stdin > /dev/stdout; echo oops > /dev/stderr; exit 7";
    expect(await execute(command, "one\ntwo\n", 30_000)).toEqual({ stdout: "one\ntwo\n", stderr: "oops\n", status: 7 });
  });

  test("is heard to the end, though what it left running is killed", async () => {
    const { stdout, status, mishap } = await execute("sleep 600 & seq 100000", "", 30_000);
    expect([stdout.endsWith("\n100000\n"), status, mishap]).toEqual([true, 0, undefined]);
  });

  test("plays as a bot through /dev/stdin", async () => {
    const seen = scratch()("seen");
    const bot = `while read -r line; do printf '%s\\n' "$line" >> ${seen}; echo quit; done < /dev/stdin > /dev/stdout`;
    const { status } = await warren(["stress", "tutorial", "--runs", 1, "--workers", 1, "--bot", bot]);
    expect([status, jsonLines(readFileSync(seen, "utf8"))[0].tick]).toEqual([0, 0]);
  });
});
