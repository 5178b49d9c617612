// What the import rules of .dependency-cruiser.cjs cannot see.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../src/games/index.js";
import { ROOT } from "./support/files.js";

function filesThatMatch(pattern, folders) {
  return folders
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && pattern.test(readFileSync(join(ROOT, file), "utf8")));
}

test("the core, the engine, plugins, stress tests and the views name no game", () => {
  const names = new RegExp(`(?<!Promise\\.|// .* src/games/)\\b(${Object.keys(BUILT_IN_GAMES).join("|")})\\b`, "i");
  const layers = ["core", "define", "engine", "match", "plugins", "tools/stress", "views"];
  const naming = filesThatMatch(names, [...layers.map((layer) => `src/${layer}`), "workers"]);
  // The scheduler's lesson is set on the race's board.
  expect(naming.filter((file) => !/^src.views.web.scheduler/.test(file))).toEqual([]);
  expect(filesThatMatch(names, ["src/games"])).not.toEqual([]);
});

test("rules use no clock and no unseeded chance", () => {
  const unrepeatable = /Math\.random|new Date\b|Date\.now|performance\.now|hrtime|\bcrypto\./;
  expect(
    filesThatMatch(unrepeatable, ["src/core", "src/define", "src/games"]).filter((file) => !file.includes("editor")),
  ).toEqual([]);
  expect(filesThatMatch(unrepeatable, ["src/engine"])).not.toEqual([]);
});
