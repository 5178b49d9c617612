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

test.each([
  ["unlock steel door with brass key", "unlock 2"],
  ["unlock the vault using the key", "unlock 2"],
  ["unlock with brass", "unlock 2"],
  ["unlock 2 with key 0", "unlock 2"],
  ["unlock garden with brass key", "The brass key fits only the steel door."],
  ["unlock steel with bronze key", "You are not carrying that key."],
  ["unlock steel with gold key", 'You see no key called "gold key" here.'],
  ["lock steel with brass", "The steel door is already locked."],
  ["n", "There is no telling which way is north here. Name a door, or the room behind it."],
])("with the brass key in hand, %j gives %j", async (line, result) => {
  const maze = await play(HALL);
  maze.type("take brass");
  const { text, intent } = maze.interpret(line);
  expect(text ?? game.commands.spell(maze.world, 0, intent)).toContain(result);
});

test.each([
  ["n", "pass 0"],
  ["go north", "pass 0"],
  ["go s", "The steel door is locked."],
  ["south-west", "pass 1"],
  ["go to the south west", "pass 1"],
  ["unlock east", "You are not carrying a key for the steel door."],
  ["w", "No door leads west from here."],
])("where rooms have positions, %j gives %j", async (line, result) => {
  const places = { hall: "[0, 0]", garden: "[0.3, -1]", garage: "[-1, 1]", vault: "[2, 0]" };
  const maze = await play(
    HALL,
    Object.entries(places).map(([room, at]) => `rooms.${room}.at=${at}`),
  );
  const { text, intent } = maze.interpret(line);
  expect(text ?? game.commands.spell(maze.world, 0, intent)).toBe(result);
});

test("the opening gives the one rule, and says whether guards walk routes", async () => {
  const [plain, routed] = [await play(HALL), await play(HALL, ["creatures.warden.route=[vault]"])];
  expect(plain.narrate("player")).toContain("Outnumber the guards");
  expect([plain, routed].map((maze) => maze.narrate("player").includes("fixed route"))).toEqual([false, true]);
});

test("a catch says why there were no footsteps, and only if there were none", async () => {
  const textAfter = async (...commands) => playing(await builtIn("nightwatch")).type(...commands);
  expect(await textAfter("s")).toContain(
    "You heard no footsteps because there was no guard in the west corridor yet: the watchman walked in just as you did.",
  );
  for (const commands of [
    ["wait", "s", "e", "e", "e"],
    ["wait", "s", ...Array(6).fill("wait")],
  ]) {
    expect(await textAfter(...commands)).toMatch(/catches you!\nEveryone/);
  }
});

test("a player who is sent home behind its own lock, with the key outside, is told that it cannot win", async () => {
  const maze = playing(await builtIn("tutorial"));
  expect(maze.type("take", "unlock", "e", "lock", "drop")).not.toContain("no longer");
  expect(maze.type("e")).toContain(
    "You can no longer win: the cell door is locked, and no key that you can get will help.",
  );
});

test("a hopeless maze is not given away while the player has a room left to try", async () => {
  const maze = await play("3 3 1 1 / 0 1 1 / 1 2 1 / 1 -1 0 / 2 0 / 0 0 0 / 1 0 / 2");
  expect([maze.type("go 0"), maze.type("go 1")].map((text) => text.includes("no longer win"))).toEqual([false, true]);
});

test("a verb alone says what is lacking", async () => {
  const maze = await play(HALL);
  maze.type("take brass");
  expect(maze.interpret("take").text).toBe("Your hands are full: you can hold 1 key. Drop one first.");
});

test("help and map pause the clock", async () => {
  const maze = await play(HALL);
  expect(["help", "map", "l", "i"].map((line) => maze.interpret(line).pauses)).toEqual([
    true,
    true,
    undefined,
    undefined,
  ]);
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

test("one who only takes the same door is not said to come with the player", async () => {
  const maze = playing(await builtIn("uprising"));
  const moves = "wait, wait, wait, wait, wait, e, s, e, lead, w, n, e, n, lead, s".split(", ");
  maze.type(...moves);
  expect(maze.type("w")).toContain("Mara and Jonas come with you.\nThe turnkey walks the same way.");
});
