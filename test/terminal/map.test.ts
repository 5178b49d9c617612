import fc from "fast-check";
import { expect, test } from "vitest";
import { widthOf } from "../../src/views/terminal/screen/line.js";
import { planFloor } from "../../src/views/terminal/screen/map/floor-plan.js";
import { MapView } from "../../src/views/terminal/screen/map/map-view.js";
import { snappedLayout } from "../../src/views/terminal/screen/map/snap.js";
import { painted } from "../../src/views/terminal/screen/paint.js";
import { graph, grid, HOUSE, numbered, text, token } from "./scenes.js";

const draw = (scene, width, height) => new MapView().draw(scene, { width, height });
const drawn = (scene, width, height) => `\n${text(draw(scene, width, height).lines)}\n`;

test("rooms are boxes, and locks, loops, the exit and unvisited rooms need no colour", () => {
  expect(drawn(HOUSE, 40, 9)).toMatchInlineSnapshot(`
    "
    ╭ Cell ──────↺         ╭ Guard room ╮
    │ @ k        │═════════│ G steps    │
    ╰────────────╯         ╰────────────╯
                                  #
                                  ║
    ╭ Cellar ┄┄┄┄╮         ╭ Yard ──────╮
    ┆            ┆═════════│            │
    ╰┄┄┄┄┄┄┄┄┄┄┄┄╯         ╰────────────╯
                                   ▼EXIT#
    "
  `);
});

test("with less room the boxes shrink before anything is left out", () => {
  expect(drawn(HOUSE, 26, 6)).toMatchInlineSnapshot(`
    "
    ╭ Cell ────↺  ╭Guard room╮
    ╰ @ k ─────╯══╰ G steps ─╯
                        #
    ╭ Cellar ┄┄╮  ╭ Yard ────╮
    ╰┄┄┄┄┄┄┄┄┄┄╯══╰──────────╯
                        ▼EXIT#
    "
  `);
});

test("a link goes round a room in its way, and two doors between two rooms are two lines, numbered for a player", () => {
  const places = ["West", "Middle", "East"].map((name, x) => ({ name, at: [x, 0] }));
  const actions = [{ label: "Go", command: "pass" }];
  const links = [
    [0, 1, { name: "door 0", actions }],
    [0, 1, { name: "door 1", locked: true, actions }],
    [0, 2],
  ];
  expect(drawn(graph(places, links), 50, 6)).toMatchInlineSnapshot(`
    "
              ╔════════════════════════════╗
    ╭ West ────╮══#1═══╭ Middle ──╮       ╭ East ────╮
    │          │═══0═══│          │       │          │
    ╰──────────╯       ╰──────────╯       ╰──────────╯
    "
  `);
});

test("a figure with fractional coordinates is drawn with straight lines", () => {
  const places = [
    [1, 0],
    [0, 1.5],
    [2, 1.5],
  ].map((at, i) => ({ name: `Room ${i + 1}`, at }));
  const scene = graph(
    places,
    [
      [0, 1],
      [1, 2],
      [2, 0],
    ],
    { tokens: [token("W", "foe", 2)] },
  );
  expect(drawn(scene, 26, 6)).toMatchInlineSnapshot(`
    "
                (1)
              ⡠⠊  ⠈⠢⡀
            ⡠⠊      ⠈⠢⡀
          ⡠⠊          ⠈⠢⡀
        ⡠⠊              ⠈⠢⡀
      (2)⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒⠒[3 W]
    "
  `);
});

test("a grid is a ruled board", () => {
  const tokens = [token("B(C)", "player", 0), token("F", "goal", 5)];
  expect(drawn(grid(3, 2, { tokens }), 24, 6)).toMatchInlineSnapshot(`
    "
    ┌──────┬──────┬──────┐
    │ B(C) │      │      │
    ├──────┼──────┼──────┤
    │      │      │  F   │
    └──────┴──────┴──────┘
    "
  `);
});

test("a map that does not fit keeps the focus in sight and says where the rest is", () => {
  const view = new MapView();
  const at = (place) =>
    view.draw(grid(40, 40, { tokens: [token("@", "player", place)], focus: place }), { width: 30, height: 9 });
  for (const [place, caption] of [
    [0, "more ↓→"],
    [820, "more ←↑↓→"],
    [1599, "more ←↑"],
  ]) {
    expect(at(place).caption).toBe(caption);
    expect(text(at(place).lines)).toContain("@");
  }
  expect(draw({ ...HOUSE, totalPlaces: 100_000 }, 80, 20).caption).toBe("part of 100,000 places");
});

test("each stop of a route is marked with its walker's initial, or number, and its turn", () => {
  const routes = [
    { creature: 1, name: "Officer Pike", stops: [1, 2, 1] },
    { creature: 4, name: "guard 4", stops: [3, 2] },
  ];
  const rows = drawn({ ...HOUSE, routes }, 40, 9).split("\n");
  expect(rows[3]).toBe("╰────────────╯         ╰────────P1,3╯");
  expect(rows[8]).toBe("╰┄┄┄┄┄┄┄┄┄4:1╯         ╰──────P2 4:2╯");
});

test("a raster is drawn whole where it fits and sampled where it does not, with the top layer's glyphs", () => {
  const layer = (shape, colour, glyph, squares) => ({ shape, paints: [{ label: glyph, colour, glyph }], squares });
  const layers = [layer("square", "#00ff00", ",", [0, 0, -1, 0, -1, 0, 0, 0]), layer("dot", "#ffffff", "s", [0])];
  const scene = { ...grid(0, 0), raster: { width: 4, height: 2, layers } };
  expect(drawn(scene, 8, 2)).toBe("\ns ,   ,\n  , , ,\n");
  expect(painted(draw(scene, 8, 2).lines[0].slice(0, 1), true)).toBe("\u001b[38;5;231;48;5;46ms\u001b[0m");
  const green = (squares) => `\u001b[38;5;46;48;5;46m${", ".repeat(squares)}\u001b[0m`;
  expect(painted(draw(scene, 8, 2).lines[1], true)).toBe(`  ${green(3)}`);
  expect(draw(scene, 4, 9)).toMatchObject({ width: 4, height: 1, caption: "a sample of 4 by 2 squares" });
  expect(drawn(scene, 4, 9)).toBe("\ns, ,\n");
});

test("a crowded room shows the player first and counts the rest", () => {
  const guards = Array.from({ length: 30 }, () => token("G", "foe", 0));
  expect(drawn(graph(["Hall"], [], { tokens: [...guards, token("@", "player", 0)] }), 12, 3)).toContain("│@GGGGGG+24│");
});

test("rooms without coordinates stay where they are as more are found", () => {
  const chain = (count) =>
    graph(
      numbered(count),
      Array.from({ length: count - 1 }, (_, i) => [i, i + 1]),
    );
  const before = snappedLayout(chain(5), new Map());
  const after = snappedLayout(chain(12), before);
  expect([...after].slice(0, 5)).toEqual([...before]);
  expect(new Set([...after.values()].map(({ x, y }) => `${x},${y}`)).size).toBe(12);
});

test("rooms given the same coordinates are both shown", () => {
  const picture = drawn(
    graph(
      [
        { name: "Attic", at: [1, 1] },
        { name: "Loft", at: [1, 1] },
      ],
      [[0, 1]],
    ),
    60,
    12,
  );
  expect(picture).toContain("Attic");
  expect(picture).toContain("Loft");
});

test("every link of a random world is a corridor from one of its rooms to the other, or is counted as left out", () => {
  const touches = (box, { x, y }) =>
    Math.max(0, box.x - x, x - box.x - box.width + 1) + Math.max(0, box.y - y, y - box.y - box.height + 1) === 1;
  const links = fc.array(
    fc.tuple(fc.nat(11), fc.nat(11)).filter(([a, b]) => a !== b),
    { maxLength: 20 },
  );
  const property = fc.property(links, (pairs) => {
    const scene = graph(numbered(12), pairs);
    const plan = planFloor(scene, snappedLayout(scene, new Map()), { width: 80, height: 24 });
    expect(plan.corridors.size + plan.linksLeftOut).toBe(pairs.length);
    for (const [id, cells] of plan.corridors) {
      expect(touches(plan.rects.get(pairs[id][0]), cells[0])).toBe(true);
      expect(touches(plan.rects.get(pairs[id][1]), cells.at(-1))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("wide characters and escape sequences in names leave every row the same width", () => {
  const names = ["牢房牢房牢房牢房牢房牢房牢房", "👩‍👩‍👧 e\u0301", "\u001b[2Jred\nline"];
  const scene = graph(
    names.map((name, x) => ({ name, at: [x, 0] })),
    [
      [0, 1],
      [1, 2],
    ],
    { focus: 0 },
  );
  for (let width = 5; width < 80; width++) {
    const picture = draw(scene, width, 5);
    expect(new Set(picture.lines.map(widthOf))).toEqual(new Set([picture.width]));
    expect(text(picture.lines)).not.toContain("\u001b");
  }
});

test("a room's own coordinates rule, though the others have none", () => {
  const places = [{ name: "Attic", at: [4, 1] }, { name: "Hall" }, { name: "Cellar", at: [4, 3] }];
  const links = [0, 2].map((end) => [end, 1]);
  const cells = snappedLayout(graph(places, links), new Map());
  expect([0, 1, 2].map((id) => cells.get(id))).toEqual([1, 2, 3].map((y) => ({ x: 4, y })));
});
