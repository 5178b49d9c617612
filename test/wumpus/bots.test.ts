import fc from "fast-check";
import { expect, test } from "vitest";
import { untabledNotes } from "../../src/engine/behaviours/compile.js";
import { Odds } from "../../src/games/wumpus/behaviours/odds.js";
import { game } from "../../src/games/wumpus/game.js";
import { COURSE, cave, overSeeds, scenarioOf, share, withCustom } from "./cave.js";

function playOut({ run }) {
  while (run.outcome === null) run.step();
  return { outcome: run.outcome, ticks: run.tick, violation: run.violation() };
}
const won = ({ outcome }) => outcome === "won";

test("the logician wins more than 81% of standard games", () => {
  const ends = overSeeds(20_000, [], {}, playOut);
  expect(share(ends, won)).toBeGreaterThan(0.81);
  expect(ends.filter(({ violation, ticks }) => violation !== undefined || ticks > 200)).toEqual([]);
});

test("the wanderer wins about 6.1%, in about 9.6 moves", () => {
  const ends = overSeeds(20_000, [], { player: "wanderer" }, playOut);
  expect(share(ends, won)).toBeCloseTo(0.061, 2);
  expect(ends.reduce((sum, { ticks }) => sum + ticks, 0) / ends.length).toBeCloseTo(9.64, 0);
});

test("every built-in machine can be tabled", () => {
  for (const player of ["logician", "wanderer"]) {
    expect(untabledNotes(game, scenarioOf([], { player }))).toEqual([]);
  }
});

test("after any R, however rooms coincide, the logician ends the game and its advice is sound", () => {
  const room = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 20 }));
  const rooms = fc.tuple(room, room, room, room, room, room, fc.oneof(room, fc.constant(-1)));
  const property = fc.property(rooms, fc.constantFrom({}, COURSE), fc.nat(), (placed, options, seed) => {
    const played = cave([], options, { seed });
    played.type(`r ${placed.join(" ")}`);
    while (played.run.outcome === null) {
      const { text } = played.type("h");
      expect(text).not.toMatch(/NaN|undefined/);
      const [, command, reason] = text.match(/^Try (.*?): (.*)$/m);
      expect(played.type(command.toLowerCase()).kind).toBe("move");
      if (reason.includes("cannot")) expect(played.run.outcome).toBe("won");
      if (/is (a )?safe/.test(reason)) expect(played.run.outcome).toBe(null);
      expect([played.run.violation(), played.run.tick < 200]).toEqual([undefined, true]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("the logician stops waiting for bats that never move", () => {
  const played = cave([1, 13, 16, 17, 2, 20, 12], { bats: "custom" }, { rules: withCustom("bat", () => 0) });
  expect(played.type("h").text).toContain("Try WAIT: the bats may move on.");
  expect(playOut(played).outcome).toBe("won");
});

test("a behaviour of one's own can be built from the player's tactics", () => {
  const { reason, guess } = game.roles[0].tactics;
  const outcomes = (tactic, player) =>
    Array.from({ length: 200 }, (_, seed) =>
      playOut(cave([], { player }, { seed, rules: withCustom("player", tactic) })),
    );
  expect(outcomes(reason, "custom")).toEqual(outcomes(reason, "logician"));
  expect(share(outcomes(guess, "custom"), won)).toBeCloseTo(2 / 19, 1);
});

test("the odds of pits and the Wumpus match how often they are really there", () => {
  const odds = new Odds();
  const bands = Array.from({ length: 11 }, () => ({ count: 0, expected: 0, found: 0 }));
  const note = (chance, found) => {
    const band = bands[Math.ceil(chance * 10 - 1e-9) + 0];
    band.count++;
    band.expected += chance;
    band.found += Number(found);
  };
  overSeeds(6000, [], { snatch: 0 }, ({ run, state }) => {
    for (let tick = 0; tick < 2 && run.outcome === null; tick++) run.step();
    if (run.outcome !== null) return;
    odds.weigh(run.world);
    const { pits, wumpus } = state();
    for (let room = 1; room <= 20; room++) {
      note(odds.pit[room], pits.includes(room));
      note(odds.wumpus[room], wumpus === room);
    }
  });
  expect(bands[0].found).toBe(0);
  for (const { count, expected, found } of bands)
    if (count > 500) expect(found / count).toBeCloseTo(expected / count, 1);
});

test("H gives the odds where nothing is safe, and hint says the same", async () => {
  const played = cave([1, 0, 0, 0, 0, 0, 0], {}, { seed: seedWhere(["draft"]) });
  const { text } = played.type("h");
  // Of the 51 pairs of rooms that explain the draft, 18 include room 2.
  expect(text).toMatch(/^ +2 +35% +0% +0% +35%$/m);
  expect((await game.analysis()).hint(played.run)).toBe(text);
  expect(cave([1], {}, { seed: seedWhere([]) }).type("h").text).toMatch(/^ +5 +0% +0% +0% +safe$/m);
});

/** The first seed that starts a player in room 1 with just these warnings. */
function seedWhere(warnings) {
  return overSeeds(100, [1], {}, ({ view }) => view().warnings.join()).indexOf(warnings.join());
}

test("the tallies count visits, deaths, losses and wins", () => {
  const { run } = cave([], { player: "wanderer" });
  const tallies = game.tallies(scenarioOf().setup);
  const counts = new Float64Array(tallies.reduce((sum, { size }) => sum + size, 0));
  run.log.countInto(tallies, counts);
  const ends = Array.from({ length: 300 }, (_, seed) => {
    run.start(seed);
    return playOut({ run });
  });
  let start = 0;
  const [visits, deaths, losses, wins] = tallies.map(({ size }) => {
    start += size;
    return counts.subarray(start - size, start).reduce((sum, count) => sum + count);
  });
  const winners = ends.filter(won).length;
  expect([deaths, losses, wins]).toEqual([300 - winners, 300 - winners, winners]);
  expect(visits).toBeGreaterThan(2000);
});
