import { expect, test } from "vitest";
import { compileDocument, compileText } from "../../src/scenario/compile.js";
import { scratch, warren } from "../support/warren.js";

const MAZE = `version: 1
game: maze
options: { lives: 0, gards: patrol }
rooms: [cell, yard, cell]
doors:
  - { name: gate, form: cell, to: yard }
  - { from: cell, to: attic, locked: maybe }
keys:
  - { room: cell, opens: hatch }
creatures:
  - { kind: player, room: cell, behaviour: genius }
  - { kind: guard, room: yard, target: nobody, route: [yard, roof] }
exit: gate`;

const placed = async (text, options) =>
  (await compileText(text, options)).faults
    .map(({ line, setting, path }) => `${setting ?? line} ${path.join(".")}`)
    .sort();

test.each([
  [
    MAZE,
    ["3 options.lives", "3 options.gards", "4 rooms.2.name", "6 doors.0.form", "7 doors.1.to", "7 doors.1.locked"],
    ["9 keys.0.opens", "11 creatures.0.behaviour", "12 creatures.1.target", "12 creatures.1.route.1"],
  ],
  [
    "version: 1\ngame: race\noptions: { human: Z }\nrunners:\n  - { name: Bugs }\n  - { name: D, at: [9, 9] }\npieces: { mountain: [0, 7] }",
    ["3 options.human", "5 runners.0.name", "6 runners.1.at", "7 pieces.mountain"],
    [],
  ],
  [
    "version: 1\ngame: wumpus\nname: []\noptions: { roam: 2 }\nstart: { player: 21, arrow: 0, wumpus: 0 }",
    ["3 name", "4 options.roam", "5 start.player", "5 start.arrow", "5 start.wumpus"],
    [],
  ],
  ["version: 1\ngame: maze\ngenerate:", ["3 generate"], []],
  ["version: 1\ngame: maze\ngenerat: { rooms: 9 }", ["3 generat"], []],
  ["version: 1\ngame: maze", ["1 generate"], []],
])("every fault comes out once, with its path and its line (%#)", async (text, ...faults) => {
  expect(await placed(text, {})).toEqual(faults.flat().sort());
});

/** Each copy of a document in which one part is left out, or is null. */
function* spoilt(whole) {
  for (const [key, part] of typeof whole === "object" ? Object.entries(whole) : []) {
    const replaced = (by) => (Array.isArray(whole) ? whole.with(key, by) : { ...whole, [key]: by });
    if (!Array.isArray(whole)) yield JSON.parse(JSON.stringify(replaced(undefined)));
    yield replaced(null);
    for (const inner of spoilt(part)) yield replaced(inner);
  }
}

test.each([
  [
    { game: "maze", keys: [{ name: "7", room: 0, opens: 0 }] },
    {
      rooms: [{ name: "cell" }, "yard"],
      doors: [{ from: "cell", to: "yard" }],
      creatures: [
        { kind: "player", room: "cell" },
        { kind: "guard", room: "yard", target: 0, route: ["cell"], behaviour: "hunter" },
      ],
      exit: 0,
    },
    "keys.0.name",
  ],
  [
    { game: "race", options: { human: "Z" } },
    { runners: [{ name: "B", at: [0, 0], moves: ["e"] }], pieces: { mountain: [1, 1], carrots: [[2, 2]] } },
    "options.human",
  ],
])("no part that is missing or wrong hides another fault of %j", async (faulty, sound, path) => {
  for (const document of spoilt(sound)) {
    const { faults } = await compileDocument({ version: 1, ...faulty, ...document });
    const paths = faults.map((fault) => fault.path.join("."));
    expect(paths, JSON.stringify(document)).toContain(path);
    expect(JSON.stringify(faults)).not.toContain("undefined");
  }
});

test("what refers to a missing list is no fault of its own", async () => {
  const text = "version: 1\ngame: maze\ndoors: [{ from: cell, to: yard }]\nexit: 3";
  expect(await placed(text, {})).toEqual(["1 creatures", "1 rooms", "4 exit"]);
});

test("the command lists them all, in the order of the file", async () => {
  const { status, stderr } = await warren(["check", scratch()("bad.yaml", MAZE)]);
  const lines = Array.from(stderr.matchAll(/bad\.yaml, line (\d+)/g), ([, line]) => Number(line));
  expect([status, lines]).toEqual([2, [3, 3, 4, 6, 7, 7, 9, 11, 12, 12]]);
});

test("a lab world compiles from text too, and a setting takes the blame for its own fault", async () => {
  const lab = "\ufeff2 1 0 1\r\n0 1 1\r\n0 0 0\r\n1 1\r\n0";
  expect((await compileText(lab, { file: "labs/one.txt" })).scenario).toMatchObject({
    name: "one",
    setup: { rooms: 2 },
  });
  expect(await placed(lab.replace("0 1 1", "0 5 1"), {})).toEqual(["2 "]);
  expect(await placed(lab, { sets: ["lives=0", "doors.0.to=9", "lifes=1"] })).toEqual([
    "--set doors.0.to=9 doors.0.to",
    "--set lifes=1 ",
    "--set lives=0 options.lives",
  ]);
});

test("a game that ends its compiling with `fail` is refused there, and a document is left as it was", async () => {
  const compile = (_, context) => [context.fail(["options"], "No."), context.report([], "Never reached.")];
  const games = { names: ["own"], load: async () => ({ name: "own", options: {}, roles: [], format: { compile } }) };
  const document = Object.freeze({ version: 1, game: "own", stray: 1 });
  const { scenario, faults } = await compileDocument(document, { games });
  expect([scenario, faults.map(({ path }) => path)]).toEqual([undefined, [["stray"], ["options"]]]);
});

test("a file that is wrong all through is given up on after a hundred faults", async () => {
  const doors = Array(50_000).fill({ from: "nowhere", to: 0 });
  const creatures = [{ kind: "player", room: 0 }];
  expect(
    (await compileDocument({ version: 1, game: "maze", rooms: 1, doors, creatures, exit: 0 })).faults,
  ).toHaveLength(100);
});

test("an option may be a real number or a truth value", async () => {
  const options = { gain: { kind: "number", min: -1, max: 9 }, wraps: { kind: "boolean", default: true } };
  const games = { names: ["own"], load: async () => ({ name: "own", options, format: { compile: () => ({}) } }) };
  const compiled = (...sets) => compileDocument({ version: 1, game: "own" }, { games, sets });
  expect((await compiled("gain=-.5", "wraps=No")).scenario.options).toMatchObject({ gain: -0.5, wraps: false });
  expect((await compiled("gain=9.5", "wraps=2")).faults.map(({ message }) => message)).toEqual([
    'gain must be a number from -1 to 9, but found "9.5".',
    'wraps must be true or false, but found "2".',
  ]);
});
