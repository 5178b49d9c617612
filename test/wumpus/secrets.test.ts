import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { cave } from "./cave.js";

/** Everything that reaches the player after a line, and what the logician would do next. */
function shown(played, line) {
  const { world } = played.run;
  const { text } = played.type(line);
  const pages = ["h", "p", "d", "m 99"].map((query) => played.type(query).text);
  const seen = [text, played.witnessed(), played.view(), played.scene(), game.commands.legal(world, 0), pages];
  if (played.run.outcome !== null) return seen;
  const saved = played.run.save();
  played.run.step();
  const planned = played.run.memory[0];
  played.run.restore(saved);
  return [...seen, planned];
}

test.each([
  ["far hazards", [1, 13, 16, 17, 19, 20, 12], [1, 19, 20, 18, 16, 17, 11], ["m 5", "s"]],
  ["which tunnel a warning comes from", [1, 2, 5, 17, 19, 20, 12], [1, 8, 18, 2, 19, 20, 12], ["s"]],
  ["where a miss sends the Wumpus", [1, 13, 16, 17, 19, 20, -1], [1, 18, 16, 17, 19, 20, -1], ["s 2 2 3"]],
  ["what the arrow flies over", [1, 13, 3, 17, 14, 20, -1], [1, 13, 16, 17, 19, 20, -1], ["s 3 2 3 4"]],
])("the player cannot tell %s", (_, one, other, lines) => {
  const [first, second] = [one, other].map((start) => {
    const played = cave(start, { temper: "fixed", roam: 0.9 });
    return [played.narrate("start"), played.witnessed(), ...lines.map((line) => shown(played, line))];
  });
  expect(first).toEqual(second);
});

test("the player cannot tell where the Wumpus fled, or that a bat hangs overhead", () => {
  const fled = new Map();
  for (let seed = 0; seed < 40; seed++) {
    const played = cave([1, 2, 16, 17, seed % 2 === 0 ? 2 : 5, 8, 12], { snatch: 0, roam: 0 }, { seed });
    const seen = shown(played, "m 2");
    if (played.run.outcome === null) fled.set(`${played.state().wumpus} ${seed % 2}`, JSON.stringify(seen));
  }
  expect([fled.size, new Set(fled.values()).size]).toEqual([6, 1]);
});

test("the player cannot tell which bat struck, or where it settled", () => {
  const byDrop = new Map();
  for (let seed = 0; seed < 200; seed++) {
    const played = cave([1, 13, 16, 17, ...(seed % 2 === 0 ? [2, 20] : [20, 2]), 12], undefined, { seed });
    const seen = shown(played, "m 2");
    const key = JSON.stringify([played.view(), seen[1].map(({ type, room }) => [type, room])]);
    expect(seen).toEqual(byDrop.get(key) ?? seen);
    byDrop.set(key, seen);
  }
  expect(byDrop.size).toBeLessThan(60);
});

test("a bot is handed no column but what the player was told", () => {
  const { world, columns: store } = cave().run;
  const columns = Object.values(game.roles[0].view(world)).filter((value) => value instanceof Int32Array);
  expect(columns.map((column) => column === store.byName.notebook)).toEqual([true]);
  expect(Object.keys(game.roles[0].view(world).habits)).toEqual(["temper", "snatch", "roam"]);
});

test("the comparison does notice a difference that the player may know", () => {
  expect(shown(cave([1, 2, 16, 17, 19, 20, 12]), "s")).not.toEqual(shown(cave([1, 3, 16, 17, 19, 20, 12]), "s"));
});
