import { expect, test } from "vitest";
import { game } from "../../src/games/maze/game.js";
import { intentOf, PASS } from "../../src/games/maze/rules/intents.js";
import { builtIn, play, playing } from "./maze.js";

const GUESSES = ["look", "map", "inv", "go", "take", "take 4", "take great", "lead 2", "lead tom", "go 22", "drop 3"];

function allThePlayerGets(maze) {
  const { run, world } = maze;
  const saved = run.save();
  run.source.decideFor(0, 1, run.tick + 1, 0);
  run.restore(saved);
  return {
    view: game.telling.view(world, 0),
    legal: maze.legal(),
    text: maze.narrate("player"),
    scene: game.telling.scene(world, "player", { maxPlaces: 100 }),
    replies: GUESSES.map(maze.interpret),
    completions: game.commands.completions(world),
    plannersChoice: run.intents[0],
  };
}

/** Moves whoever is out of sight, and turns every lock and moves every key that the player has not seen. */
function changeWhatIsHidden({ setup, now, told }) {
  const here = now.room[0];
  const unseen = told.visited.lastIndexOf(0);
  for (const [creature, room] of now.room.entries()) if (room !== here && room >= 0) now.place(creature, unseen);
  for (const [key, room] of now.keyPlace.entries()) if (told.visited[room] === 0) now.moveKey(key, unseen);
  for (const [door, from] of setup.doorFrom.entries()) {
    if (!told.visited[from] && !told.visited[setup.doorTo[door]]) now.setUnlocked(door, !now.isUnlocked(door));
  }
}

test("changing hidden state changes nothing that the player or the planner gets", async () => {
  const scenario = await builtIn("prison");
  for (let ticks = 0; ticks < 36; ticks += 3) {
    const maze = playing(scenario, ticks);
    while (maze.run.tick < ticks) maze.run.step();
    const [before, truth] = [allThePlayerGets(maze), maze.state()];
    changeWhatIsHidden(maze.world);
    expect(maze.state()).not.toEqual(truth);
    expect(allThePlayerGets(maze)).toEqual(before);
  }
});

test("the player's view has no doors for a room that it has not visited", async () => {
  const { world } = playing(await builtIn("prison"));
  const view = game.roles.find(({ name }) => name === "player").view(world);
  expect([view.doorCount(0), view.doorCount(1), view.door(1, 0), view.exit, view.opens(4)]).toEqual([1, 0, -1, -1, -1]);
});

test("the player witnesses no event outside its room", async () => {
  const maze = await play("4 3 0 3 / 0 1 1 / 2 3 1 / 3 -1 0 / 0 0 0 / 2 1 0 / 3 2 1 / 0 0 / 2");
  maze.force(0, intentOf(PASS, 1), 0);
  expect(maze.run.events().map(({ type }) => type)).toEqual(["moved", "captured", "sentHome", "sentHome"]);
  expect(maze.witnessed()).toEqual([]);
  expect(maze.narrate("player", true)).toBe("");
});

test("with recall=world the player learns that it lost a life, but not where or to whom", async () => {
  const maze = await play("4 3 0 3 / 0 1 1 / 2 3 1 / 3 -1 0 / 0 0 0 / 2 1 0 / 3 2 1 / 0 0 / 2", ["recall=world"]);
  maze.force(0, intentOf(PASS, 1), 0);
  expect(maze.witnessed()).toEqual([{ type: "caught", guard: -1, room: -1, times: 1 }]);
});

test("footsteps carry through unlocked doors only, and are news when they start", async () => {
  const maze = await play("4 4 0 3 / 0 1 1 / 0 2 0 / 1 3 1 / 3 -1 0 / 0 0 0 / 3 2 0 / 2 2 0 / 0 0 / 3");
  maze.force(0, intentOf(PASS, 2), 0);
  expect(game.telling.view(maze.world, 0).doors.map(({ footsteps }) => footsteps)).toEqual([true, false]);
  expect(maze.narrate("player", true)).toBe("You hear footsteps in room 1.");
  maze.force(0, 0, 0);
  expect(maze.narrate("player", true)).toBe("");
});
