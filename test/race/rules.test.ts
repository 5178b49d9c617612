import fc from "fast-check";
import { expect, test } from "vitest";
import { game } from "../../src/games/race/game.js";
import { board, legal, narration, picture, play, shares, standard } from "./board.js";

test("the first to carry a carrot to the mountain wins, and nobody moves after that", async () => {
  const run = await board(["B C F", "D . ."]);
  play(run, { B: "e" });
  expect(picture(run)).toEqual([". B(C) F", "D . ."]);
  play(run, { B: "e", D: "e" });
  expect(run.outcome).toBe("B");
  expect(picture(run)).toEqual([". . B(C)+F", "D . ."]);
});

test("the mountain is closed to a runner with no carrot, and another's square to all but Marvin", async () => {
  const run = await board(["B F", "M C"]);
  expect(legal(run, 0)).toEqual(["se", "wait"]);
  expect(legal(run, 1)).toEqual(["n", "e", "wait"]);
  play(run, { B: "e", M: "ne" }, { B: "s" });
  expect(picture(run)).toEqual(["B F", "M C"]);
});

test("a move is dropped when an earlier one has taken its square", async () => {
  const run = await board(["B . D", "C . F"]);
  play(run, { B: "e", D: "w" });
  expect(picture(run)).toEqual([". B D", "C . F"]);
  expect(run.events()).toContainEqual({ type: "blocked", runner: 1, place: 1 });
});

test("a carrier leaves a second carrot lying", async () => {
  const run = await board(["B C C . F"]);
  play(run, { B: "e" }, { B: "e" });
  expect(picture(run)).toEqual([". . B(C)+C . F"]);
  play(run, { B: "e" });
  expect(picture(run)).toEqual([". . C B(C) F"]);
});

test("Marvin takes his victim's carrot even if he has one, and the victim's move is dropped", async () => {
  const run = await board(["M C C B", ". . . F"]);
  play(run, { M: "e", B: "w" }, { M: "e", B: "se" });
  expect(game.telling.state(run.world)).toMatchObject({
    carrots: [],
    runners: [
      { id: "M", at: [2, 0], carrots: 2 },
      { id: "B", at: null, carrots: 0 },
    ],
  });
  expect(run.outcome).toBeNull();
  expect(game.isAsked(run.world, 1)).toBe(false);
  expect(legal(run, 1)).toEqual([]);
  expect(narration(run)).toContain("Marvin eliminates Bugs Bunny at [2,0]!\nMarvin steals Bugs Bunny's carrot.");
});

test("Marvin, having stolen a carrot, leaves the one that lay under his victim", async () => {
  const run = await board(["B C C M F"]);
  play(run, { B: "e" }, { B: "e" }, { M: "w" });
  expect(picture(run)).toEqual([". . M(C)+C . F"]);
});

test("a runner who moves first gets away from Marvin", async () => {
  const run = await board([". B M C F"]);
  play(run, { B: "w", M: "w" });
  expect(picture(run)).toEqual(["B M . C F"]);
});

test("the time machine fires only when Marvin says so, from the third tick since its last use", async () => {
  const run = await board(["B M C F ."]);
  const shifts = ["wait shift", "wait shift", "wait", "wait shift", "wait shift", "wait shift", "wait shift"].map(
    (M) => {
      play(run, { M, B: "wait shift" });
      return run.world.mountain[0];
    },
  );
  expect(shifts).toEqual([3, 3, 3, 4, 4, 4, 3]);
});

test("left to himself, Marvin fires in every third tick", async () => {
  const run = await standard({ width: 40, height: 40 });
  const fired = [];
  while (run.tick < 10) {
    run.step();
    if (run.events().some(({ type }) => type === "shifted")) fired.push(run.tick);
  }
  expect(fired).toEqual([3, 6, 9]);
});

test("with shiftEvery 0 the mountain never moves", async () => {
  const run = await board(["M C F ."], { shiftEvery: 0 });
  play(run, ...Array(4).fill({ M: "wait shift" }));
  expect(picture(run)).toEqual(["M C F ."]);
});

test("on a full board the mountain stays", async () => {
  const run = await board(["M C F"], { shiftEvery: 1 });
  play(run, { M: "wait shift" });
  expect(picture(run)).toEqual(["M C F"]);
  expect(narration(run)).toContain("the mountain has nowhere to go");
});

test.each(["walker", "seeker"])("a boxed-in %s stays, and a race that nobody can win times out", async (behaviour) => {
  const run = await board(["B F C"], { behaviour, maxTicks: 20 });
  expect(narration(run, "player")).toContain("You are boxed in");
  expect(shares(run, 1)).toEqual({ timeout: 1 });
  expect(picture(run)).toEqual(["B F C"]);
});

test("no step wraps round an edge, and four neighbours have no diagonals", async () => {
  const run = await board([". . B", "D C F"], { neighbours: 4 });
  play(run, { B: "e", D: "w" }, { B: "sw", D: "ne" }, { B: "n", D: "s" });
  expect(picture(run)).toEqual([". . B", "D C F"]);
});

test("an integer that is no intent means waiting", async () => {
  const run = await board([". . .", ". M .", "C . F"], { shiftEvery: 1 });
  for (const M of [-1, 9, 15, 25, 33, 48, 2 ** 31 - 1, -(2 ** 31), -(2 ** 31) + 17]) play(run, { M });
  expect(picture(run)).toEqual([". . .", ". M .", "C . F"]);
});

test("by arrival, whoever answered first gets the square", async () => {
  const run = await board(["B C D F"], { order: "arrival" });
  run.arrival.set([1, 0]);
  play(run, { B: "e", D: "w" });
  expect(picture(run)).toEqual(["B D(C) . F"]);
});

test("a shuffled order gives each of three rivals the square equally often", async () => {
  const run = await board(["B C D", "F T ."], { order: "shuffled" });
  const firsts = [0, 0, 0];
  for (let seed = 0; seed < 9000; seed++) {
    run.start(seed);
    play(run, { B: "e", D: "w", T: "n" });
    firsts[run.world.carried.indexOf(1)]++;
  }
  for (const count of firsts) expect(Math.abs(count - 3000)).toBeLessThan(200);
});

test("whatever the board and the intents, the invariants hold", async () => {
  const side = fc.integer({ min: 1, max: 7 });
  const options = fc
    .record({ width: side, height: side, carrots: side, neighbours: fc.constantFrom(4, 8), shiftEvery: fc.nat(3) })
    .filter(({ width, height, carrots }) => width * height >= carrots + 5);
  const intent = fc.oneof({ arbitrary: fc.nat(25), weight: 9 }, fc.integer());
  const ticks = fc.array(fc.record({ B: intent, D: intent, T: intent, M: intent }), { minLength: 40 });
  const property = fc.asyncProperty(options, ticks, fc.nat(), async (chosen, moves, seed) => {
    const run = await standard(chosen, seed);
    for (const move of moves) {
      expect(run.violation()).toBeUndefined();
      if (run.outcome === null) play(run, move);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
