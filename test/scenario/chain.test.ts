import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { compileDocument } from "../../src/scenario/compile.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { chainOf, oneRoom } from "./chains.js";

const play = (file, ...flags) => warren(["play", file, "--seed", 1, "--workers", 1, ...flags], { input: ["go out"] });

test("an export takes the chain along: files relative to their own, and then built-in levels", async () => {
  const path = scratch();
  mkdirSync(path("deep"));
  path("level.yaml", oneRoom("deep/level.yaml"));
  path("deep/level.yaml", oneRoom("../tutorial"));
  const last = path("tutorial", oneRoom("turnabout"));
  const exporting = (out) => ["export", "level.yaml", "--out", out, "--force"];
  const [{ scenarios }] = await warrenJson(exporting("page.html"), { cwd: path() });
  expect(scenarios).toEqual(["level", "level (2)", "tutorial", "turnabout", "breakout"]);
  expect((await warren(exporting(last), { cwd: path() })).stderr).toContain("one of this command's inputs");
  expect((await play(path("level.yaml"), "--record", last, "--force")).stderr).toContain("is a later level");
  expect(readFileSync(last, "utf8")).toBe(oneRoom("turnabout"));
});

test.each([
  ["a.yaml", /b\.yaml: next leads round in a loop: a\.yaml → b\.yaml → a\.yaml/],
  ["link.yaml", /next leads round in a loop/],
  ["gone.yaml", /b\.yaml: next is "gone\.yaml", but that is not built in, and there is no file gone\.yaml/],
  ["bad", /Did you mean "bad\.yaml"\?/],
  ["nightwach", /Did you mean "nightwatch"\?/],
  ["'-'", /there is no file -/],
  [".", /there is no file \./],
  ["bad.yaml", /b\.yaml: next is bad\.yaml, which cannot be played\.\nbad\.yaml, line 6: There is no door 7/],
  ["schelling", /cannot be played\.\nIt has no player/],
  ["[a.yaml]", /b\.yaml, line 3: next must be text/],
])("a chain that ends in next: %s is refused", async (next, message) => {
  const path = scratch();
  const [first] = chainOf(path, ["a.yaml", "b.yaml"], next);
  path("bad.yaml", oneRoom().replace("exit: 0", "exit: 7"));
  symlinkSync(first, path("link.yaml"));
  const result = await warren(["export", "a.yaml", "--out", "page.html"], { cwd: path() });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("a broken chain stops play, is a warning to check, and is nothing to the rest", async () => {
  const [file] = chainOf(scratch(), ["a.yaml"], "gone.yaml");
  expect(await play(file)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--set next=none") });
  expect(await play(file, "--set", "next=none")).toMatchObject({ status: 0, stderr: "" });
  expect(await warrenJson(["check", file])).toMatchObject([{ warnings: [expect.stringContaining("gone.yaml")] }]);
  expect((await warren(["watch", file, "--quiet", "--workers", 1])).status).toBe(0);
});

test("through a pipe, next changes nothing on standard output, and a recording outlives its chain", async () => {
  const path = scratch();
  const [first, second] = chainOf(path, ["a.yaml", "b.yaml"]);
  const [alone, chained] = [await play(first, "--set", "next=none"), await play(first)];
  expect(chained).toEqual({ ...alone, stderr: `To play the next level: warren play ${second}\n` });
  expect(await play(first, "--json")).toEqual(await play(first, "--json", "--set", "next=none"));

  await warren(["play", first, "--workers", 1, "--record", path("game.warren")], { input: ["wait"] });
  const resume = () => warren(["play", "--resume", path("game.warren"), "--workers", 1], { input: ["go out"] });
  expect((await resume()).stderr).toContain(`warren play ${second}`);
  rmSync(second);
  expect(await resume()).toMatchObject({ status: 0, stderr: expect.stringContaining("cannot be reached") });
});

test("convert keeps next, or says that it cannot", async () => {
  expect((await warren(["convert", "tutorial", "--format", "yaml"])).stdout).toMatch(/^next: nightwatch$/m);
  expect((await warren(["convert", "tutorial"])).stderr).toContain("what is next");
});

test("a game that has a field of its own called next keeps it", async () => {
  const format = { schema: async () => z.strictObject({ next: z.int() }), compile: (document) => document };
  const games = { names: ["own"], load: async () => ({ name: "own", options: {}, roles: [], format }) };
  const { scenario } = await compileDocument({ version: 1, game: "own", next: 3 }, { games, sets: ["next=4"] });
  expect([scenario.setup, scenario.next]).toEqual([{ next: 4 }, undefined]);
});
