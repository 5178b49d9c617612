import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { Level, SORTS } from "../../src/games/maze/editor/level.js";
import { LevelText } from "../../src/games/maze/editor/level-text.js";
import { chooseBot, namedBot } from "../../src/games/maze/editor/page/changes.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { compileText } from "../../src/scenario/compile.js";

const textOf = (name) => readFileSync(builtInScenarios().get(name), "utf8");
const edited = async (text, change) =>
  (await (await LevelText.read(text, text.startsWith("{"))).edited((value) => change(new Level(value)))).text;
const room = (id) => ({ sort: "room", id });

test("renaming a room of the prison changes its name where it is used, and nothing else", async () => {
  const text = textOf("prison");
  const prison = await LevelText.read(text, false);
  for (const [id, { name }] of [...prison.value.rooms.entries()].filter(([id]) => id % 6 === 0)) {
    const { text: renamed } = await prison.edited((value) => new Level(value).rename(room(id), "oubliette"));
    expect(renamed.replaceAll("oubliette", name)).toBe(text);
    expect((await compileText(renamed)).scenario.setup.names.room[id]).toBe("oubliette");
  }
});

test.each([
  [
    "keeps quotes",
    `rooms: ['a', "b"] # two\n`,
    (l) => [l.rename(room(0), "it's"), l.rename(room(1), "c")],
    `rooms: ['it''s', "c"] # two\n`,
  ],
  [
    "quotes what YAML would misread",
    "rooms: [a, b]",
    (l) => [l.rename(room(0), "no"), l.rename(room(1), "x, y")],
    'rooms: ["no", "x, y"]',
  ],
  [
    "opens up a plain room",
    "rooms:\n- a   # first\n- b\n",
    (l) => l.set(room(0), { at: [1, 2] }),
    "rooms:\n- { name: a, at: [1, 2] }   # first\n- b\n",
  ],
  [
    "adds an item like the last",
    "rooms:\n    -   name: a # one\n\n# end\n",
    (l) => l.add("room", { name: "b" }),
    "rooms:\n    -   name: a # one\n    -   name: b\n\n# end\n",
  ],
  [
    "adds a field",
    "rooms:\n  - {name: a}\n  - name: b\n",
    (l) => [0, 1].map((id) => l.set(room(id), { at: [id, 0] })),
    "rooms:\n  - {name: a, at: [0, 0]}\n  - name: b\n    at: [1, 0]\n",
  ],
  [
    "starts a list",
    "keys: [] # none yet\nexit: 0\n",
    (l) => l.add("key", { room: 0 }),
    "keys: # none yet\n  - { room: 0 }\nexit: 0\n",
  ],
  [
    "empties a list",
    "keys: # all\n  # spare\n  - { room: 0 } # tin\nexit: 0",
    (l) => l.delete({ sort: "key", id: 0 }),
    "keys: [] # all\n  # spare\nexit: 0",
  ],
  [
    "leaves an alias its value",
    "rooms:\n  - &a { at: [0, 0] }\n  - *a\n",
    (l) => l.set(room(0), { at: [5, 0] }),
    "rooms:\n  - &a { at: [5, 0] }\n  - { at: [0, 0] }\n",
  ],
  [
    "keeps an alias and a merge that come right with their anchor",
    "rooms: [&a a]\nkeys:\n  - &k { room: *a }\n  - { <<: *k }\n",
    (l) => l.rename(room(0), "b"),
    "rooms: [&a b]\nkeys:\n  - &k { room: *a }\n  - { <<: *k }\n",
  ],
  [
    "keeps the comments in a list that it starts or empties",
    "keys: [ # all\n  # none yet\n]\ndoors: [\n  # spare\n  { from: 0 }\n]\n",
    (l) => [l.delete({ sort: "door", id: 0 }), l.add("key", { room: 0 })],
    "keys: # all\n  # none yet\n  - { room: 0 }\ndoors: []\n  # spare\n",
  ],
  [
    "keeps an option that is commented out",
    "exit: 0\noptions:\n  # guards: patrol\n  lives: 3\n",
    (l) => l.setOption("lives", undefined),
    "exit: 0\n  # guards: patrol\n",
  ],
  [
    "keeps the comment on a block of text",
    "rooms:\n  - description: | # rewrite\n      # One.\nexit: 0\n",
    (l) => l.set(room(0), { description: "Two" }),
    "rooms:\n  - description: Two # rewrite\nexit: 0\n",
  ],
  [
    "gives each field a line where JSON has that",
    JSON.stringify({ rooms: [{ name: "a" }] }, null, "\t"),
    (l) => l.add("room", { name: "b", description: "c" }),
    JSON.stringify({ rooms: [{ name: "a" }, { name: "b", description: "c" }] }, null, "\t"),
  ],
  [
    "overrides a merge",
    "keys:\n  - &k { room: 0 }\n  - { <<: *k }\n",
    (l) => l.set({ sort: "key", id: 1 }, { room: 2 }),
    "keys:\n  - &k { room: 0 }\n  - { <<: *k, room: 2 }\n",
  ],
  [
    "keeps JSON valid",
    '{"rooms": [\n\t"a", // one\n\t"b"\n]}',
    (l) => l.delete(room(1)),
    '{"rooms": [\n\t"a" // one\n]}',
  ],
  [
    "puts a name first",
    "rooms:\n  - { at: [0, 0] }\n  - at: [1, 0]\n",
    (l) => ["a", "b"].map((name, id) => l.rename(room(id), name)),
    "rooms:\n  - { name: a, at: [0, 0] }\n  - name: b\n    at: [1, 0]\n",
  ],
  [
    "keeps the comments around an item of a list in brackets",
    "rooms: [ cell, yard, hall, # west\n  # east\n  chapel ]\n",
    (l) => l.delete(room(2)),
    "rooms: [ cell, yard, # west\n  # east\n  chapel ]\n",
  ],
  [
    "keeps the comments before the last item of a list in brackets",
    "rooms: [ cell, hall, # west, mostly\n  # east\n  chapel ] # all\n",
    (l) => l.delete(room(2)),
    "rooms: [ cell, hall # west, mostly\n  # east\n  ] # all\n",
  ],
  [
    "takes the comment of a line that it empties, and keeps a last comma",
    "rooms: [\n  a, # one\n  b, # two\n]\n",
    (l) => l.delete(room(1)),
    "rooms: [\n  a, # one\n]\n",
  ],
  [
    "keeps the comments after a first field",
    "doors:\n  - locked: true # for now\n    # the way in\n    from: a # here\n",
    (l) => l.set({ sort: "door", id: 0 }, { locked: undefined }),
    "doors:\n  -\n    # the way in\n    from: a # here\n",
  ],
  [
    "moves the second field up to the dash",
    "doors:\n  - locked: true # for now\n    from: a # here\n",
    (l) => l.set({ sort: "door", id: 0 }, { locked: undefined }),
    "doors:\n  - from: a # here\n",
  ],
  [
    "keeps the comments after a first field in braces",
    "doors:\n  - { locked: true, # gate\n      # the way in\n      from: a }\n",
    (l) => l.set({ sort: "door", id: 0 }, { locked: undefined }),
    "doors:\n  - { # gate\n      # the way in\n      from: a }\n",
  ],
  [
    "keeps a comment inside what it deletes, but not text that looks like one",
    "rooms:\n  - a\n  - name: b\n    # at: [1, 1]\n    description: |\n      # One.\nexit: 0\n",
    (l) => l.delete(room(1)),
    "rooms:\n  - a\n    # at: [1, 1]\nexit: 0\n",
  ],
  [
    "keeps a comment above a value",
    "rooms:\n  - description:\n      # too short\n      One\n",
    (l) => l.set(room(0), { description: "Two" }),
    "rooms:\n  - description: Two\n      # too short\n",
  ],
  [
    "keeps JSON's comments between items",
    '{"rooms": ["a", "b", /* x, y */\n  // east\n  "c"]}',
    (l) => l.delete(room(1)),
    '{"rooms": ["a", /* x, y */\n  // east\n  "c"]}',
  ],
])("an edit %s", async (_, text, change, wanted) => {
  expect(await edited(text, change)).toBe(wanted);
});

test("a bot is chosen where the file names one, since the player's own counts first", async () => {
  const text = "creatures: [{ kind: player, behaviour: tactician }]\noptions: { player: random, lives: 2 }\n";
  expect(namedBot(new Level(parse(text)))).toBe("tactician");
  expect(await edited(text, (level) => chooseBot(level, "planner"))).toBe(text.replace("tactician", "planner"));
  expect(namedBot(new Level(parse(await edited(text, (level) => chooseBot(level, undefined)))))).toBeUndefined();
});

test("an edit that would orphan an alias is refused", async () => {
  const text = "keys:\n  - &k { room: 0 }\n  - { <<: *k, opens: 1 }\n";
  await expect(edited(text, (level) => level.delete({ sort: "key", id: 0 }))).rejects.toThrow(/anchor/);
});

test("deleting a room takes its dependents, says which, and renumbers the rest", async () => {
  const text = `rooms: 3
doors: [{ from: 0, to: 1 }, { from: 0, to: 2 }, { from: 2, to: outside }]
keys: [{ room: 0, opens: 0 }, { room: 2, opens: 2 }]
creatures: [{ kind: escapee, room: 1 }, { kind: guard, room: 2, target: 0, route: [1, 2, 1, 0] }]
exit: 2`;
  const level = new Level(parse(text));
  const { deleted, changed } = level.dependents(room(1));
  expect(deleted.map((thing) => level.label(thing))).toEqual(["door from room 0 to room 1", "escapee 0", "key 0"]);
  expect(changed).toEqual(["the route of guard 1", "the target of guard 1"]);
  expect(await edited(text, (level) => level.delete(room(1)))).toBe(`rooms: 2
doors: [{ from: 0, to: 1 }, { from: 1, to: outside }]
keys: [{ room: 1, opens: 1 }]
creatures: [{ kind: guard, room: 1, route: [1, 0] }]
exit: 1`);
});

const tutorial = parse(textOf("tutorial"));
const commented = (text) => text.replace(/^(?=[a-z]+:)/gm, "# heading\n");
/** A comment on a line of its own, after each line that ends an item. */
const interlined = (text, mark) =>
  text.replace(/,\n|(?<=^ *(- )?(at|from|kind|locked|name|room): .*)\n/gm, `$&  ${mark} heading\n`);
const flowing = stringify(tutorial, {
  collectionStyle: "flow",
  lineWidth: 60,
  defaultStringType: "QUOTE_DOUBLE",
  defaultKeyType: "PLAIN",
  doubleQuotedAsJSON: true,
});

test.each([
  ["block YAML full of comments", interlined(stringify(tutorial, { lineWidth: 0 }), "#")],
  ["brackets full of comments", `---\n${interlined(flowing.replace(/,\n +(?=to:|room:|\{ name)/g, ", "), "#")}`],
  ["the tutorial", commented(textOf("tutorial"))],
  ["block YAML", commented(stringify(tutorial, { indentSeq: false, lineWidth: 30 }))],
  ["JSON on many lines", JSON.stringify(tutorial, null, 2)],
  ["JSON on one line", JSON.stringify(tutorial)],
])("any edits to %s give the value that was meant, and keep its comments", async (_, original) => {
  const words = fc.constantFrom("no", "a: b", "it's #1", "[x]", "Zoë", "two\nlines", "-", "a, b", "1.5", "x?", "a\\");
  const step = fc.record({ verb: fc.nat(5), sort: fc.constantFrom(...SORTS), pick: fc.nat(), word: words });
  const first = await LevelText.read(original, original.startsWith("{"));
  const holds = async (steps) => {
    let last = first;
    const meant = new Level(structuredClone(tutorial));
    for (const { verb, sort, pick, word } of steps) {
      const thing = { sort, id: pick % meant.count(sort) };
      const change = (level) => {
        if (verb === 0 || Number.isNaN(thing.id)) level.add(sort, { name: word, at: [pick, 0] });
        else if (verb === 1) level.rename(thing, pick % 3 === 0 ? "" : word);
        else if (verb === 2) level.set(thing, { description: word, at: undefined, route: [word, 0] });
        else if (verb === 3) level.setOption("guards", pick % 2 === 0 ? word : undefined);
        else level.delete(thing);
      };
      last = await last.edited((value) => change(new Level(value)));
      change(meant);
    }
    const { text } = last;
    expect(original.startsWith("{") ? JSON.parse(text) : parse(text)).toEqual(meant.document);
    expect(text.split("# heading").length).toBe(original.split("# heading").length);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), holds), {
    seed: 1,
    numRuns: 15,
  });
});
