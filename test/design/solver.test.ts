import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { game } from "../../src/games/maze/game.js";
import { intentOf, PASS, PICKUP } from "../../src/games/maze/rules/intents.js";
import { Attempt } from "../../src/tools/check/attempt.js";
import { tryEveryMove } from "../../src/tools/check/every-move.js";
import { builtIn } from "../maze/maze.js";
import { jsonLines } from "../support/files.js";
import { bruteForce, check, documented, generated, lab, played, randomWorld, withRoutes } from "./worlds.js";

const CASES = jsonLines(readFileSync(new URL("../fixtures/maze/maze-check.jsonl", import.meta.url), "utf8"));
const caseNamed = (name) => CASES.find((one) => one.name === name).input.join("\n");

test.each(CASES)("the known answer is found when $name", async ({ input, verdict, length }) => {
  const found = await check(await lab(input.join("\n")));
  expect([found.verdict, found.walkthrough?.length, found.shortest]).toEqual([verdict, length, length !== undefined]);
});

test("verdicts and lengths agree with brute force on random small worlds, under every recall and lives", async () => {
  const dice = KeyedDice.from(5);
  const compared = { winnable: 0, unwinnable: 0 };
  for (let i = 0; i < 400; i++) {
    const world = randomWorld(dice);
    const sets = [`recall=${["auto", "world", "room"][i % 3]}`, `lives=${1 + dice.below(4)}`];
    const scenario = await lab(world, sets);
    const length = bruteForce(scenario, 5000);
    if (length === undefined) continue;
    const { verdict, walkthrough, shortest } = await check(scenario);
    const expected = length === null ? ["unwinnable", undefined, false] : ["winnable", length, true];
    expect([verdict, walkthrough?.length, shortest], `${world} with ${sets}`).toEqual(expected);
    compared[verdict]++;
  }
  expect(Math.min(compared.winnable, compared.unwinnable)).toBeGreaterThan(130);
});

test("they agree too where guards walk routes, and waiting and locking count", async () => {
  const dice = KeyedDice.from(6);
  const seen = { winnable: 0, unwinnable: 0, wait: 0 };
  for (let i = 0; i < 160; i++) {
    // Where guards can walk and keys fit open doors, locking has a use.
    const world = await lab(randomWorld(dice, 7));
    const { doorUnlocked, keyDoor, exit } = world.setup;
    for (let door = 0; door < exit; door++) if (dice.chance(0.6)) doorUnlocked[door] = 1;
    if (keyDoor.length > 0 && dice.chance(0.5)) keyDoor[0] = dice.below(exit);
    const sets = [`recall=${["auto", "world", "room"][i % 3]}`, `lives=${1 + (i % 2)}`, "player=planner"];
    const scenario = await withRoutes(world, dice, sets);
    const length = scenario.setup.routes && bruteForce(scenario, 1500);
    if (length === undefined) continue;
    const { verdict, walkthrough, shortest } = await check(scenario);
    const expected = length === null ? ["unwinnable", undefined, false] : ["winnable", length, true];
    expect([verdict, walkthrough?.length, shortest], `world ${i}`).toEqual(expected);
    seen[verdict]++;
    if (walkthrough?.includes("wait")) seen.wait++;
  }
  expect(Math.min(seen.winnable, seen.unwinnable), JSON.stringify(seen)).toBeGreaterThan(25);
  expect(seen.wait).toBeGreaterThan(0);
});

test("they agree with trying every move where hunters and squads keep to their posts", async () => {
  const dice = KeyedDice.from(7);
  const seen = { won: 0, lost: 0, alarms: 0 };
  for (let i = 0; i < 150; i++) {
    const world = await lab(randomWorld(dice, 7));
    const { doorUnlocked, exit } = world.setup;
    for (let door = 0; door < exit; door++) if (dice.chance(0.6)) doorUnlocked[door] = 1;
    const document = game.format.text.document(world.setup);
    const posted = (one) => ({ ...one, behaviour: i % 3 === 0 ? "hunter" : "squad", route: [one.room] });
    const creatures = document.creatures.map((one) => (one.kind === "guard" ? posted(one) : one));
    if (!creatures.some(({ route }) => route)) continue;
    const sets = ["patience=0", `sight=${1 + (i % 2)}`, `lives=${1 + dice.below(2)}`];
    const scenario = await documented({ ...document, creatures }, sets);
    const { walkthrough, shortest, certain } = await check(scenario);
    // Time never repeats for this search, so it is asked only whether anything wins in fewer moves, or in a few.
    const attempt = new Attempt(game, scenario, 1 + i, "won");
    const limit = Array(walkthrough?.length ?? 7).fill(0);
    const thorough = tryEveryMove(attempt, { bytes: 1 << 22, allows: () => true }, limit);
    if (thorough.verdict === "unknown") continue;
    expect([thorough.moves === limit, certain, shortest], `world ${i}`).toEqual([true, true, walkthrough !== null]);
    seen[walkthrough === null ? "lost" : "won"]++;
    if (attempt.run.messenger.inboxes.some(Boolean)) seen.alarms++;
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(3);
});

test.each([[1], [2]])("with %i lives the gatehouse takes as long as brute force says", async (lives) => {
  const scenario = await builtIn("gatehouse", [`lives=${lives}`, "player=planner"]);
  expect((await check(scenario)).walkthrough).toHaveLength(bruteForce(scenario, 100_000));
});

test("a short cut through being caught needs a life to spare", async () => {
  const world = caseNamed("being caught is a short cut 1");
  const rash = await lab(world, ["lives=2"]);
  expect(played(rash, (await check(rash)).walkthrough).world.now.caught).toBe(1);
  const careful = await lab(world, ["lives=1"]);
  expect((await check(careful)).walkthrough?.length ?? null).toBe(bruteForce(careful, 100_000));
  expect(bruteForce(careful, 100_000)).not.toBe(6);
});

test("a key is left half way when that saves a walk", async () => {
  // With one hand. The exit's key lies at the start, and is best left at door 5 while that door's key is fetched.
  const scenario = await lab(
    "7 7 2 1 / 0 1 1 / 1 2 1 / 2 3 1 / 3 4 1 / 4 5 1 / 3 6 0 / 6 -1 0 / 0 6 / 5 5 / 0 0 0 / 1 0 / 6",
  );
  const { walkthrough } = await check(scenario);
  expect(walkthrough.slice(3, 5)).toEqual(["pass 2", "drop 0"]);
  expect(walkthrough).toHaveLength(bruteForce(scenario, 100_000));
});

test("the verifier refuses moves that are not allowed, fall short, or go on after the end", async () => {
  const attempt = new Attempt(game, await lab("2 2 0 1 / 0 1 1 / 1 -1 1 / 0 0 0 / 1 0 / 1"), 1, "won");
  const [inner, exit] = [intentOf(PASS, 0), intentOf(PASS, 1)];
  expect(attempt.verify([inner, exit])).toEqual(["pass 0", "pass 1"]);
  for (const moves of [[inner], [intentOf(PICKUP, 0), inner, exit], [inner, exit, exit]]) {
    expect(attempt.verify(moves)).toBeUndefined();
  }
});

test.each([
  [
    "3 2 1 1 / 0 1 0 / 1 2 1 / 1 0 / 0 0 0 / 1 0 / 1",
    "Key 0 lies behind the door between room 0 and room 1, which it opens.",
  ],
  ["1 1 0 1 / 0 -1 0 / 0 0 0 / 1 0 / 0", "The exit is locked and has no key."],
  ["2 1 0 1 / 1 -1 1 / 0 0 0 / 1 0 / 0", "No chain of doors leads to the exit, in room 1."],
  ["1 1 1 1 / 0 -1 0 / 0 0 / 0 0 0 / 0 0 / 0", "The exit is locked, and with a capacity of 0 no key can be picked up."],
  [
    "2 2 0 4 / 0 1 1 / 1 -1 1 / 0 0 0 / 0 1 0 / 1 2 0 / 1 2 0 / 1 5 / 1",
    "2 guards hold room 1 and at most 1 escapee can be led there.",
  ],
  [
    "2 2 0 5 / 0 1 1 / 1 -1 1 / 0 0 0 / 0 1 0 / 0 1 0 / 1 2 0 / 1 2 0 / 1 1 / 1",
    "2 guards hold room 1 and at most 1 escapee can be led there, with a leadership of 1.",
  ],
  [
    "2 2 1 2 / 0 1 1 / 0 -1 0 / 1 1 / 0 0 0 / 1 2 0 / 1 1 / 1",
    "The exit is locked, and key 0 lies out of reach in room 1; 1 guard holds room 1 and no escapee can be led there.",
  ],
  [
    "3 3 0 4 / 0 1 1 / 1 2 1 / 2 -1 1 / 0 0 0 / 0 1 0 / 1 2 0 / 2 2 0 / 1 1 / 2",
    "1 guard holds room 2, and no party that gets that far outnumbers the guards there and those who follow it in.",
  ],
])("%s cannot be won: %s", async (world, reason) => {
  expect(await check(await lab(world))).toMatchObject({ verdict: "unwinnable", reason, walkthrough: null });
});

test("reasons use the designer's names", async () => {
  const { reason } = await check(await builtIn("tutorial", ["keys.rusty key.room=porch"]));
  expect(reason).toContain("The rusty key lies behind the cell door, which it opens");
});

describe("warnings", () => {
  test("name unreachable rooms, keyless doors and useless keys", async () => {
    const world = "5 4 3 1 / 0 1 1 / 1 2 0 / 3 4 0 / 1 -1 1 / 0 0 / 2 3 / 0 2 / 0 0 0 / 1 0 / 3";
    expect((await check(await lab(world))).warnings).toEqual([
      "Room 2, room 3 and room 4 can never be reached.",
      "The door between room 1 and room 2 is locked and has no key.",
      "Key 1 is useless: it lies out of reach.",
      "Key 2 is useless: its door is out of reach.",
      "Key 0 is useless: its door starts unlocked.",
    ]);
  });

  test.each([
    ["doors.4.locked=true", "The watchman can never reach the tower, a stop on its route, and will wait for ever."],
    ["guards=patrol", 'The watchman has a route, which the behaviour "patrol" ignores.'],
  ])("tell of a route that cannot be walked with %s", async (set, warning) => {
    expect((await check(await builtIn("nightwatch", [set]), { bytes: 1 << 16 })).warnings).toContain(warning);
  });

  test("say when the start is already lost", async () => {
    const { warnings } = await check(await lab("2 2 0 2 / 0 1 1 / 1 -1 1 / 0 0 0 / 1 2 0 / 1 1 / 1"));
    expect(warnings).toEqual(["The start is already lost: the player can never get out of room 0."]);
  });

  test("leave alone a room that stands for outside, and a key that can lock a patrol in", async () => {
    const world = "3 2 1 2 / 0 1 1 / 0 2 1 / 0 0 / 0 0 0 / 1 2 0 / 1 0 / 1";
    expect((await check(await lab(world, ["guards=patrol"]))).warnings).toEqual([]);
  });
});

describe("beyond an exact search", () => {
  test("10,000 rooms and 200 keys get a walkthrough that is not called shortest", async () => {
    const scenario = await generated({ rooms: 10_000, keys: 200 }, 1);
    const { walkthrough, shortest } = await check(scenario);
    expect([played(scenario, walkthrough).outcome, shortest]).toEqual(["won", false]);
  });

  test("the keys alone rule out such a world", async () => {
    const scenario = await generated({ rooms: 10_000, keys: 200 }, 1);
    const { keyRoom, keyDoor, doorTo } = scenario.setup;
    keyRoom[50] = doorTo[keyDoor[50]];
    const { verdict, reason } = await check(scenario, { bytes: 0 });
    expect([verdict, reason]).toEqual([
      "unwinnable",
      expect.stringMatching(/key 50 lies behind the door between room \d+/i),
    ]);
  });

  test("the verdict is unknown, and not a guess, when memory or time runs out", async () => {
    const scenario = await lab("3 3 0 4 / 0 1 1 / 1 2 1 / 2 -1 1 / 0 0 0 / 0 1 0 / 1 2 0 / 2 2 0 / 1 1 / 2", [
      "maxTicks=5",
    ]);
    expect(await check(scenario, { bytes: 200 })).toMatchObject({
      verdict: "unknown",
      reason: expect.stringContaining("--memory"),
    });
    expect(await check(scenario, { allows: () => false })).toMatchObject({
      verdict: "unknown",
      reason: expect.stringContaining("--time"),
    });
  });
});

describe("with roaming creatures", () => {
  test.each([1, 2, 3])("the prison's walkthrough wins with seed %i", async (seed) => {
    const scenario = await builtIn("prison");
    const { walkthrough, certain } = await check(scenario, { seed });
    expect([played(scenario, walkthrough, seed).outcome, certain]).toEqual(["won", false]);
  });

  test("a guard that bars the way while it stands can be slipped past once it patrols", async () => {
    const world = "4 4 0 2 / 0 1 1 / 1 2 1 / 1 3 1 / 2 -1 1 / 0 0 0 / 1 2 0 / 1 0 / 3";
    expect((await check(await lab(world))).verdict).toBe("unwinnable");
    expect((await check(await lab(world, ["guards=patrol"]))).verdict).toBe("winnable");
  });
});

describe("hint", () => {
  const hintAfter = async (scenario, commands) => (await game.analysis()).hint(played(scenario, commands));

  test.each([
    ["tutorial", 12],
    ["prison", 100],
  ])("leads out of %s within %i moves", async (name, most) => {
    const scenario = await builtIn(name);
    const commands = [];
    while (commands.length < most && played(scenario, commands).outcome === null) {
      commands.push(/Try "(.*?)"/.exec(await hintAfter(scenario, commands))[1].toLowerCase());
    }
    expect(played(scenario, commands).outcome).toBe("won");
    expect(commands.join()).not.toMatch(/\d/);
  });

  test("gives the true distance from wherever random play has led", async () => {
    const dice = KeyedDice.from(9);
    for (let i = 0; i < 150; i++) {
      const world = randomWorld(dice);
      const scenario = await lab(world, [`recall=${["auto", "world", "room"][i % 3]}`, "lives=3", "player=random"]);
      const run = played(scenario, []);
      while (run.tick < 12 && run.outcome === null) run.step();
      const length = run.outcome === null ? bruteForce(scenario, 5000, run.save()) : undefined;
      if (length === undefined) continue;
      const expected = length === null ? "You cannot win from here." : `The shortest way out takes ${length} move`;
      expect((await game.analysis()).hint(run), world).toContain(expected);
    }
  });

  test("warns when the best move is to be caught", async () => {
    const scenario = await lab(caseNamed("being caught is a short cut 1"));
    const { walkthrough } = await check(scenario);
    const hints = await Promise.all(walkthrough.map((_, i) => hintAfter(scenario, walkthrough.slice(0, i))));
    expect(hints.join("\n")).toContain("You will be caught, and sent home.");
  });
});
