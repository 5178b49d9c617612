import { expect, test } from "vitest";
import { scratch, warren, warrenJson } from "../support/warren.js";

const AMBUSH = `version: 1
game: race
options: { width: 4, height: 1, carrots: 1, shiftEvery: 0 }
runners:
  - { name: B, at: [0, 0] }
  - { name: M, at: [1, 0], behaviour: seeker }
pieces: { carrots: [[2, 0]], mountain: [3, 0] }
`;

test("a human can steer Marvin to a win, and a refused move spends no tick", async () => {
  const file = scratch()("ambush.yaml", AMBUSH);
  const lines = await warrenJson(["play", file, "--set", "human=m", "--reveal"], { input: ["n", "E", "e"] });
  expect(lines.slice(1).map(({ tick, ok, outcome }) => [tick, ok, outcome])).toEqual([
    [0, false, null],
    [1, true, null],
    [2, true, "M"],
  ]);
  expect(lines.at(-1).state).toMatchObject({
    mountain: [3, 0],
    carrots: [],
    runners: [{ id: "B" }, { id: "M", at: [3, 0], carrots: 1 }],
  });
});

test("once the human is eliminated, the race plays itself out", async () => {
  const cornered = AMBUSH.replace("[[2, 0]], mountain: [3, 0]", "[[3, 0]], mountain: [2, 0]").replace(
    "shiftEvery: 0",
    "shiftEvery: 1",
  );
  const { stdout, status } = await warren(["play", scratch()("cornered.yaml", cornered), "--seed", 1, "--workers", 1], {
    input: ["wait"],
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Marvin eliminates you.*Marvin climbs the mountain/s);
});
