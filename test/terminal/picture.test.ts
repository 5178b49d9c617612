import stringWidth from "string-width";
import { expect, test } from "vitest";
import { castList } from "../../src/views/terminal/screen/cast.js";
import { Log } from "../../src/views/terminal/screen/log.js";
import { MapView } from "../../src/views/terminal/screen/map/map-view.js";
import { painted } from "../../src/views/terminal/screen/paint.js";
import { compose } from "../../src/views/terminal/screen/picture.js";
import { Sparklines } from "../../src/views/terminal/screen/sparklines.js";
import { FRAME, grid, HOUSE, STATUS, text, token } from "./scenes.js";

function logOf(...reports) {
  const log = new Log();
  for (const [tick, text, command = null] of reports) log.report({ tick, text, command, ok: true });
  return log;
}

function screen(width, height, changes = {}) {
  const log = logOf([0, "Ada wakes."], [2, "The warden hears something, and gives chase down the long corridor."]);
  const picture = compose({ status: STATUS, frame: FRAME, log, map: new MapView(), ...changes }, { width, height });
  return { rows: picture.lines.map((line) => painted(line, false)), cursor: picture.cursor };
}

const PLAYING = {
  status: { ...STATUS, mode: "play", prompt: "> ", queued: ["wait", "pass 1"] },
  typing: { text: "pick", cursor: 4, choices: [] },
};

test("a watched run shows the clock, the status, the map, each creature's state, the events and the keys", () => {
  expect(`\n${screen(80, 20).rows.join("\n")}\n`).toMatchInlineSnapshot(`
    "
    The house · watch · seed 7                                tick 2 · 4/s · running
    Lives: 4 of 5   Keys: none
                         ╭ Cell ──────↺         ╭ Guard room ╮
                         │ @ k        │═════════│ G steps    │
                         ╰────────────╯         ╰────────────╯
                                                       ║
                                                       #
                                                       ║
                         ╭ Cellar ┄┄┄┄╮         ╭ Yard ──────╮
                         ┆            ┆═════════│            │
                         ╰┄┄┄┄┄┄┄┄┄┄┄┄╯         ╰────────────╯
                                                        ▼EXIT#
    ─ Creatures ──────────────────  ─ Events ───────────────────────────────────────
     @ Ada       exploring            0 Ada wakes.
     G Warden    hunting.chasing      2 The warden hears something, and gives chase
     k brass key opens the gate         down the long corridor.



    Space pause   q quit   → step   ← back   +/- speed   Tab follow   ? keys
    "
  `);
});

test("the command line has its own row, with the cursor and the commands that wait", () => {
  const { rows, cursor } = screen(80, 24, PLAYING);
  expect(rows[22]).toBe("> pick   queued: wait, pass 1");
  expect(cursor).toEqual({ x: 6, y: 22 });
});

test("doors show their numbers only while digits are typed, and the keys only while they move", () => {
  const links = [{ ...HOUSE.links[0], name: "door 7", actions: [{ label: "Go", command: "pass 7" }] }];
  const shown = (moves) =>
    screen(80, 24, { ...PLAYING, frame: { ...FRAME, scene: { ...HOUSE, links } }, moves }).rows.join("\n");
  expect(shown(undefined)).toContain("═7═");
  expect(shown([{ face: "1", label: "Go" }])).toMatch(/│═+│[\s\S]*^1 Go$/m);
});

test("a command longer than the screen scrolls to keep the cursor in sight", () => {
  const typed = `${"牢".repeat(50)}end`;
  const { rows, cursor } = screen(40, 24, { ...PLAYING, typing: { text: typed, cursor: typed.length, choices: [] } });
  expect(rows[22]).toMatch(/^牢+end/);
  expect(cursor.x).toBe(39);
});

test("the picture fills a screen of any size and never exceeds it", () => {
  const board = { frame: { ...FRAME, scene: grid(5, 5, { tokens: HOUSE.tokens, status: ["牢".repeat(70)] }) } };
  for (const changes of [{}, PLAYING, board, { showsHelp: true }])
    for (const [width, height] of [
      [1, 1],
      [3, 2],
      [10, 12],
      [20, 5],
      [56, 9],
      [79, 23],
      [132, 43],
    ]) {
      const { rows } = screen(width, height, changes);
      expect(rows).toHaveLength(height);
      expect(Math.max(...rows.map((row) => stringWidth(row)))).toBeLessThanOrEqual(width);
    }
});

test("a long answer takes the whole screen while the clock is stopped for it, from its first line", () => {
  const answer = Array.from({ length: 40 }, (_, i) => `line ${i}`).join("\n");
  const shown = (paused) => {
    const log = logOf([2, "Ada wakes."], [2, answer, "help"]);
    return screen(80, 24, { ...PLAYING, status: { ...PLAYING.status, paused }, log }).rows.join("\n");
  };
  expect(shown(true)).toMatch(/PgDn: 21 more.*\n +2 > help\nline 0\n/);
  expect(shown(true)).not.toContain("Guard room");
  expect(shown(false)).toContain("Guard room");
});

test("a list of creatures that does not fit counts the rest, and scrolls to the one that is followed", () => {
  const tokens = Array.from({ length: 9 }, (_, i) => token(`G${i}`, "foe", 0, { creature: i }));
  const frame = { ...FRAME, creatures: [], scene: { ...HOUSE, tokens } };
  expect(text(castList(frame, { width: 30, height: 3 }, "G5"))).toBe(" G4 G4\n▸G5 G5\n and 7 more");
});

test("a sparkline has a bar for each tick up to the one shown, and shares its row when rows are few", () => {
  const sparklines = new Sparklines();
  for (const [tick, sheep] of [10, 17, 13, 11].entries()) sparklines.report({ tick, metrics: { sheep, happy: 0.25 } });
  const lines = (width, height, tick) => text(sparklines.lines({ width, height }, tick));
  expect(lines(30, 2, 3)).toBe("sheep    11 ▁█▄▂\nhappy 0.250 ▁▁▁▁");
  expect(lines(14, 1, 3)).toBe("sheep    11 █▁");
  expect(lines(40, 1, 1)).toBe("sheep 17 ▁█         happy 0.250 ▁▁");
  expect(screen(80, 24, { sparklines }).rows[2]).toMatch(/^sheep 13 ▁█▄ +happy/);
});

const PAGE = { width: 30, height: 2 };

test("the log shows only what had happened by the tick being shown", () => {
  const log = logOf([0, "zero"], [1, "one"], [2, "two"]);
  expect(text(log.page(PAGE, 1).lines)).toBe("  0 zero\n  1 one");
  expect(text(log.page(PAGE, 2).lines)).toBe("  1 one\n  2 two");
});

test("a past wait takes one line, with its news and without the surroundings", () => {
  const wait = (tick, news) => [tick, `${news}\n\nA cell.`, "wait"];
  const log = logOf([1, "You go.\n\nA cell.", "go"], wait(2, "You wait.\nSteps."), wait(3, "You wait."));
  const page = (tick) => text(log.page({ width: 40, height: 9 }, tick).lines);
  const start = "  1 > go\n    You go.\n    A cell.\n";
  expect(page(3)).toBe(`${start}  2 > wait   You wait. Steps.\n  3 > wait\n    You wait.\n    A cell.`);
  expect(page(2)).toBe(`${start}  2 > wait\n    You wait.\n    Steps.\n    A cell.`);
});

test("a tick that is told again is in the log once", () => {
  const log = logOf([0, "zero"], [1, "one"], [2, "two"], [1, "again"]);
  expect(text(log.page(PAGE, 2).lines)).toBe("  0 zero\n  1 again");
});

test("a reader who has scrolled back keeps their place, and the log forgets its oldest entries", () => {
  const log = logOf(...Array.from({ length: 600 }, (_, tick) => [tick, "news"]));
  log.scroll(10);
  const before = log.page(PAGE, 599).lines;
  log.report({ tick: 600, text: "more", command: null, ok: true });
  expect(log.page(PAGE, 600)).toEqual({ lines: before, below: 11 });
  log.scroll(10_000);
  expect(text(log.page(PAGE, 600).lines)).toBe("101 news\n102 news");
});

test("escape sequences in a title, a name, a status or an event are shown as text", () => {
  const evil = "\u001b]0;x\u0007\u001b[31m";
  const scene = {
    ...HOUSE,
    status: [evil],
    tokens: [token("@", "player", 0, { name: evil, note: evil, creature: 0 })],
  };
  const { rows } = screen(120, 24, {
    status: { ...STATUS, title: evil },
    frame: { ...FRAME, scene },
    log: logOf([0, evil]),
  });
  expect(rows.join("")).not.toMatch(/\p{Cc}/u);
  expect(rows.join("").split("\ufffd[31m")).toHaveLength(6);
});

test("creatures that are too many for a list stand in columns, each with its state", () => {
  const tokens = Array.from({ length: 10 }, (_, i) => token("G", "foe", 0, { name: `Guard ${i}`, creature: i }));
  const creatures = tokens.map(({ creature }) => ({ creature, state: "hunting.searching.closely" }));
  const shown = screen(80, 24, { frame: { ...FRAME, creatures, scene: { ...HOUSE, tokens } } }).rows.join("\n");
  expect(shown.match(/G Guard \d closely/g)).toHaveLength(10);
});

test("a prompt that would leave no room to type stands above the command line", () => {
  const prompt = "Enter the number of rooms (1..3) into which you want to shoot, followed by the rooms themselves: ";
  const { rows, cursor } = screen(80, 24, { ...PLAYING, status: { ...PLAYING.status, prompt, queued: [] } });
  expect(rows.slice(20, 23).join(" ")).toBe(`${prompt}> pick`);
  expect(cursor).toEqual({ x: 6, y: 22 });
});

test("news that is too tall for the log is set side by side, so that its start is not lost", () => {
  expect(text(logOf([1, "Caught!\n\nA cell.\nDoor 0\nDoor 1"]).page(PAGE, 1).lines)).toBe(
    "  1 Caught!   A cell.   Door 0\n    Door 1",
  );
});

test("the roster says what the rules are doing with a creature, in place of its state", () => {
  const tokens = FRAME.scene.tokens.map((each) => (each.kind === "foe" ? { ...each, plight: "shadowing Ada" } : each));
  const frame = { ...FRAME, scene: { ...FRAME.scene, tokens } };
  const row = (width) => painted(castList(frame, { width, height: 2 })[1], false);
  expect([row(40), row(20)]).toEqual([" G Warden shadowing Ada", " G Warden shadowing"]);
});

test("following a creature leaves only its decisions and what names it in the log", () => {
  const decision = { from: "idle", heard: ["alarm"], percept: "quiet", to: "up", sent: [], tactic: "go", command: "n" };
  const subject = { name: "Warden", history: [{ ...decision, tick: 2, since: 2 }] };
  const shown = screen(120, 24, { subject }).rows.join("\n");
  expect(shown).toMatch(/Events of Warden.*\n.* 2 hears alarm, senses quiet; idle -> up; go: n\n.* 2 The warden hears/);
  expect(shown).not.toContain("Ada wakes");
});

test("a message is marked where it comes from and where it will be heard, among rooms and on a raster", () => {
  const [from, to] = FRAME.scene.places.map(({ id }) => id);
  const signals = [{ word: "alarm", place: from, towards: [to] }];
  expect(screen(80, 20, { frame: { ...FRAME, scene: { ...FRAME.scene, signals } } }).rows.join("\n")).toMatch(
    /! Cell.*\? Guard room[\s\S]*map: ! alarm, \? heard/,
  );
  const raster = { width: 2, height: 2, layers: [] };
  const scene = { ...FRAME.scene, places: [], raster, signals: [{ word: "alarm", place: 0, towards: [3] }] };
  const { lines } = new MapView().draw(scene, { width: 20, height: 9 });
  expect(lines.map((line) => painted(line, false))).toEqual([" !", "   ?"]);
});
