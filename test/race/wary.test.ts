import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { defineBehaviour } from "../../src/define/extensions.js";
import { compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { localRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { readSource } from "../../src/scenario/source.js";
import { board, picture, play } from "./board.js";

const WARY = { behaviour: "wary", shiftEvery: 0 };

test("a wary runner gives up a carrot to keep out of Marvin's reach, and warns all who are still racing", async () => {
  const run = await board(["M D . . . . . T", ". . C B . . . F"], WARY);
  play(run, { M: "e" });
  run.step();
  expect(picture(run)[1].split(" ").indexOf("B")).not.toBe(2);
  expect(run.world.at[3] % 8).toBe(4);
  expect(run.messenger.sent).toEqual([{ word: "warning", sender: 3, place: 11, hearers: [0, 2] }]);
  run.step();
  expect(run.states.of(2)).toBe("alert");
});

test("it steps onto the mountain under Marvin's nose", async () => {
  const run = await board([". B C F . M"], WARY);
  play(run, { B: "e", M: "w" });
  run.step();
  expect(run.outcome).toBe("B");
});

test("Marvin wins a third to two thirds of the lookout, more if no warning is heard, and more still among seekers", async () => {
  const source = await readSource("lookout");
  const marvin = async (rules, sets = []) => {
    const run = localRun(rules, await source.resolve(sets));
    let wins = 0;
    for (let seed = 0; seed < 2000; seed++) {
      run.start(seed);
      while (run.outcome === null) run.step();
      wins += Number(run.outcome === "M");
    }
    return wins / 2000;
  };
  const warned = await marvin(game);
  const unwarned = await marvin({ ...game, hearing: { ...game.hearing, hearers: () => [] } });
  expect(warned).toBeGreaterThan(1 / 3);
  expect(warned).toBeLessThan(2 / 3);
  expect(unwarned).toBeGreaterThan(warned + 0.05);
  expect(await marvin(game, ["behaviour=seeker"])).toBeGreaterThan(unwarned + 0.05);
});

test("a user's own behaviour of that name takes the place of ours", async () => {
  const machine = createMachine({ initial: "mine", states: { mine: { meta: { tactic: "wander" } } } });
  const exported = { default: defineBehaviour({ game: "race", role: "runner", name: "wary", machine }) };
  const own = await assembleGame("race", [{ file: "wary.ts", exported }]);
  expect(compileBehaviour(own, "wary").chart.modes.map(({ name }) => name)).toEqual(["mine"]);
});
