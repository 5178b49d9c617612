import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { compileText } from "../../src/scenario/compile.js";
import { ROOT } from "../support/files.js";
import { COURSE, distinct, overSeeds, scenarioOf, share } from "./cave.js";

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

const faultsOf = async (yaml) =>
  (await compileText(`version: 1\ngame: wumpus\n${yaml}`)).faults.map(({ path }) => path.join("."));

test("every fault of a start is reported, each at its field", async () => {
  const start = "start: { player: 1, wumpus: 2, pit1: 5, pit2: 3, bats1: 21, arrow: 0 }";
  expect((await faultsOf(start)).sort()).toEqual(["start.arrow", "start.bats1"]);
  expect((await faultsOf(`options: { start: safe }\n${start}`)).sort()).toEqual(
    ["arrow", "bats1", "pit1", "wumpus"].map((piece) => `start.${piece}`),
  );
});

test("a safe start has no warning, begins in any room, and still has seven pieces apart", () => {
  const starts = (start, options) =>
    overSeeds(600, start, options, ({ view, run }) => ({ ...view(), apart: new Set(run.world.rooms).size }));
  const safe = starts([], { start: "safe" });
  expect(safe.filter(({ warnings, apart }) => warnings.length > 0 || apart !== 7)).toEqual([]);
  expect(distinct(safe.map(({ room }) => room))).toHaveLength(20);
  expect(share(starts([], { start: "random" }), ({ warnings }) => warnings.length > 0)).toBeGreaterThan(0.5);
  const placed = starts([0, 1, 3, 15, 18], { start: "safe" });
  expect(distinct(placed.map(({ room }) => room))).toEqual([7, 10, 11, 13, 20]);
  expect(placed.flatMap(({ warnings }) => warnings)).toEqual([]);
});

test("a scenario that does not ask for a safe start has the options and setup that stored runs know it by", async () => {
  const header = readFileSync(join(ROOT, "test/fixtures/recordings/wumpus-v1.jsonl"), "utf8").split("\n")[0];
  const { scenario } = await compileText("version: 1\ngame: wumpus\noptions: { snatch: 1 }");
  const text = ({ options, setup }) => JSON.stringify([options, setup]);
  expect(text(scenario)).toBe(text(JSON.parse(header).scenario));
});
