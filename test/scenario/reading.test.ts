import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { startedRun } from "../../src/engine/local-run.js";
import { scenarioForSeed } from "../../src/engine/seeds.js";
import { fingerprint } from "../../src/engine/state/scenario-data.js";
import { nodeHost } from "../../src/host/node.js";
import { loadGame } from "../../src/plugins/registry.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { parseDocument } from "../../src/scenario/document.js";
import { LineSource, OVERLONG } from "../../src/scenario/line-source.js";
import { readSource } from "../../src/scenario/source.js";
import { scratch, warren } from "../support/warren.js";

const textOf = (name) => readFileSync(builtInScenarios().get(name), "utf8");
const read = async (file, sets) => (await readSource(file)).resolve(sets);
const refusal = (message) => ({ name: "InputError", message: expect.stringMatching(message) });

const SMALL = `version: 1
game: maze
rooms: [cell, yard]
doors:
  - { name: gate, from: cell, to: yard }
creatures:
  - { kind: player, room: cell }
  - { name: warden, kind: guard, room: yard }
exit: gate
`;

test.each([...builtInScenarios().keys()])("%s passes the checks that a built-in scenario skips", async (name) => {
  expect(await read(builtInScenarios().get(name))).toEqual(await read(name));
});

describe.each(["classic", "prison"])("%s reads the same", (name) => {
  test.each([
    ["with a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["with CR and no final line break", (text) => text.trimEnd().replaceAll("\n", "\r")],
    ["in UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["in UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("%s", async (_, save) => {
    expect(fingerprint(nodeHost, await read(scratch()("no-ending", save(textOf(name)))))).toBe(
      fingerprint(nodeHost, await read(name)),
    );
  });
});

describe("a file in an old Windows encoding", () => {
  const saved = (name, text) => scratch()(name, Buffer.from(text, "latin1"));

  test.each([
    ["a.yaml", `# café\n${SMALL}name: café`, 11],
    ["a.yaml", `${SMALL}description: |\n  A fine\n  café`, 12],
    ["a.yaml", "version: 1\ngame: maze\nrooms:\n  - hall\n  - café\n  - cafè", 5],
    ["a.json", '// café\n{"version": 1, "game": "race",\n"café": 1}', 3],
  ])("is refused at the line where a letter would be lost (%#)", async (name, text, line) => {
    await expect(read(saved(name, text))).rejects.toThrow(new RegExp(`line ${line}: .*Save the file as UTF-8`));
  });

  test("opens if only its comments have accents", async () => {
    const source = await readSource(saved("a.yaml", `# café\n${SMALL}name: inn # cafè`));
    expect([source.notes, (await source.resolve()).name]).toEqual([[], "inn"]);
  });
});

test("a replacement character that a UTF-8 file really holds is kept", async () => {
  expect((await read(scratch()("a.yaml", `${SMALL}name: caf\ufffd`))).name).toBe("caf\ufffd");
});

test("UTF-16 with no byte-order mark is refused, with the cause", async () => {
  await expect(read(scratch()("a.yaml", Buffer.from(SMALL, "utf16le")))).rejects.toThrow("no byte-order mark");
});

test("JSON is the same format as YAML", async () => {
  const file = scratch()("prison.json", JSON.stringify(parse(textOf("prison"))));
  expect(await read(file)).toEqual(await read("prison"));
});

test.each([
  [["exit: gate", "exit: gate\nlives: 3"], /line 10: "lives" is an option, so it belongs under "options"\.$/],
  [["to: yard", "to: exit"], /There is no room "exit"\..* For the way out, write "outside"\.$/],
  [["exit: gate", "exit: gate\nkeys: [{ room: cell, door: gate }]"], /^[^\n]*no field "door". Did you mean "opens"\?$/],
  [["version: 1", "version: 2"], /line 1: version must be 1, but found 2. It needs a newer Warren/],
  [["game: maze", "game: mase"], /line 2: There is no game "mase". Did you mean "maze"/],
  [["doors:", "dors:"], /line 4: There is no field "dors". Did you mean "doors"/],
  [["to: yard", "to: yard, lokced: true"], /line 5: There is no field "lokced". Did you mean "locked"/],
  [["to: yard", "to: yard, locked: maybe"], /line 5: doors.0.locked must be true or false, but found "maybe"/],
  [
    ["exit: gate", 'exit: gate\ncapacity: "2"'],
    /line 10: capacity must be a number, but found "2". Leave out the quotes/,
  ],
  [["room: yard", "room: yrad"], /line 8: .*Did you mean "yard"/],
  [["kind: guard, ", ""], /line 8: creatures.1.kind is missing. It must be "player", "escapee" or "guard"/],
  [["exit: gate", "exit: gate\noptions:\n  lives: 0"], /line 11: lives must be a whole number from 1/],
  [["exit: gate", "exit: gate\nexit: gate"], /line 10: This is not valid YAML/],
])("YAML with %j names the line and the cause", async ([from, to], message) => {
  await expect(read(scratch()("bad.yaml", SMALL.replace(from, to)))).rejects.toMatchObject(refusal(message));
});

test("a fault in JSON names its line too", async () => {
  const json = JSON.stringify(parse(SMALL), null, 1);
  const path = scratch();
  await expect(read(path("a.json", json.replace('"to": "yard"', '"to": true')))).rejects.toThrow(
    /a\.json, line 12: doors.0.to must be/,
  );
  await expect(read(path("b.json", json.replace('"to":', '"to"')))).rejects.toThrow(
    /line 12: This is not valid JSON: colon expected/,
  );
});

test("a fault far down a long list is found, and placed", async () => {
  const document = parse(SMALL);
  document.doors.push(...Array.from({ length: 5000 }, (_, i) => ({ from: 0, to: i === 4500 ? true : 1 })));
  const json = JSON.stringify(document).replaceAll('{"from"', '\n{"from"');
  await expect(read(scratch()("long.json", json))).rejects.toThrow(/line 4502: doors.4501.to must be/);
});

test("YAML that would not fit in the heap is refused before it fills it", async () => {
  const file = scratch()("dense.yaml", `${SMALL}keys: [${"a,".repeat(400_000)}]`);
  const result = await warren(["check", file], { env: { NODE_OPTIONS: "--max-old-space-size=64" } });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("more than Node may use") });
});

test("JSON that would not fit in the heap is refused too", async () => {
  const json = `[${"{},".repeat(20_000)}{}]`;
  await expect(parseDocument(json, "JSON", 1 << 20)).rejects.toThrow(/about 2 MB to read as JSON/);
  expect((await parseDocument(json, "JSON", 2 << 20)).value).toHaveLength(20_001);
});

const BOMB = `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("")}`;

test.each([
  ["an alias bomb", "x.yaml", BOMB, /aliases expand to more than 10,000/],
  ["endless nesting", "x.yaml", "[".repeat(2_000_000), /line 1: .*nested more than 64 deep/],
  ["endless nesting without brackets", "x.yaml", `a:\n${"- ".repeat(900_000)}`, /line 2: .*nested more than 64 deep/],
  ["endless nesting in JSON", "x.json", `{"rooms":\n${"[".repeat(2_000_000)}`, /line 2: .*nested more than 64 deep/],
  ["a second document", "x.yaml", `${SMALL}---\noptions: {lives: [`, /line 10: A second YAML document/],
  [
    "a tag that means nothing here",
    "x.yaml",
    `${SMALL}name: !include other.yaml`,
    /line 10: .*Unresolved tag: !include/,
  ],
  ["an alias with no anchor", "x.yaml", `${SMALL}name: *star`, /line 10: .*No &star comes before \*star/],
  ["a list as a field's name", "x.yaml", `${SMALL}[a]: 1`, /line 10: .*cannot be a list/],
  ["a field that JSON gives twice", "x.json", '{"version": 1,\n"version": 1}', /line 2: .*"version" is given twice/],
  ["a second JSON value", "x.json", '{"version": 1}\n{}', /line 2: This is not valid JSON: end of file expected/],
  [
    "an endless number",
    "x.txt",
    `1 1 0 1\n${"7".repeat(600_000)}x`,
    /line 2: "7+\.\.\." is too long.* 1,000 characters/,
  ],
  ["too much YAML", "x.yaml", `${SMALL}${"# padding\n".repeat(220_000)}`, /larger than 2 MiB/],
  ["too much JSON", "x.json", `{${" ".repeat(17 << 20)}}`, /larger than 16 MiB/],
  ["a binary file", "x", Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 0, 0, 0]), /is not text/],
  ["an empty file", "x.yaml", "", /found nothing/],
  ["a folder", "", undefined, /it is a folder/],
])("%s is refused", async (_, name, contents, message) => {
  await expect(read(scratch()(name, contents))).rejects.toMatchObject(refusal(message));
});

test.each([
  ["a game in capitals", SMALL.replace("maze", "MAZE")],
  ["a version in quotes", SMALL.replace("1", '"1"')],
  ["markers around the document", `%YAML 1.2\n---\n${SMALL}...\n`],
  ["an empty document after it", `---\n${SMALL}---\n# the end\n`],
  ["two merges", SMALL.replace("kind: guard, room: yard", "<<: { kind: guard }, <<: { room: yard }")],
])("YAML with %s is the same scenario", async (_, text) => {
  expect(await read(scratch()("a.yaml", text))).toEqual(await read(scratch()("a.yaml", SMALL)));
});

test("a lab world on one line is read in pieces, wherever they are cut", async () => {
  const doors = Array.from({ length: 40_000 }, (_, door) => `${door} ${door + 1} 1`);
  const records = ["40001 40000 0 1", ...doors, "0 0 0", "1 1", "39999"];
  const path = scratch();
  const plain = fingerprint(nodeHost, await read(path("lines.txt", records.join("\n"))));
  for (const indent of ["", " ", "  "]) {
    const text = `// ${"1 ".repeat(300_000)}\n${indent}${records.join(" ")} pass 0\nwait`;
    const source = await readSource(path("line.txt", text), [], true);
    expect(fingerprint(nodeHost, await source.resolve())).toBe(plain);
    expect([await source.commands.next(99), await source.commands.next(99)]).toEqual(["pass 0", "wait"]);
    expect(source.commands.lineNumber).toBe(3);
    source.commands.close();
  }
});

test("a fingerprint leaves out a level's ending, and no data that is called so", () => {
  const of = (setup) => fingerprint(nodeHost, { game: "tale", options: {}, setup });
  expect(of({ size: 1, ending: "Free!" })).toBe(of({ size: 1 }));
  expect(of({ rows: [{ ending: "sad" }] })).not.toBe(of({ rows: [{ ending: "glad" }] }));
});

describe("--set", () => {
  test.each([
    ["creatures.Sgt. Pike.room=cell", ["Pike, kind: guard, room: yard", "Pike, kind: guard, room: cell"]],
    ["creatures.Sgt.room=cell", ["Sgt, kind: guard, room: yard", "Sgt, kind: guard, room: cell"]],
    ['creatures."a=b.c".room="cell"', ["b.c, kind: guard, room: yard", "b.c, kind: guard, room: cell"]],
    ["rooms.cell.at=[.5, 0]", ["[cell,", "[{ name: cell, at: [0.5, 0] },"]],
    ['guards="hunter"', ["exit:", "options: { guards: hunter }\nexit:"]],
  ])("%s changes what it names", async (set, [from, to]) => {
    const guards = ["Sgt", "Sgt. Pike", "a=b.c"].map((name) => `  - { name: ${name}, kind: guard, room: yard }\n`);
    const text = SMALL.replace("exit:", `${guards.join("")}exit:`);
    expect(await read(scratch()("a.yaml", text), [set])).toEqual(
      await read(scratch()("a.yaml", text.replace(from, to))),
    );
  });

  test("reaches one thing by name or number, and leaves the source as it was", async () => {
    const path = scratch();
    const source = await readSource(path("small.yaml", SMALL));
    const edited = await read(
      path("edited.yaml", SMALL.replace("room: yard", "room: cell").replace("to: yard", "to: yard, locked: true")),
    );
    const before = fingerprint(nodeHost, await source.resolve());
    expect(fingerprint(nodeHost, await source.resolve(["creatures.Warden.room=cell", "doors.0.locked=true"]))).toBe(
      fingerprint(nodeHost, edited),
    );
    expect(fingerprint(nodeHost, await source.resolve())).toBe(before);
    expect(fingerprint(nodeHost, edited)).not.toBe(before);
  });

  test.each([
    ["lifes=3", /^--set lifes=3: There is no option "lifes". Did you mean "lives"/],
    ["lives=many", /^--set lives=many: lives must be a whole number/],
    ["lives", /needs name=value/],
    ["guards=huntr", /Did you mean "hunter"/],
    ["creatures.wardn.room=cell", /Did you mean "warden"/],
    ["creatures.warden.rom=cell", /^--set creatures.warden.rom=cell: .*Did you mean "room"/],
    ["creatures.warden.room=attic", /^--set creatures.warden.room=attic: .*"attic"/],
    ["rooms=[*a]", /^--set rooms=\[\*a\]: .*No &a comes before/],
    [`rooms=${"[".repeat(99)}]`, /nested more than 64 deep/],
    ["doors.7.locked=true", /they run from 0 to 0/],
    ["doors.0.__proto__.locked=true", /no field "__proto__"/],
  ])("%s is refused", async (set, message) => {
    await expect(read(scratch()("small.yaml", SMALL), [set])).rejects.toMatchObject(refusal(message));
  });
});

test("lines come out whole however the bytes arrive, and one that is too long is skipped", async () => {
  for (const encoding of ["utf8", "utf16le"]) {
    const stream = new PassThrough();
    const source = new LineSource(stream, "a pipe");
    const reading = (async () => {
      const lines = [];
      for (let line = await source.next(8); line !== undefined; line = await source.next(8)) lines.push(line);
      return lines;
    })();
    for (const byte of Buffer.from("\ufeffné\r\n\r\nfar too long a line\r\nb\rlast", encoding)) {
      stream.write(Buffer.of(byte));
      await new Promise(setImmediate);
    }
    stream.end();
    expect(await reading).toEqual(["né", "", OVERLONG, "b", "last"]);
  }
});

test.each(["classic", "tutorial", "race", "wumpus-course", "labyrinth"])(
  "damaged, %s gives a clear error or a world that runs",
  async (name) => {
    const pieces = textOf(name)
      .replace(/^#.*\n/gm, "")
      .split(/(?<=[\s,])/);
    const junk = [
      "",
      "-1 ",
      "0 ",
      "7 ",
      "1.5 ",
      "1e99 ",
      "99999999999 ",
      "null ",
      "[] ",
      "{} ",
      "*a ",
      "&a ",
      "\n",
      ": ",
      "- ",
      '"',
      "\u0000",
      "constructor ",
    ];
    const damage = fc.array(fc.tuple(fc.nat(pieces.length - 1), fc.constantFrom(...junk, ...pieces)), {
      minLength: 1,
      maxLength: 3,
    });
    const path = scratch();
    let refused = 0;
    const holds = async (edits) => {
      const file = path("damaged", edits.reduce((text, [at, piece]) => text.with(at, piece), pieces).join(""));
      const scenario = await read(file).catch((error) => error);
      if (scenario instanceof Error) {
        expect(scenario).toMatchObject(refusal(/damaged/));
        expect(scenario.message).not.toMatch(/undefined|NaN|\[object/);
        refused++;
        return;
      }
      const game = await loadGame({ game: scenario.game, load: [] });
      const run = startedRun(game, scenarioForSeed(game, scenario, 1), 1);
      while (run.outcome === null && run.tick < 5) run.step();
      expect(run.violation()).toBeUndefined();
    };
    await fc.assert(fc.asyncProperty(damage, holds), { seed: 1, numRuns: 200 });
    expect(refused).toBeGreaterThan(20);
  },
);
