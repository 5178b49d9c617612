import { expect, test } from "vitest";
import { TUNNELS } from "../../src/games/wumpus/rules/cave.js";
import { moveBar } from "../../src/views/terminal/screen/bars.js";
import { MapView } from "../../src/views/terminal/screen/map/map-view.js";
import { isMoveKey, keyMoves } from "../../src/views/terminal/screen/moves.js";
import { PlayerInput } from "../../src/views/terminal/screen/player-input.js";
import { cave } from "../wumpus/cave.js";
import { graph, grid, text, token } from "./scenes.js";

const act = (...commands) => commands.map((command) => ({ label: command, command }));
const layout = (scene) => new MapView().layoutOf(scene);
const commandsOf = (scene) =>
  Object.fromEntries(keyMoves(scene, layout(scene)).flatMap(({ keys, command }) => keys.map((key) => [key, command])));

const HALL = graph(
  [
    { name: "Hall", at: [1, 1] },
    { name: "Attic", at: [1, 0], actions: act("pass 0") },
    { name: "Yard", at: [2, 1], actions: act("pass 1") },
    { name: "Field", at: [3, 1], actions: act("pass 2") },
  ],
  [
    [0, 1, { actions: act("pass 0", "lock 0") }],
    [0, 2, { actions: act("pass 1") }],
    [0, 3, { actions: act("pass 2") }],
  ],
  { tokens: [token("@", "player", 0), token("k", "item", 0, { actions: act("pickup 0") })], actions: act("wait") },
);

test("an arrow goes to the room that lies that way, and every other action has a digit", () => {
  expect(commandsOf(HALL)).toEqual({
    up: "pass 0",
    right: "pass 1",
    space: "wait",
    1: "pass 2",
    2: "pickup 0",
    3: "lock 0",
  });
  expect(text(moveBar(keyMoves(HALL, layout(HALL)), 40, 2))).toBe(
    "↑ Attic   → Yard   Space wait   1 pass 2\n2 pickup 0   3 lock 0",
  );
});

test("a move keeps its digit while it is on offer, whoever comes or goes", () => {
  let moves = [];
  const digitsWith = (...commands) => {
    const scene = graph(["Hall"], [], { actions: act(...commands) });
    moves = keyMoves(scene, layout(scene), moves);
    return moves.map(({ face, command }) => `${face} ${command}`).join(", ");
  };
  expect(digitsWith("take", "drop")).toBe("1 take, 2 drop");
  expect(digitsWith("lead", "take", "drop")).toBe("1 take, 2 drop, 3 lead");
  expect(digitsWith("drop")).toBe("2 drop");
  expect(digitsWith("unlock", "drop")).toBe("1 unlock, 2 drop");
  // With more than ten, the first ten have the digits, and not those that came first.
  expect(digitsWith(..."abcdefghij", "drop")).toBe("1 a, 2 b, 3 c, 4 d, 5 e, 6 f, 7 g, 8 h, 9 i, 0 j");
});

test("on a board the digits lie as on a keypad", () => {
  const board = grid(3, 3, { tokens: [token("B", "player", 4)], actions: act("wait", "wait shift") });
  for (const [square, command] of [
    [0, "nw"],
    [5, "e"],
    [7, "s"],
  ])
    board.places[square].actions = act(command);
  expect(commandsOf(board)).toEqual({
    7: "nw",
    6: "e",
    right: "e",
    2: "s",
    down: "s",
    5: "wait",
    space: "wait",
    0: "wait shift",
  });
});

test("in every room of the cave each tunnel has an arrow, no key shoots or guesses, and digits are typed", () => {
  for (let room = 1; room <= 20; room++) {
    const scene = cave([room, 0, 0, 0, 0, 0, -1]).scene();
    const { space: _, ...arrows } = commandsOf(scene);
    expect(Object.values(arrows).sort()).toEqual(TUNNELS[room].map((to) => `m ${to}`).sort());
    expect(isMoveKey(scene, "1")).toBe(false);
  }
});

/** A seat that answers every command but "ask", and a way to press keys at it. */
function player(queued = []) {
  const given = [];
  const requests = [];
  const submit = async (line) => void (given.push(line) && line !== "ask" && input.answered());
  const seat = {
    submit,
    status: { queued },
    frames: { complete: () => [] },
    request: ({ type }) => submit(`(${type})`),
  };
  const input = new PlayerInput(seat, { scene: () => HALL, layout, track: (request) => requests.push(request) });
  return async (keys) => {
    for (const [sequence, name] of keys.matchAll(/<(\w+)>|./g)) {
      input.press(name ? { name, sequence: "\u001b" } : { sequence, name: sequence === " " ? "space" : sequence });
      await Promise.all(requests);
    }
    return given;
  };
}

test.each([
  ["keys move while the line is empty", "2 <up>", ["pickup 0", "wait", "pass 0"]],
  ["a key with no move does nothing", "9<left>2", ["pickup 0"]],
  ["once a line is begun they are typed", "go 2<return>2", ["go 2", "pickup 0"]],
  ["Enter hands them to the line", "look<return><return><up><return><up>", ["look", "look", "pass 0"]],
  ["Esc takes them back", "<return>2<escape>2", ["pickup 0"]],
  ["Esc takes back a question", "ask<return><escape>2", ["ask", "(cancel)", "pickup 0"]],
  ["a question is answered by typing", "ask<return>2<return>2", ["ask", "2", "pickup 0"]],
])("%s", async (_, keys, commands) => {
  expect(await player()(keys)).toEqual(commands);
});

test("in real time a key does nothing while a move waits for its tick, but a typed command joins the queue", async () => {
  expect(await player(["pass 1"])("<right>wait<return>")).toEqual(["wait"]);
});
