import { expect, test } from "vitest";
import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { analysis } from "../../src/games/race/solver/analysis.js";
import { compileText } from "../../src/scenario/compile.js";
import { board, intentOf, picture, scenarioOf, standard } from "./board.js";

const named = (letters: string) => [...letters].map((name) => ({ name }));

test.each([
  [{}, { width: 2, height: 3 }, "6 squares, but 4 runners, 2 carrots and the mountain need 7"],
  [{}, { width: 1001, height: 1000 }, "the most it may have is 1,000,000"],
  [{}, { human: "X" }, "No runner is named X. Choose from B, D, T or M"],
  [{ runners: named("BC") }, {}, "runners.1.name: A runner's name is one letter other than C"],
  [{ runners: [{ name: "Bugs" }] }, {}, 'A longer name goes in "title"'],
  [{ runners: named("Bb") }, {}, "Two runners are named B"],
  [{ runners: [{ name: "B", behaviour: "seekr" }] }, {}, 'Did you mean "seeker"?'],
  [{ runners: named("AB").map((runner) => ({ ...runner, martian: true })) }, {}, "A and B are both martians"],
  [{ runners: [{ name: "B", at: [5, 0] }] }, {}, "runners.0.at: [5, 0] is off the board"],
  [{ pieces: { mountain: [1, 1], carrots: [[1, 1]] } }, {}, "pieces.carrots.0: [1, 1] already holds the mountain"],
  [
    {
      pieces: {
        carrots: [
          [0, 0],
          [1, 1],
        ],
      },
    },
    { carrots: 1 },
    "Raise it to 2",
  ],
])("%j with %j is refused", async (document, options, message) => {
  await expect(scenarioOf(document, options)).rejects.toThrow(message);
});

test("a roster names the outcomes, the martian and the human", async () => {
  const { setup } = await scenarioOf({
    runners: [{ name: "r", title: "Road Runner" }, { name: "W", martian: true }, { name: "M" }],
  });
  expect(setup).toMatchObject({ martian: 1, human: 0 });
  expect(game.cast(setup).outcomes).toEqual(["R", "W", "M"]);
  expect(game.cast(setup).name(0)).toBe("Road Runner");
});

test("a runner's own behaviour outranks the option, and --set outranks the file", async () => {
  const behaviours = async (...sets: string[]) => {
    const { setup } = await scenarioOf({ runners: [{ name: "B", behaviour: "seeker" }, { name: "D" }] }, {}, sets);
    return setup.runners.map(({ behaviour }) => behaviour);
  };
  expect(await behaviours()).toEqual(["seeker", "walker"]);
  expect(await behaviours("behaviour=walker")).toEqual(["walker", "walker"]);
  expect(await behaviours("behaviour=walker", "runners.d.behaviour=seeker")).toEqual(["walker", "seeker"]);
});

test("random pieces keep off the squares of placed ones", async () => {
  const scenario = await scenarioOf(
    { runners: [{ name: "B" }, { name: "M", at: [0, 0] }], pieces: { carrots: [[1, 0]] } },
    { width: 5, height: 1 },
  );
  for (let seed = 0; seed < 20; seed++) {
    const squares = picture(startedRun(game, scenario, seed))[0].split(" ");
    expect([...squares.slice(0, 2), ...squares.slice(2).sort()]).toEqual(["M", "C", "B", "C", "F"]);
  }
});

test("a shrunk race lacks one piece, and on a roomy board the rest start where they did", async () => {
  const { scenario, world } = await standard({ width: 50, height: 50, human: "T" });
  const smaller = [...game.shrink(world.setup)];
  expect(smaller.map(({ setup }) => `${game.cast(setup).outcomes.join("")}${setup.carrots}`)).toEqual([
    "BDT2",
    "BDM2",
    "BTM2",
    "DTM2",
    "BDTM1",
  ]);
  expect(smaller.map(({ setup }) => [setup.martian, setup.human])).toEqual([
    [-1, 2],
    [2, 0],
    [2, 1],
    [2, 1],
    [3, 2],
  ]);
  for (const { setup, creatures } of smaller) {
    const shrunk = startedRun(game, { ...scenario, setup }, 1);
    expect([...shrunk.world.at]).toEqual(creatures.map((runner) => world.at[runner]));
  }
  expect([...game.shrink((await board(["B C F"])).world.setup)]).toEqual([]);
});

test("a designer is warned of a race that is unlikely to be meant", async () => {
  expect(analysis.warnings((await standard()).world.setup)).toEqual([]);
  expect(analysis.warnings((await board(["B F C D"])).world.setup)).toEqual([
    expect.stringContaining("No runner is the martian"),
    expect.stringContaining("The board is full"),
    "Bugs Bunny can never win: the mountain stands between it and every carrot.",
  ]);
});

test("scripted moves come first, open or not, and a human's own outrank them", async () => {
  const runners = [
    { name: "B", at: [0, 0], moves: ["E", "north", "wait"] },
    { name: "D", at: [1, 0], moves: ["wait", "east"] },
  ];
  const pieces = { carrots: [[3, 0]], mountain: [4, 0] };
  const options = { width: 5, height: 1, carrots: 1, behaviour: "seeker", order: "fixed" };
  const run = startedRun(game, await scenarioOf({ runners, pieces }, options), 1);
  const next = (intent?: number) => [run.step(intent), picture(run)[0]][1];
  expect([next(), next(), next(), next()]).toEqual(["B D . C F", "B . D C F", "B . . D(C) F", ". B . . D(C)+F"]);
  expect(run.metrics()).toEqual({ eliminations: 0, carried: 1, martianCarrots: 0 });
  run.start(1);
  expect([next(), next(), next(intentOf("e"))][2]).toBe(". B . D(C) F");
});

test("every fault is reported, each at its path", async () => {
  const { faults } = await compileText(`version: 1
game: race
options: { carrots: 1 }
runners: [{ name: B, at: [9, 0], moves: [e, est] }, { name: b, at: [1, 1] }, { name: C, at: [1, 1] }]
pieces: { carrots: [[0, 0], [4, 1]] }`);
  const paths = "pieces.carrots runners.0.at runners.0.moves.1 runners.1.name runners.2.at runners.2.name";
  expect(faults.map(({ path }) => path.join(".")).sort()).toEqual(paths.split(" "));
});
