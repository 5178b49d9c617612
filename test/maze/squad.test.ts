import { expect, test } from "vitest";
import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/maze/game.js";
import { check } from "../design/worlds.js";
import { builtIn, play, scenarioOf } from "./maze.js";

// Rooms 0 to 7 in a row. The player can show itself in 1 to the lookout in 2, and lock door 1 between them.
const corridor = (mate = "room: 5, route: [5]", lockedDoor = -1) => `version: 1
game: maze
options: { guards: squad, sight: 1 }
rooms: 8
exit: 7
doors:
${[0, 1, 2, 3, 4, 5, 6].map((door) => `  - { from: ${door}, to: ${door + 1}, locked: ${door === lockedDoor} }`).join("\n")}
  - { from: 7, to: outside }
keys: [{ room: 0, opens: 1 }]
creatures:
  - { kind: player, room: 0 }
  - { kind: guard, room: 2, route: [2] }
  - { kind: guard, ${mate} }
`;
const [LOOKOUT, MATE] = [1, 2];

/** The lookout sights the player in the last of these ticks, and has the door locked in its face. */
async function alarmed(world, sets = []) {
  const maze = await play(world, sets);
  maze.type("take", "pass 0", "lock 1");
  return maze;
}

function follow(maze, creature, ticks) {
  return Array.from({ length: ticks }, () => {
    maze.type("wait");
    return `${maze.run.states.of(creature).split(".").at(-1)} ${maze.state().rooms[creature]}`;
  });
}

test("one who hears an alarm walks to where it came from, searches there, and walks home", async () => {
  const maze = await alarmed(corridor(), ["patience=2"]);
  expect(maze.run.messenger.sent).toEqual([
    { word: "alarm", sender: LOOKOUT, place: 2, hearers: [0, MATE], through: [1, 4] },
  ]);
  const steps = follow(maze, MATE, 12);
  expect(steps.slice(0, 3)).toEqual(["answering 4", "answering 3", "answering 2"]);
  expect(steps.join()).toMatch(/answering 2,(searching \d,){2}(returning \d,)*returning 5,patrolling 5/);
});

test.each([
  ["four doors away", corridor("room: 6, route: [6]"), [], "patrolling 6"],
  ["four doors away, with an earshot of 4", corridor("room: 6, route: [6]"), ["earshot=4"], "answering 5"],
  ["with an earshot of 2", corridor(), ["earshot=2"], "patrolling 5"],
  ["behind a locked door", corridor(undefined, 3), [], "patrolling 5"],
  ["who is only a hunter", corridor("room: 5, route: [5], behaviour: hunter"), [], "patrolling 5"],
])("a guard %s", async (_, world, sets, step) => {
  expect(follow(await alarmed(world, sets), MATE, 1)).toEqual([step]);
});

test("it shouts once for each sighting, and heeds no alarm while it chases", async () => {
  const maze = await play(corridor("room: 3, route: [3]"), ["sight=3"]);
  const senders = () => maze.run.messenger.sent.map(({ sender }) => sender);
  maze.type("wait");
  expect(senders()).toEqual([LOOKOUT, MATE]);
  maze.type("wait");
  expect([senders(), maze.run.states.count("hunting.chasing")]).toEqual([[], 2]);
});

test("with nobody to hear it, it moves as a hunter does", async () => {
  const [hunters, squads] = await Promise.all(
    ["hunter", "squad"].map((name) => builtIn("nightwatch", [`guards=${name}`, "player=random", "maxTicks=200"])),
  );
  for (let seed = 0; seed < 20; seed++) {
    const [hunter, squad] = [hunters, squads].map((scenario) => startedRun(game, scenario, seed));
    while (hunter.outcome === null) {
      hunter.step();
      squad.step();
      expect(squad.key()).toBe(hunter.key());
    }
  }
});

test("a scenario that does not set earshot has no trace of it, and no inboxes without a squad", async () => {
  const scenario = await builtIn("prison");
  expect(JSON.stringify(scenario)).not.toContain("earshot");
  expect(startedRun(game, scenario, 1).messenger.inboxes).toHaveLength(0);
});

test("check finds a win among a squad that holds when it is played, and does not call it certain", async () => {
  const found = await check(await builtIn("manhunt"));
  expect([found.verdict, found.certain]).toEqual(["winnable", false]);
  expect((await check(await scenarioOf(corridor(undefined, 3)))).verdict).toBe("unwinnable");
});

test("in the manhunt the guards close in together, which halves the planner's wins and more", async () => {
  const tally = async (guards) => {
    const scenario = await builtIn("manhunt", [`guards=${guards}`]);
    const counts = { wins: 0, pincers: 0 };
    for (let seed = 0; seed < 100; seed++) {
      const run = startedRun(game, scenario, seed);
      let answering = 0;
      for (; run.outcome === null; run.step()) answering = Math.max(answering, run.states.count("watching.answering"));
      counts.wins += Number(run.outcome === "won");
      counts.pincers += Number(answering === 2);
    }
    return counts;
  };
  const [squad, hunters] = [await tally("squad"), await tally("hunter")];
  expect(squad.pincers).toBeGreaterThan(90);
  expect(squad.wins).toBeGreaterThan(10);
  expect(squad.wins).toBeLessThan(hunters.wins / 2);
});
