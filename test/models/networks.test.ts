import { expect, test } from "vitest";
import { COMPASS, defineGame } from "../../src/define.js";
import { startedRun } from "../../src/engine/local-run.js";

/** A run with a creature on each square of a space. */
function runOn(open, seed = 1) {
  const game = defineGame({
    name: "space",
    messages: ["hello"],
    cast: () => ({ kinds: { creature: { capacity: 8 } } }),
    open(_, columns) {
      const space = open(columns);
      return { space, all: columns.population("creature", space) };
    },
    start({ space, all }) {
      for (let square = 0; square < Math.min(8, space.squares); square++) all.add(square);
    },
    resolve: (_, tick) => tick.send("hello", undefined, 1),
  });
  return startedRun(game, { game: "space", name: "", options: { maxTicks: 9 }, setup: {} }, seed);
}

const network = (shape, seed) => runOn((columns) => columns.network(shape), seed).world.space;
const grid = (shape) => runOn((columns) => columns.grid(shape)).world.space;
const listsOf = (space) => Array.from({ length: space.squares }, (_, node) => space.neighbours(node));
const degreesOf = (space) => listsOf(space).map((list) => list.length);

const LINKS = ["ab", "cb", "ba", "cd", "ee", "ab"].map((pair) => [...pair]);

test("a list of links works both ways, and a repeat or a loop adds nothing", () => {
  const space = network({ links: LINKS });
  expect(listsOf(space)).toEqual([[1], [0, 2], [1, 3], [2], []]);
  expect([space.nodes, space.linkCount, space.name(4)]).toEqual([5, 3, "e"]);
  expect(space.distancesFrom(0)).toEqual([0, 1, 2, 3, Infinity]);
  expect([space.distance(3, 1), space.distance(2, 2), space.distance(0, 4)]).toEqual([2, 0, Infinity]);
  expect(() => space.neighbours(5)).toThrow("no node 5");
});

test("a creature on a network is heard by its neighbours", () => {
  const run = runOn((columns) => columns.network({ links: LINKS }));
  run.step();
  expect(run.messenger.sent).toMatchObject([{ place: 1, hearers: [0, 2] }]);
});

test.each(["random", "small-world", "scale-free"])("a %s network is its seed's, and has its degree", (shape) => {
  const lists = listsOf(network({ nodes: 3000, degree: 5, shape }));
  expect(lists.flat().length / 3000).toBeCloseTo(5, 0);
  const isSound = (list, node) => list.every((other, at) => other !== node && !(list[at - 1] >= other));
  expect(lists.every(isSound)).toBe(true);
  expect(lists.every((list, node) => list.every((other) => lists[other].includes(node)))).toBe(true);
  expect(listsOf(network({ nodes: 3000, degree: 5, shape }))).toEqual(lists);
  expect(listsOf(network({ nodes: 3000, degree: 5, shape }, 2))).not.toEqual(lists);
  for (const nodes of [0, 1, 2, 3, 4, 9]) {
    for (const degree of [0, 1e-300, 0.5, 1, 3, 99]) {
      expect(listsOf(network({ nodes, degree, shape })).every(isSound)).toBe(true);
    }
  }
});

test("a random network links each pair with the same chance", () => {
  const run = runOn((columns) => columns.network({ nodes: 5, degree: 1.2 }));
  const counts = new Map();
  for (let seed = 0; seed < 4000; seed++) {
    run.start(seed);
    const pairs = listsOf(run.world.space).flatMap((list, node) => list.map((other) => `${node} ${other}`));
    for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  expect(counts.size).toBe(20);
  for (const count of counts.values()) expect(Math.abs(count / 4000 - 0.3)).toBeLessThan(0.03);
  expect(degreesOf(network({ nodes: 6, degree: 5 }))).toEqual([5, 5, 5, 5, 5, 5]);
});

test("a small world is a ring with short cuts, and a scale-free network has hubs", () => {
  const ring = network({ nodes: 400, degree: 4, shape: "small-world", rewire: 0 });
  expect([ring.neighbours(0), ring.distance(0, 200)]).toEqual([[1, 2, 398, 399], 100]);
  const small = network({ nodes: 400, degree: 4, shape: "small-world" });
  expect(small.linkCount).toBe(800);
  expect(small.distance(0, 200)).toBeLessThan(20);
  const largest = (shape) => Math.max(...degreesOf(network({ nodes: 3000, degree: 4, shape })));
  expect(largest("scale-free")).toBeGreaterThan(4 * largest("random"));
});

test("going back restores a drawn network", () => {
  const run = runOn((columns) => columns.network({ nodes: 50, degree: 3 }));
  const [saved, lists] = [run.save(), listsOf(run.world.space)];
  run.start(2);
  run.restore(saved);
  expect(listsOf(run.world.space)).toEqual(lists);
});

test.each([
  [{ nodes: 1e6, degree: 100 }, "20,000,000 links"],
  [{ nodes: 9, degree: 2, shape: "smallworld" }, 'Did you mean "small-world"'],
  [{ nodes: 9 }, "`degree`"],
  [{ links: [["a", "b", "c"]] }, "list of pairs"],
])("the network %j is refused", (shape, words) => {
  expect(() => network(shape)).toThrow(words);
});

test("a grid has distances, and diagonal steps", () => {
  const across = (shape) => grid({ width: 5, height: 4, ...shape }).distance(0, 19);
  expect([across({}), across({ diagonals: true }), across({ wrap: true })]).toEqual([7, 4, 2]);
  expect(grid({ width: 2, height: 2 }).distancesFrom(1)).toEqual([1, 0, 2, 1]);
  const space = grid({ width: 3, height: 3, diagonals: true });
  expect(COMPASS.map((_, way) => space.compassStep(4, way))).toEqual([4, 1, 5, 7, 3, 2, 8, 6, 0]);
  expect([space.compassStep(0, 5), space.step(4, 5)]).toEqual([0, 4]);
});
