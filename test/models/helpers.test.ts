import { expect, test } from "vitest";
import { assign, createMachine } from "xstate";
import { KeyedDice } from "../../src/core/dice.js";
import { startedRun } from "../../src/engine/local-run.js";
import { ColumnStore } from "../../src/engine/state/column-store.js";
import { defineGame, defineRole, NOBODY, NOWHERE, shuffle } from "../../src/index.js";

function started(definition, engine) {
  const game = defineGame({ name: "toy", resolve() {}, ...definition });
  return startedRun(game, { options: { maxTicks: 100 }, setup: {} }, 1, engine);
}

const field = (shape, more = {}, engine) =>
  started(
    {
      cast: () => ({ kinds: { ant: { capacity: 6 }, bee: { capacity: 3 } } }),
      open(_, columns) {
        const grid = columns.grid(shape);
        return { grid, ants: columns.population("ant", grid), bees: columns.population("bee", grid) };
      },
      ...more,
    },
    engine,
  );

test.each([
  [{}, 0, [1, 4]],
  [{ diagonals: true }, 0, [1, 4, 5]],
  [{ radius: 2 }, 0, [1, 2, 4, 5, 8]],
  [{ wrap: true }, 0, [1, 3, 4, 8]],
  [{ wrap: true, radius: 9, diagonals: true }, 5, [0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11]],
])("on a grid of 4 by 3 with %j, the neighbours of %i are %j", (shape, square, expected) => {
  const { grid } = field({ width: 4, height: 3, ...shape }).world;
  expect(grid.neighbours(square).toSorted((a, b) => a - b)).toEqual(expected);
});

test("a step stops at a wall, or wraps", () => {
  const steps = (wrap) => [0, 1, 2, 3, 4, 5].map((way) => field({ width: 4, height: 3, wrap }).world.grid.step(0, way));
  expect([steps(false), steps(true)]).toEqual([
    [0, 0, 1, 4, 0, 0],
    [0, 8, 1, 4, 3, 0],
  ]);
});

test("populations agree with a plain list, through random births, moves and deaths", () => {
  const run = field({ width: 2, height: 2 });
  const { grid, ants, bees } = run.world;
  const dice = KeyedDice.from(1);
  const squares = new Map();
  const fullness = new Set();
  for (let step = 0; step < 500; step++) {
    const kind = [ants, bees][dice.below(2)];
    const [id, square, deed] = [kind.all()[dice.below(kind.count)], dice.below(4), dice.below(3)];
    if (deed === 0 && kind.count < kind.capacity) squares.set(kind.add(square), square);
    else if (deed === 1 && id !== undefined) squares.set(id, kind.moveTo(id, square));
    else if (squares.delete(id)) kind.remove(id);
    const there = [...squares.keys()].filter((other) => squares.get(other) === square);
    expect([...ants.on(square), ...bees.on(square)].sort()).toEqual(there.sort());
    expect([...ants.all(), ...bees.all()]).toEqual([...squares.keys()].sort());
    const empty = [0, 1, 2, 3].filter((at) => ![...squares.values()].includes(at));
    expect(empty.length > 0 ? empty : [NOWHERE]).toContain(grid.randomEmptySquare(dice));
    expect(ants.on(square).length > 0 ? ants.on(square) : [NOBODY]).toContain(ants.randomOn(square, dice));
    fullness.add(empty.length);
  }
  expect(fullness.size).toBe(5);
});

test("a shuffle gives each order equally often", () => {
  const [dice, counts] = [KeyedDice.from(1), {}];
  for (let i = 0; i < 6000; i++) {
    const order = shuffle([1, 2, 3], dice).join("");
    counts[order] = (counts[order] ?? 0) + 1;
  }
  expect(Object.values(counts).map((count) => Math.abs(count - 1000) < 120)).toEqual(Array(6).fill(true));
});

test("in a random order, neither the dead nor the newborn act", () => {
  const acted = [];
  const resolve = ({ ants }, { dice }) =>
    ants.inRandomOrder(dice, (id) => {
      acted.push(id);
      // The newborn gets the number of one that has yet to act.
      for (const other of ants.all()) if (other !== id) ants.remove(other);
      ants.add(0);
    });
  field({ width: 1, height: 1 }, { start: ({ ants }) => [0, 0, 0].map(() => ants.add(0)), resolve }).step();
  expect(acted).toHaveLength(1);
});

test.each([
  ["tables", {}],
  ["actors", {}],
  ["tables", { untabled: new Set() }],
])("on %s, with the context %o, a newborn has a fresh machine and memory in an old number", (engine, more) => {
  const machine = createMachine({
    context: { ...more, grown: false },
    initial: "young",
    states: {
      young: { meta: { tactic: "count" }, after: { 2: { target: "old", guard: ({ context }) => !context.grown } } },
      old: { meta: { tactic: "die" }, entry: assign({ grown: true }) },
    },
  });
  const count = (_, self) => {
    self.remember(0, self.recall(0) + 1);
    return self.recall(0);
  };
  const story = [];
  const run = started(
    {
      roles: [defineRole({ name: "ant", tactics: { count, die: () => -1 }, behaviours: [{ name: "ager", machine }] })],
      cast: () => ({ kinds: { ant: { capacity: 1 } }, memoryWords: 1 }),
      open: (_, columns) => ({ ants: columns.population("ant") }),
      start: ({ ants }) => ants.add(),
      resolve({ ants }, { intents }) {
        story.push(intents[0]);
        if (intents[0] >= 0) return;
        ants.remove(0);
        ants.add();
      },
    },
    engine,
  );
  for (let tick = 0; tick < 7; tick++) run.step();
  expect(story).toEqual([1, 2, -1, 1, 2, -1, 1]);
});

test("a grid is drawn with a dot for each kind, or with the game's layers", () => {
  const start = ({ ants, bees }) => [ants.add(0), bees.add(2)];
  const layersOf = ({ game, world }) => game.telling.scene(world, "spectator", { maxPlaces: 9 }).raster.layers;
  expect(layersOf(field({ width: 3, height: 1 }, { start }))).toMatchObject([
    { shape: "dot", paints: [{ label: "ant", glyph: "A" }], squares: [0, -1, -1] },
    { shape: "dot", paints: [{ label: "bee", glyph: "B" }], squares: [-1, -1, 0] },
  ]);
  const layers = ({ grid }) => [grid.shade("sugar", "#aa5500", 10, (square) => [0, 4.3, 99][square])];
  const [{ paints, squares }] = layersOf(field({ width: 3, height: 1 }, { layers }));
  expect(squares.map((index) => `${paints[index].label} ${paints[index].colour}`)).toEqual([
    "sugar 0 #ffffff",
    "sugar 4.3 #dbb692",
    "sugar 10 #aa5500",
  ]);
});

test("a game with only a state and a step can be played, shown and saved", () => {
  const run = started({
    commands: ["wait", "Pour"],
    open: (_, columns) => ({ level: columns.real("level", 1) }),
    resolve({ level }, { intents }) {
      level[0] += intents[0] * 0.25;
      return level[0] >= 0.5 ? "won" : undefined;
    },
  });
  const { commands, telling } = run.game;
  const saved = run.save();
  const digests = [0, 1].map((intent) => {
    run.restore(saved);
    run.step(intent);
    return run.log.digest();
  });
  expect(digests[0]).not.toBe(digests[1]);
  expect(telling.view(run.world, 0)).toEqual({ level: [0.25] });
  expect(commands.interpret(run.world, "spill")).toEqual({ kind: "refusal", text: "Try Pour, wait or quit." });
  run.step(commands.interpret(run.world, "pour").intent);
  expect(telling.narrate(run.world, { outcome: run.outcome })).toBe('level [0.5].\nThe outcome is "won".');
});

test("a game with its own view shows the player only that", () => {
  const { game, world } = started({
    cast: () => ({ size: 2, player: 1 }),
    open: (_, columns) => ({ cards: columns.rules("cards") }),
    start: ({ cards }) => cards.set([7, 9]),
    telling: { view: ({ cards }, id) => ({ card: cards[id] }) },
  });
  const shown = (viewer) => [
    game.telling.narrate(world, { viewer, outcome: null }),
    ...game.telling.scene(world, viewer).status,
  ];
  expect([shown("player"), shown("spectator")]).toEqual([
    ["card 9.", "card 9"],
    ["cards [7,9].", "cards [7,9]"],
  ]);
});

test.each([
  [{ resolve: () => "wno" }, /"wno". Did you mean "won"/],
  [{ open: (_, columns) => columns.population("ants") }, /"ants". Did you mean "ant"/],
  [{ open: () => ({}) }, /the kind "ant", so it must call columns.population/],
  [{ start: ({ ants }) => ants.add(4) }, /no square 4/],
  [{ start: ({ ants, bees }) => ants.remove(bees.add(0)) }, /no living ant with the number 6/],
  [{ start: ({ grid }) => grid.at(0.5, 1) }, /no position 0.5, 1/],
  [{ start: ({ grid }) => grid.neighbours(grid.at(2, 0)) }, /no square -1/],
])("an author's slip is named: %#", (slip, message) => {
  expect(() => field({ width: 2, height: 2 }, slip).step()).toThrow(message);
});

test("a key that a grid or a network does not have is refused, unless it comes with the whole setup", () => {
  const opening = (open) => () => new ColumnStore("private", { size: 0 }, {}).open({ open }, { width: 2, birth: 1 });
  expect(() => field({ width: 2, height: 2, diagonal: true })).toThrow(/"diagonal". Did you mean "diagonals"/);
  expect(opening((_, columns) => columns.network({ nodes: 2, degree: 1, type: "ring" }))).toThrow(/"type". Choose/);
  expect(opening(({ birth }, columns) => columns.grid({ height: 2, birth }))).toThrow(/"birth"/);
  expect(opening((setup, columns) => columns.grid({ ...setup, height: 2 }))).not.toThrow();
});

test("sorting a square's neighbours leaves the grid as it was", () => {
  const { grid } = field({ width: 3, height: 3 }).world;
  grid.neighbours(4).sort((a, b) => b - a);
  expect(grid.neighbours(4)).toEqual([1, 3, 5, 7]);
});

test("a world may be a single column", () => {
  const run = started({ open: (_, columns) => columns.rules("count"), resolve: (count) => void count[0]++ });
  run.step();
  expect([...run.world]).toEqual([1]);
});

test("the default telling names a metric that fails", () => {
  const { telling } = defineGame({
    name: "toy",
    open: () => ({}),
    resolve() {},
    metrics: { depth: ({ pit }) => pit.depth },
  });
  expect(() => telling.narrate({}, { outcome: null, viewer: "spectator" })).toThrow('The metric "depth" failed');
});
