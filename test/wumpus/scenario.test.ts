import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { COURSE, scenarioOf } from "./cave.js";

const { warnings } = await game.analysis();

test.each([
  [[], {}, []],
  [[1, 13, 16, 17, 9, 4, 12], {}, []],
  [[1, 2, 5, 8], COURSE, [/certain death/]],
  [[1, 2, 5, 8], {}, [/leads to a hazard/]],
  [[1, 0, 5, 8, 2], { snatch: 0 }, []],
  [[13, 0, 2, 5, 8, 0, 1], {}, [/wall off room 1, and with that the arrow/]],
  [[0, 3, 5, 8, 10], {}, [/wall off rooms 1 and 2\./]],
  [[1, 0, 1], {}, [/starts with pit1 in room 1/]],
  [[0, 0, 4, 4, 0, 0, 4], {}, [/Both pits/, /never be picked up/]],
])("the start %j with %j is warned of as %s", (start, options, expected) => {
  expect(warnings(scenarioOf(start, options).setup)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("the schema takes rooms, and -1 for the arrow alone", async () => {
  const schema = await game.format.schema();
  const starts = [{ player: 20, arrow: -1 }, { player: -1 }, { pit1: 21 }, { pit1: 1.5 }, { pit3: 1 }];
  expect(starts.map((start) => schema.safeParse({ start }).success)).toEqual([true, false, false, false, false]);
});

test("an arrow in room 0 is refused at its field", () => {
  const fail = (path, message) => {
    throw new Error(`${path.join(".")}: ${message}`);
  };
  expect(() => game.format.compile({ start: { arrow: 0 } }, { options: {}, fail })).toThrow(
    /^start.arrow: .* no room 0/,
  );
});
