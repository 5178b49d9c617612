import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { TUNNELS } from "../../src/games/wumpus/rules/cave.js";
import { cave } from "./cave.js";

const tunnels = TUNNELS.flatMap((ends, from) => ends.map((to) => `${from}-${to}`)).sort();
const WAYS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Follows every line from every room of a drawing, round its corners, to the room at its other end. */
function trace(drawing) {
  const rows = drawing.split("\n");
  const rooms = new Map();
  for (const [y, row] of rows.entries()) {
    for (const label of row.matchAll(/[([]([ \d]\d)[)\]]/g)) {
      for (let i = 0; i < 4; i++) rooms.set(`${label.index + i},${y}`, Number(label[1]));
    }
  }
  const carries = (x, y, [dx]) => rows[y]?.[x] === (dx === 0 ? "|" : "-");
  const follow = (x, y, way) => {
    if (carries(x, y, way)) return follow(x + way[0], y + way[1], way);
    if (rows[y]?.[x] !== "+") return rooms.get(`${x},${y}`);
    const turn = WAYS.find(([dx, dy]) => dx * way[0] + dy * way[1] === 0 && carries(x + dx, y + dy, [dx]));
    return follow(x + turn[0], y + turn[1], turn);
  };
  const found = [...rooms].flatMap(([cell, from]) => {
    const [x, y] = cell.split(",").map(Number);
    const leaving = WAYS.filter((way) => carries(x + way[0], y + way[1], way));
    return leaving.map((way) => `${from}-${follow(x + way[0], y + way[1], way)}`);
  });
  return found.sort();
}

test("the table has thirty tunnels, each listed from both ends", () => {
  expect(tunnels).toHaveLength(60);
  expect(tunnels.map((tunnel) => tunnel.split("-").reverse().join("-")).sort()).toEqual(tunnels);
});

test("the lines that P draws are exactly the tunnels, wherever the player is marked", () => {
  for (let room = 1; room <= 20; room++) {
    const { text } = cave([room]).type("p");
    expect(text).toContain(`[${String(room).padStart(2)}]`);
    expect(trace(text)).toEqual(tunnels);
  }
});

test("at a terminal P marks the visited rooms and their warnings, and other answers stay as they are", () => {
  const played = cave([1, 3, 5, 17, 10, 20, 12]);
  played.type("2");
  const annotated = (line, viewer) => game.commands.annotate(played.type(line).text, played.scene(viewer));
  const rows = annotated("p", "player").split("\n");
  expect(rows[6]).toBe("   17 ------  7       ( 1)D---------------[ 2]SB     11 ------ 19 ");
  expect(rows.slice(-6, -3)).toEqual(["Warnings met: S stench, D draft, B bats.", "", "You are in room 2."]);
  expect(annotated("d", "player")).toBe(played.type("d").text);
  expect(annotated("p", "spectator")).toBe(played.type("p").text);
});

test("tracing notices a broken line and swapped rooms", () => {
  const { text } = cave([1]).type("p");
  expect(trace(text.replace("( 8)---", "( 8)- -"))).not.toEqual(tunnels);
  expect(trace(text.replace("( 8)------( 9)", "( 9)------( 8)"))).not.toEqual(tunnels);
});

test("the scene's links are the tunnels, none crosses another, and no rooms crowd", () => {
  const { places, links } = cave().scene();
  expect(links.flatMap(({ from, to }) => [`${from}-${to}`, `${to}-${from}`]).sort()).toEqual(tunnels);
  const at = (room) => places.find(({ id }) => id === room).at;
  const side = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const straddles = (a, b) => side(at(a.from), at(a.to), at(b.from)) * side(at(a.from), at(a.to), at(b.to)) < 0;
  expect(links.filter((a) => links.some((b) => straddles(a, b) && straddles(b, a)))).toEqual([]);
  const gaps = places.flatMap((a, i) =>
    places.slice(0, i).map((b) => Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1])),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0.9);
});

test("the player's scene shows what was explored and met, and a click on a room never guesses", () => {
  const played = cave([1, 3, 5, 17, 19, 20, 2]);
  played.type("m 2");
  const { places, tokens } = played.scene();
  expect(places.filter(({ unexplored }) => !unexplored).map(({ id, notes }) => [id, notes])).toEqual([
    [1, ["draft"]],
    [2, ["stench"]],
  ]);
  expect(tokens.map(({ id }) => id)).toEqual(["player"]);
  expect(places.flatMap(({ actions }) => actions?.[0].command ?? [])).toEqual(["m 1", "m 3", "m 10"]);
  expect(places[2].actions.map(({ command }) => command)).toEqual(["m 3", "s 1 3", "g 3"]);
  played.type("s 1 3");
  expect([played.scene(), ...played.scene().places].flatMap(({ actions }) => actions ?? [])).toEqual([]);
});

test("a spectator's scene shows all seven pieces", () => {
  const { tokens } = cave([1, 3, 5, 17, 19, 20, 2]).scene("spectator");
  expect(tokens.map(({ place }) => place)).toEqual([1, 3, 5, 17, 19, 20, 2]);
});
