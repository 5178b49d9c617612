import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { ATTACK, CARRY, intentOf } from "../../src/games/wumpus/rules/intents.js";
import { MAX_SNATCHES } from "../../src/games/wumpus/rules/tick.js";
import { QUESTION, ROAM, SNATCH } from "../../src/games/wumpus/rules/turn.js";
import { BATS1, BATS2, PLAYER } from "../../src/games/wumpus/rules/world.js";
import { COURSE, cave, distinct, overSeeds, share, withCustom } from "./cave.js";

const after = (line) => (played) => {
  played.type(line);
  return { ...played.state(), outcome: played.run.outcome, events: played.run.events() };
};
const piecesOf = ({ player, wumpus, pits, bats, arrow }) => [player, wumpus, ...pits, ...bats, arrow];
const countOf = (events, type) => events.filter((event) => event.type === type).length;

describe("the start", () => {
  test("the seven pieces get seven different rooms, and each can be anywhere", () => {
    const starts = overSeeds(500, [], {}, (played) => piecesOf(played.state()));
    expect(starts.every((rooms) => distinct(rooms).length === 7)).toBe(true);
    for (let piece = 0; piece < 7; piece++) expect(distinct(starts.map((rooms) => rooms[piece]))).toHaveLength(20);
  });

  test("pieces that a scenario leaves out keep clear of those that it places", () => {
    for (const rooms of overSeeds(200, [0, 0, 4, 0, 0, 0, 9], {}, (played) => piecesOf(played.state()))) {
      expect([rooms[2], rooms[6], distinct(rooms).length]).toEqual([4, 9, 7]);
    }
  });

  test("warnings come once each, as stench, draft, bats", () => {
    expect(cave([1, 8, 5, 5, 2, 2, 12]).view().warnings).toEqual(["stench", "draft", "bats"]);
  });
});

describe("arriving", () => {
  test("the Wumpus kills half the time, and otherwise flees through any tunnel", () => {
    const ends = overSeeds(4000, [1, 2, 16, 17, 19, 20, 12], {}, after("m 2"));
    expect(share(ends, ({ outcome }) => outcome === "lost")).toBeCloseTo(0.5, 1);
    expect(distinct(ends.filter(({ outcome }) => outcome === null).map(({ wumpus }) => wumpus))).toEqual([1, 3, 10]);
  });

  test("a Wumpus of fixed temper kills in an even room, and flees from an odd one to the lowest", () => {
    expect(after("m 2")(cave([1, 2, 16, 17, 19, 20, 12])).outcome).toBe("lost");
    expect(after("m 5")(cave([4, 5, 16, 17, 19, 20, 12]))).toMatchObject({ outcome: null, wumpus: 1 });
  });

  test("the pit, and then the arrow, still count when the Wumpus has fled", () => {
    expect(after("m 5")(cave([4, 5, 5, 17, 5, 20, 12]))).toMatchObject({ outcome: "lost", wumpus: 1, player: 5 });
    expect(after("m 5")(cave([4, 5, 16, 17, 19, 20, 5])).arrow).toBe(-1);
  });

  test("the first of two bats drops the player anywhere else, and settles apart from everyone", () => {
    const ends = overSeeds(2000, [1, 13, 16, 17, 2, 2, 2], COURSE, after("m 2"));
    expect(distinct(ends.map(({ player }) => player))).toHaveLength(19);
    for (const { player, bats, arrow } of ends) {
      expect([player === 2, bats[0] === 2, bats[0] === player, bats[1], arrow]).toEqual([false, false, false, 2, 2]);
    }
  });

  test("a player who is dropped arrives anew: on a pit, the Wumpus, the arrow or the other bat", () => {
    const ends = overSeeds(1000, [1, 14, 16, 17, 2, 20, 12], COURSE, after("m 2"));
    for (const { player, outcome, arrow } of ends) {
      expect(outcome).toBe([14, 16, 17].includes(player) ? "lost" : null);
      expect(arrow).toBe(player === 12 ? -1 : 12);
    }
    expect(share(ends, ({ events }) => countOf(events, "snatched") > 1)).toBeCloseTo(1 / 19, 1);
  });

  test("a bat strikes with chance snatch, and a player who is spared picks up the arrow", () => {
    const ends = overSeeds(3000, [1, 13, 16, 17, 2, 20, 2], { snatch: 0.25, roam: 0 }, after("m 2"));
    const spared = ends.filter(({ events }) => countOf(events, "snatched") === 0);
    expect(spared.length / ends.length).toBeCloseTo(0.75, 1);
    expect(spared.every(({ arrow }) => arrow === -1)).toBe(true);
  });
});

describe("shooting and guessing", () => {
  test.each([
    ["hits part of the way", [2, 3], "s 3 3 4 14", { outcome: "won" }],
    ["ricochets to the lowest room and goes on", [4, 12], "s 2 9 12", { outcome: "won" }],
    ["can come back", [2, 13], "s 2 3 2", { outcome: "lost" }],
    ["hits the Wumpus before the player", [1, 1], "s 2 2 1", { outcome: "won" }],
    ["passes pits and bats, and lies where it ends", [15, 3], "s 3 16 20 13", { outcome: null, arrow: 13, wumpus: 2 }],
    ["can wake the Wumpus into an even room", [2, 3], "s 1 10", { outcome: "lost" }],
    ["can wake the Wumpus into an odd room", [3, 4], "s 1 12", { outcome: null, wumpus: 2 }],
  ])("the arrow %s", (_, rooms, line, expected) => {
    expect(after(line)(cave([...rooms, 16, 17, 19, 20, -1]))).toMatchObject(expected);
  });

  test("a Wumpus that walks in and flees again does not set off the pit that the player was placed on", () => {
    expect(after("s 1 12")(cave([3, 4, 3, 17, 19, 20, -1])).outcome).toBe(null);
  });

  test("with no arrow a shot wastes the move, and the Wumpus sleeps on", () => {
    const played = cave([1, 13, 16, 17, 19, 20, 12]);
    expect(played.type("s").text).toMatch(/no arrow/);
    expect([played.run.tick, played.state().wumpus]).toEqual([1, 13]);
  });

  test("a guess ends the game either way", () => {
    expect(["g 13", "g 14"].map((line) => after(line)(cave([1, 13])).outcome)).toEqual(["won", "lost"]);
  });
});

describe("roaming", () => {
  test("bats flit in turn, never to the player or the other bat", () => {
    const ends = overSeeds(300, [1, 13, 16, 17, 2, 3, 12], { roam: 1 }, after("s"));
    expect(distinct(ends.map(({ bats }) => bats[0]))).toEqual([10]);
    expect(distinct(ends.map(({ bats }) => bats[1]))).toEqual([2, 4, 12]);
  });

  test("each flits with chance roam, and neither once the game is over", () => {
    const start = [1, 13, 16, 17, 19, 6, 12];
    expect(share(overSeeds(3000, start, {}, after("m 2")), ({ bats }) => bats[1] !== 6)).toBeCloseTo(0.1, 1);
    expect(after("g 13")(cave(start, { roam: 1 })).bats).toEqual([19, 6]);
  });
});

describe("behaviours that are not ours", () => {
  test("two bats that toss the player to and fro let go in the end", () => {
    const rules = withCustom("bat", ({ rooms, turn }, self) => {
      const other = rooms[self.id === 2 ? BATS2 : BATS1];
      const roost = [3, 4, 5].find((room) => room !== other && room !== rooms[PLAYER]);
      return turn[QUESTION] === SNATCH ? intentOf(CARRY, other, roost) : 0;
    });
    const played = cave([1, 13, 16, 17, 2, 20, 12], { bats: "custom" }, { rules });
    expect(countOf(after("m 2")(played).events, "snatched")).toBe(MAX_SNATCHES);
    played.type("r 1 13 16 17 2 20 12");
    expect(countOf(after("m 2")(played).events, "snatched")).toBe(MAX_SNATCHES);
  });

  test("a Wumpus cannot kill from afar, or refuse to move", () => {
    const rules = withCustom("wumpus", () => ATTACK);
    const played = cave([1, 13, 16, 17, 19, 20, -1], { wumpus: "custom" }, { rules });
    expect(after("s 1 2")(played)).toMatchObject({ outcome: null, wumpus: 12 });
  });

  test("each intent that is legal for a bat is carried out as it is spelled", () => {
    const played = cave([1, 13, 16, 17, 2, 20, 12]);
    const { run } = played;
    const { world } = run;
    const answer = (creature, intent) => {
      run.intents[creature] = intent;
      run.applyRules();
      run.round = 1;
    };
    answer(0, 2);
    const saved = played.run.save();
    const [stay, ...carries] = game.commands.legal(world, 2);
    expect(carries).toHaveLength(18 * 17 + 18);
    for (const intent of carries) {
      played.run.restore(saved);
      answer(2, intent);
      const { player, bats } = played.state();
      expect(game.commands.spell(world, 2, intent)).toBe(`drop ${player} settle ${bats[0]}`);
    }
    played.run.restore(saved);
    expect(game.telling.view(world, 2)).toEqual({ room: 2, tunnels: [1, 3, 10], playerHere: true, otherBat: 20 });
    answer(2, stay);
    expect(world.turn[QUESTION]).toBe(ROAM);
    const spelled = game.commands.legal(world, 2).map((intent) => game.commands.spell(world, 2, intent));
    expect(spelled).toEqual(["stay", "flit 1", "flit 3", "flit 10"]);
  });

  test("no integer from any creature breaks an invariant", () => {
    const room = fc.integer({ min: 0, max: 22 });
    const formed = fc.tuple(fc.nat(4), room, room, fc.constantFrom(0, 7)).map((parts) => intentOf(...parts));
    const intents = fc.array(fc.oneof(fc.integer(), room, formed), { minLength: 200, maxLength: 200 });
    const property = fc.property(fc.nat(), intents, (seed, answers) => {
      const { run } = cave([0, 0, 0, 0, 0, 0, -1], {}, { seed });
      let next = 0;
      while (next < answers.length && run.outcome === null) {
        run.playTick({ decide: () => void run.intents.fill(answers[next++ % answers.length]) });
        expect(run.violation()).toBeUndefined();
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each([
  [0, ({ rooms }) => rooms.fill(21, 4, 5), "bats1 is in room 21"],
  [1, ({ turn }) => turn.fill(ROAM, QUESTION, QUESTION + 1), "yet to answer"],
  [2, ({ rooms }) => rooms.copyWithin(2, 3, 4), "both pits"],
  [2, ({ rooms }) => rooms.copyWithin(4, 5, 6), "both bats"],
  [3, ({ rooms }) => rooms.copyWithin(1, 0, 1), "player and wumpus"],
  [3, ({ rooms }) => rooms.copyWithin(6, 0, 1), "player and arrow"],
  [4, ({ rooms }) => rooms.copyWithin(0, 1, 2), "the player is in room"],
  [4, ({ rooms }) => rooms.fill(-1, 6), "holding the arrow"],
  [4, ({ rooms }) => rooms.copyWithin(1, 0, 1), "Wumpus's room"],
  [4, ({ rooms }) => rooms.copyWithin(2, 0, 1), "pit's room"],
])("invariant %i fails on a corrupted world (%#)", (index, corrupt, detail) => {
  const { world } = cave().run;
  expect(game.invariants[index].check(world)).toBeUndefined();
  corrupt(world);
  expect(game.invariants[index].check(world)).toContain(detail);
});
