import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { warrenJson } from "../support/warren.js";
import { COURSE, cave, overSeeds, share } from "./cave.js";

const { solve } = await game.analysis();

test("check's hunt wins, ends only when the hint is sure, and owns up to each move that the hint does not call safe", () => {
  const hunts = overSeeds(100, [], {}, (played) => {
    const { moves, explanation } = solve(played.run);
    played.run.start(played.run.seed);
    const lucky = explanation.includes("lucky");
    const commands = moves.map((intent) => game.commands.spell(played.run.world, 0, intent));
    for (const [i, command] of commands.entries()) {
      const hint = played.type("h").text;
      const risky = command.startsWith("m") && !new RegExp(`^ +${command.slice(2)} .* safe$`, "m").test(hint);
      expect(explanation.includes(`move ${i + 1} (`)).toBe(risky);
      if (i === commands.length - 1 && !lucky)
        expect(hint).toMatch(new RegExp(`Try ${command.toUpperCase()}: .* cannot`));
      played.type(command);
    }
    expect(played.run.outcome).toBe("won");
    return lucky;
  });
  expect(share(hunts, Boolean)).toBeLessThan(0.03);
});

test("where every tunnel is fatal, the win is called a lucky guess", () => {
  expect(solve(cave([1, 2, 5, 8], COURSE).run).explanation).toContain("lucky guess");
});

test("check prints the hunt whole", async () => {
  const start = "start={ player: 1, wumpus: 13, pit1: 16, pit2: 17, bats1: 6, bats2: 18, arrow: 2 }";
  const [{ walkthrough, reason }] = await warrenJson([
    "check",
    "wumpus-course",
    "--seed",
    1,
    "--runs",
    0,
    "--set",
    start,
  ]);
  expect(walkthrough.length).toBeGreaterThan(2);
  expect(reason).toContain("a shot that cannot miss. No move is a gamble.");
});
