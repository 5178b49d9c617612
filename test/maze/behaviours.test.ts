import { expect, test } from "vitest";
import { compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { localRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/maze/game.js";
import { builtIn, play, playing, scenarioOf } from "./maze.js";

function modeOf({ run }, creature) {
  const { chart } = compileBehaviour(game, run.cast.behaviour(creature));
  return chart.modes[run.modes[creature]].name;
}

function winRate(scenario, runs) {
  const run = localRun(game, scenario);
  let wins = 0;
  for (let seed = 0; seed < runs; seed++) {
    run.start(seed);
    while (run.outcome === null) run.step();
    if (run.outcome === "won") wins++;
  }
  return wins / runs;
}

test("every built-in machine can be tabled", () => {
  const names = game.roles.flatMap(({ behaviours }) => behaviours.map(({ name }) => name));
  expect(names).toHaveLength(11);
  for (const name of names) expect(compileBehaviour(game, name).chart.obstacle).toBeUndefined();
});

test("a patrol picks evenly among staying and the unlocked doors but the exit", async () => {
  const world = "4 5 0 2 / 0 1 1 / 0 0 1 / 0 2 0 / 0 -1 1 / 0 2 1 / 3 0 0 / 0 2 0 / 0 0 / 3";
  const run = localRun(game, await scenarioOf(world, ["guards=patrol"]));
  const counts = {};
  for (let seed = 0; seed < 4000; seed++) {
    run.start(seed);
    run.step(0);
    const choice = game.commands.spell(run.world, 1, run.intents[1]);
    counts[choice] = (counts[choice] ?? 0) + 1;
  }
  expect(Object.keys(counts).sort()).toEqual(["pass 0", "pass 1", "pass 4", "wait"]);
  for (const count of Object.values(counts)) expect(Math.abs(count - 1000)).toBeLessThan(110);
});

// Rooms 0 to 3 in a row. The player is in 1 with the key to the door behind it, and a hunter is in 3.
const CORRIDOR = "4 4 1 2 / 0 1 1 / 1 2 1 / 2 3 1 / 0 -1 0 / 1 1 / 1 0 0 / 3 2 0 / 1 0 / 3";

test.each([0, 2, 4])("a hunter chases, searches for its patience of %i, walks home and patrols", async (patience) => {
  const maze = await play(CORRIDOR, ["guards=hunter", `patience=${patience}`]);
  maze.type("take");
  expect([modeOf(maze, 1), maze.state().rooms[1]]).toEqual(["hunting.chasing", 2]);
  maze.type("lock 1");
  const modes = [];
  while (modes.at(-1) !== "patrolling") {
    const room = maze.state().rooms[1];
    maze.type("wait");
    modes.push(modeOf(maze, 1));
    if (modes.at(-1) === "patrolling") expect(room).toBe(3);
  }
  expect(modes.filter((mode) => mode === "hunting.searching")).toHaveLength(patience);
  if (patience === 0) expect(modes).toEqual(["returning", "patrolling"]);
});

test("a hunter does not chase a target beyond its sight", async () => {
  const maze = await play(CORRIDOR, ["guards=hunter", "sight=1"]);
  maze.type("wait");
  expect(modeOf(maze, 1)).toBe("patrolling");
});

test("a runner goes the long way round a locked door, and out", async () => {
  const world = "5 5 0 2 / 0 3 0 / 0 1 1 / 1 2 1 / 2 3 1 / 3 -1 1 / 4 0 0 / 0 1 0 / 0 0 / 4";
  const maze = await play(world, ["escapees=runner"]);
  maze.type("wait", "wait", "wait", "wait");
  expect(maze.state().rooms).toEqual([4, null]);
});

test("a runner never walks in on a sentry", async () => {
  const world = "4 3 0 3 / 0 1 1 / 1 2 1 / 2 -1 1 / 3 0 0 / 0 1 0 / 2 2 1 / 0 0 / 2";
  const maze = await play(world, ["escapees=runner"]);
  const modes = new Set();
  for (let tick = 0; tick < 20; tick++) {
    maze.type("wait");
    modes.add(modeOf(maze, 1));
    expect(maze.run.events().map(({ type }) => type)).not.toContain("captured");
  }
  expect([...modes]).toEqual(["running", "evading.fleeing", "evading.hiding"]);
});

test("runners who are locked in find each other and stay together", async () => {
  const world = "5 4 0 3 / 0 1 1 / 1 2 1 / 1 3 0 / 3 -1 1 / 4 0 0 / 0 1 0 / 2 1 0 / 0 0 / 3";
  const maze = await play(world, ["escapees=runner"]);
  maze.type(...Array(10).fill("wait"));
  expect([maze.state().rooms, modeOf(maze, 1)]).toEqual([[4, 1, 1], "lockedIn.huddling"]);
});

test.each(["tutorial", "classic"])("the planner wins %s without being caught", async (name) => {
  const maze = playing(await builtIn(name));
  while (maze.run.outcome === null) maze.run.step();
  expect([maze.run.outcome, maze.state().caught]).toEqual(["won", 0]);
});

test("the planner, caught by two guards, comes back with two followers", async () => {
  const doors = "0 1 1 / 0 2 1 / 0 3 1 / 3 4 1 / 2 -1 1";
  const maze = await play(`5 5 0 5 / ${doors} / 0 0 0 / 0 1 0 / 4 1 0 / 2 2 0 / 2 2 0 / 0 2 / 4`);
  while (maze.run.outcome === null) maze.run.step();
  expect([maze.run.outcome, maze.state().caught]).toEqual(["won", 1]);
});

test("the planner wins the prison 30% to 90% of the time, and random play under 5%", async () => {
  const planned = winRate(await builtIn("prison"), 500);
  expect(planned).toBeGreaterThan(0.3);
  expect(planned).toBeLessThan(0.9);
  expect(winRate(await builtIn("prison", ["player=random"]), 100)).toBeLessThan(0.05);
});

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i));

test("the planner finds, in a vast crowd, the one escapee whom no guard shadows", async () => {
  const size = 100_000;
  const crowd = [...lines(size, () => "0 1 0"), ...lines(size - 1, (i) => `0 2 ${1 + i}`)];
  const maze = await play([`2 1 0 ${2 * size}`, "1 -1 1", "0 0 0", ...crowd, "1 1", "0"].join("\n"));
  maze.run.step();
  expect(maze.world.now.leader[size]).toBe(0);
});

test("runners and hunters in a hub decide by what is behind its last door, tick by tick", async () => {
  const [doors, size] = [30_000, 10_000];
  const hub = [...lines(doors, (i) => `1 ${2 + i} 1`), `${doors + 1} -1 1`];
  const crowd = [...lines(size, () => "1 1 0"), ...lines(size - 1, () => "1 2 0")];
  const world = [`${doors + 2} ${doors + 1} 0 ${2 * size}`, ...hub, `${doors + 1} 0 0`, ...crowd, "0 0", doors];
  const { run } = await play(world.join("\n"), ["guards=hunter", "escapees=runner"]);
  run.step(0);
  expect(new Set(run.world.now.room)).toEqual(new Set([doors + 1]));
});
