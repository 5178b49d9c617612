import { expect, test } from "vitest";
import { parse } from "yaml";
import { Level } from "../../src/games/maze/editor/level.js";
import { advised, leadershipAdvice } from "../../src/games/maze/editor/page/advice.js";
import { compileText } from "../../src/scenario/compile.js";
import { scratch, warren } from "../support/warren.js";

const maze = (text) => `version: 1\ngame: maze\n${text}`;
const EXIT = "exit: 0\ndoors: [{ from: a, to: outside }]";

test.each([
  [`rooms: [a]\n${EXIT}\ncreatures: []`, ["player"]],
  [`rooms: [a]\n${EXIT}\ncreatures: [{ kind: guard, room: a }]`, ["player"]],
  ["rooms: [a]\ndoors: []\ncreatures: [{ kind: player, room: a }]", ["exit"]],
  ["rooms: []\ndoors: []\ncreatures: []", ["room", "exit", "player"]],
  [`rooms: [a]\n${EXIT}\ncreatures: [{ kind: player, room: b }]`, [undefined]],
])("what is missing from %j is named once, with its tool", async (text, tools) => {
  const { faults } = await compileText(maze(text));
  expect(advised(faults, new Level(parse(text))).map(({ tool }) => tool)).toEqual(tools);
});

test("the leadership is named where it keeps the player from outnumbering guards", async () => {
  const text = `exit: 1
rooms: [a, b]
doors: [{ from: a, to: b }, { from: b, to: outside }]
creatures:
  - { kind: player, room: a }
${"  - { kind: escapee, room: a }\n  - { kind: guard, room: b }\n".repeat(2)}`;
  const { stdout } = await warren(["check", scratch()("held.yaml", maze(text)), "--json", "--runs", 0, "--seed", 1]);
  const { reason } = JSON.parse(stdout);
  const level = new Level(parse(text));
  expect(leadershipAdvice(level, reason)).toContain("Leadership is 1, so the player can lead only 1 of the 2 escapees");
  expect(leadershipAdvice(level, "The gate (the exit) is locked and has no key.")).toBeUndefined();
  level.setOption("leadership", 2);
  expect(leadershipAdvice(level, reason)).toBeUndefined();
});
