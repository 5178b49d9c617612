import { expect, test } from "vitest";
import { game } from "../../src/games/maze/game.js";
import { builtIn, play, playing } from "./maze.js";

const HALL = `
version: 1
game: maze
rooms: [hall, garden, garage, vault]
doors:
  - { from: hall, to: garden }
  - { from: hall, to: garage }
  - { name: steel door, from: hall, to: vault, locked: true }
  - { name: gate, from: garden, to: outside }
keys:
  - { name: brass key, room: hall, opens: steel door }
  - { name: bronze key, room: hall, opens: gate }
  - { name: gold key, room: vault, opens: gate }
creatures:
  - { kind: player, room: hall }
  - { name: Old Tom, kind: escapee, room: hall }
  - { name: warden, kind: guard, room: garage }
exit: gate
`;

test.each([
  ["go gard", "pass 0"],
  ["go to the garage", "pass 1"],
  ["pass door 1", "pass 1"],
  ["pick up the brass key", "pickup 0"],
  ["take bro", "pickup 1"],
  ["lead", "lead 1"],
  ["lead tom", "lead 1"],
])("%j means %j", async (line, command) => {
  const maze = await play(HALL);
  expect(game.commands.spell(maze.world, 0, maze.interpret(line).intent)).toBe(command);
});

test.each([
  ["go gar", 'Which one? Try "pass 0" (to the garden) or "pass 1" (to the garage).'],
  ["take", 'Which one? Try "pickup 0" (brass key) or "pickup 1" (bronze key).'],
  ["go vault", "The steel door is locked."],
  ["unlock steel", "You are not carrying a key for the steel door."],
  ["take 2", "You see no key 2 here."],
  ["take 4294967296", "You see no key 4294967296 here."],
  ["go gardne", 'You see no door or way called "gardne" here. Did you mean "garden"?'],
  ["pikup 0", 'There is no command "pikup". Did you mean "pickup"?'],
  ["lead 0", "You cannot lead yourself."],
  ["abandon tom", "You are not leading Old Tom."],
  ["wait 3", 'Type "wait" by itself.'],
])("%j is refused with %j", async (line, text) => {
  expect((await play(HALL)).interpret(line)).toEqual({ kind: "refusal", text });
});

test("a verb alone says what is lacking", async () => {
  const maze = await play(HALL);
  maze.type("take brass");
  expect(maze.interpret("take").text).toBe("Your hands are full: you can hold 1 key. Drop one first.");
});

test("help and map pause the clock, and help names the commands that the engine answers", async () => {
  const maze = await play(HALL);
  expect(["help", "map", "l", "i"].map((line) => maze.interpret(line).pauses)).toEqual([
    true,
    true,
    undefined,
    undefined,
  ]);
  expect(maze.interpret("help").text).toContain("hint, undo, restart, save FILE");
});

test("the player is told what happened and what is here", async () => {
  const maze = await play(HALL);
  expect(maze.type("lead", "go garage").split("\n")).toEqual([
    "You go into the garage.",
    "Old Tom comes with you.",
    "Outnumbered, the warden starts to shadow you.",
    "",
    "You are in the garage.",
    "Old Tom is following you.",
    "The warden is shadowing you.",
    "  door 1:  to the hall",
  ]);
  expect(maze.type("abandon", "go")).toMatch(/The warden catches you!\nEveryone is sent back.* 4 lives left/);
  expect(maze.narrate("spectator")).toContain("The warden catches the player in the hall!");
});

test("the map shows what has been seen, and no more", async () => {
  const maze = await play(HALL);
  maze.type("go garden");
  const { text } = maze.interpret("map");
  expect(text).toMatch(/hall +-> garden, garage\? and vault\? \(locked\)/);
  expect(text).toMatch(/@ garden +-> hall and EXIT/);
  expect(text).not.toMatch(/gold|warden/);
});

test("every action in the player's scene, and every completion, is a command that works", async () => {
  const maze = playing(await builtIn("prison"), 3);
  while (maze.run.outcome === null) {
    const scene = game.telling.scene(maze.world, "player", { maxPlaces: 100 });
    const things = [scene, ...scene.places, ...scene.links, ...scene.tokens];
    const commands = things.flatMap(({ actions = [] }) => actions.map(({ command }) => command));
    expect([...new Set(commands)].sort()).toEqual(maze.legal().sort());
    for (const line of game.commands.completions(maze.world)) expect(maze.interpret(line).kind).not.toBe("refusal");
    maze.run.step();
  }
});

test("scenes and narration stay small in a large and crowded world", async () => {
  const size = 3000;
  const doors = Array.from({ length: size - 1 }, (_, room) => `${room >> 6} ${room + 1} 1`);
  const crowd = Array.from({ length: size }, (_, id) => (id % 3 === 0 ? `${id % 50} 2 0` : `${id % 40} 1 0`));
  const world = [`${size} ${size - 1} 0 ${size}`, ...doors, "0 0 0", ...crowd, "1 1", size - 2].join("\n");
  const maze = await play(world, ["guards=patrol", "escapees=wanderer"]);
  maze.type("wait");
  const scene = game.telling.scene(maze.world, "spectator", { maxPlaces: 20, around: 45 });
  const places = scene.places.map(({ id }) => id);
  expect([places.length, scene.totalPlaces, places.includes(45)]).toEqual([20, size, true]);
  expect(scene.links.every(({ from, to }) => places.includes(from) && places.includes(to))).toBe(true);
  expect(scene.tokens.length).toBeLessThan(500);
  expect(maze.narrate("spectator").split("\n").length).toBeLessThan(10);
  expect(maze.narrate("player").length).toBeLessThan(5000);
});
