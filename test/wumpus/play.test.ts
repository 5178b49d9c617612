import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { cave } from "./cave.js";

const page = readFileSync(join(ROOT, "docs/wumpus.md"), "utf8");

test("the manual's transcript is what the game prints", async () => {
  const [, command, transcript] = page.match(/^\$ warren (.*)\n([^`]*)```/m);
  const input = [...transcript.matchAll(/^(?:\d+\. )?Enter .*: (.*)$/gm)].map(([, typed]) => typed);
  expect((await warren(command.split(" "), { input })).stdout).toBe(transcript);
});

test("the manual's scenario file places its pieces, and --set outranks it", async () => {
  const file = scratch()("armed.yaml", page.match(/```yaml\n([^`]*)```/)[1]);
  const [{ state }] = await warrenJson(["play", file, "--workers", 1, "--reveal", "--set", "start.player=9"]);
  expect([state.player, state.pits[0], state.arrow]).toEqual([9, 13, -1]);
});

test("a word in the middle of a question refuses the whole command, and drops the rest of its line", async () => {
  const input = ["r 1 13 16 17 19 20 -1", "S", "2", "x 5 m 2", "m", "5"];
  const lines = await warrenJson(["play", "wumpus-course", "--workers", 1], { input });
  expect(lines.slice(2).map(({ ok, tick, view }) => [ok, tick, view.room])).toEqual([
    [false, 0, 1],
    [true, 1, 5],
  ]);
});

test("a spectator is told that the logician waits", async () => {
  const { stdout } = await warren(["watch", "wumpus", "--seed", 10, "--plain", "--speed", "max", "--workers", 1]);
  expect(stdout.match(/^The player waits\.$/gm)).toHaveLength(19);
  expect(stdout).toContain("digest c85725c0364c44fc");
});

test("a wrong guess says where the Wumpus was", () => {
  expect(cave([1, 13, 16, 17, 19, 20, 12]).type("g 3").text).toContain("It is not there, but in room 13.");
});
