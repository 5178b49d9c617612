import { expect, test } from "vitest";
import { parse } from "yaml";
import { Level } from "../../src/games/maze/editor/level.js";
import { advised } from "../../src/games/maze/editor/page/advice.js";
import { compileText } from "../../src/scenario/compile.js";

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
