import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LevelFile } from "../../src/games/maze/editor/level-file.js";
import { serveEditor } from "../../src/games/maze/editor/server.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { chainOf, oneRoom } from "../scenario/chains.js";
import { needPages } from "../support/build.js";
import { jsonLines, scratch, warren, warrenJson } from "../support/warren.js";
import { editing } from "./serve.js";

needPages();

test("a lab world is saved as YAML under a new name, and only by the page that has the token", async () => {
  const path = scratch();
  const lab = readFileSync(builtInScenarios().get("classic"), "utf8");
  path("world.txt", lab);
  path("world.yaml", "taken");
  const { url, call, output } = await editing("world.txt", path());
  const { start, name, contents } = await (await call("level")).json();
  expect([name, contents, output.stderr]).toEqual([
    "world-2.yaml",
    null,
    expect.stringContaining("saved as world-2.yaml"),
  ]);

  const saving = { text: start, base: null };
  for (const query of ["", `?token=${"0".repeat(32)}`]) {
    for (const route of ["", "level", "file", "engine.js"])
      expect((await call(route, undefined, { query })).status).toBe(403);
    expect((await call("save", saving, { query })).status).toBe(403);
  }
  expect((await call("save", saving, { headers: { origin: "http://example.test" } })).status).toBe(403);
  expect((await call("save", saving, { headers: {} })).ok).toBe(false);
  expect(await new Promise((told) => get(url, { headers: { host: "example.test" } }, told))).toMatchObject({
    statusCode: 403,
  });
  expect((await call("save", { text: 7 })).status).toBe(400);
  expect(readdirSync(path())).toEqual(["world.txt", "world.yaml"]);

  expect(await (await call("save", saving)).json()).toBe(start);
  expect(readdirSync(path()).map((file) => readFileSync(path(file), "utf8"))).toEqual([start, lab, "taken"]);

  const text = `${readFileSync(builtInScenarios().get("tutorial"), "utf8")}options: { guards: patrol, lives: 2 }\n`;
  const results = Object.assign({}, ...jsonLines(await (await call("examine", { text })).text()));
  const [summary] = await warrenJson([
    "stress",
    path("patrols.yaml", text),
    "--seed",
    1,
    "--runs",
    200,
    "--workers",
    1,
  ]);
  expect(results).toMatchObject({ check: { verdict: "winnable" }, odds: { done: true, outcomes: summary.outcomes } });
  const tally = (tallies, wanted) => tallies.find(({ name }) => name === wanted).total;
  expect(tally(results.odds.heat, "catches")).toBe(tally(summary.tallies, "catchers"));
  expect(tally(results.odds.heat, "catches")).toBeGreaterThan(0);
});

test("the editor exports a level with those that follow, and warns of one that is missing", async () => {
  const path = scratch();
  const [first] = chainOf(path, ["a.yaml", "b.yaml"]);
  const { call } = await editing(first, path());
  const page = await (await call("export", { text: oneRoom("b.yaml") })).text();
  const { exhibits } = JSON.parse(String(gunzipSync(Buffer.from(/id="bundle">([^<]*)/.exec(page)[1], "base64"))));
  expect(exhibits.map(({ name, next }) => [name, next])).toEqual([
    ["a", "b"],
    ["b", undefined],
  ]);
  const text = oneRoom("c.yaml");
  expect(await (await call("export", { text })).text()).toContain("there is no file");
  expect(await (await call("next", { text })).json()).toMatch(/^Next is "c.yaml".* empty the Next field\.$/);
});

test("a file is served on the same port each time, so that the browser finds its unsaved work", async () => {
  const file = new LevelFile(scratch()("a.yaml"), "YAML");
  const serve = () => serveEditor(file, "", { load: [], seed: 1 });
  const [first, beside] = [await serve(), await serve()];
  const openings = [first, beside].map(async ({ url }) => (await fetch(url.replace("/?", "/level?"))).json());
  expect((await Promise.all(openings)).map(({ isOnChancePort }) => isOnChancePort)).toEqual([false, true]);
  await Promise.all([first.close(), beside.close()]);
  const again = await serve();
  await again.close();
  const [port, ...others] = [first, beside, again].map(({ url }) => new URL(url).port);
  expect(others.map((other) => other === port)).toEqual([false, true]);
});

test.each([
  ["UTF-8 with a mark and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file in %s stays so, behind its link and with its rights", (_, encode) => {
  const path = scratch();
  chmodSync(path("real.yaml", encode("name: né\n")), 0o666);
  symlinkSync(path("real.yaml"), path("link.yaml"));
  const file = new LevelFile(path("link.yaml"), "YAML");
  file.save({ text: "name: née\nrooms: 1\n", base: "name: né\n" });
  expect(readFileSync(path("real.yaml"))).toEqual(encode("name: née\nrooms: 1\n"));
  expect([lstatSync(path("link.yaml")).isSymbolicLink(), statSync(path("real.yaml")).mode & 0o777]).toEqual([
    true,
    0o666,
  ]);
});

test.each([
  ["changed", "a\r\nb\n\r\nc\r\n\nd", "a\r\nB\n\r\nC\r\n\nd"],
  ["added", "a\r\n\nb\r\n\r\nc\n", "a\r\nnew\n\nb\r\n\r\nc\nlast\n"],
  ["deleted", "a\nb\r\nc\n\r\nd\n", "c\n\r\nd\n"],
])("mixed line ends stay as they were, when lines are %s", (_, before, after) => {
  const file = new LevelFile(scratch()("a.yaml", before), "YAML");
  file.save({ text: after.replaceAll("\r", ""), base: file.read() });
  expect(readFileSync(file.path, "utf8")).toBe(after);
});

test("a file that has changed since it was read is not saved over", () => {
  const file = new LevelFile(scratch()("a.yaml", "theirs"), "YAML");
  expect([file.save({ text: "mine", base: "old" }), file.save({ text: "mine", base: null })]).toEqual([
    "theirs",
    "theirs",
  ]);
  expect(file.read()).toBe("theirs");
});

test.each([
  ["race", undefined, /for mazes, but the game here is "race"/],
  ["labyrinth", undefined, /a new maze for each seed/],
  ["nowhere/a.yaml", undefined, /no such folder/],
  [`${"a".repeat(300)}.yaml`, undefined, /its name is too long/],
  [".", undefined, /not a file/],
  ["old.yaml", Buffer.from("name: café", "latin1"), /not in UTF-8/],
  ["huge.yaml", "rooms: 1000000", /up to 5,000 rooms/],
  ["bad.txt", "2 1 0 1\n0 7 1", /line 2: Door 0 leads to room 7/],
])("edit refuses what it cannot open (%#)", async (name, contents, message) => {
  const path = scratch();
  path(name, contents);
  expect(await warren(["edit", name], { cwd: path() })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
