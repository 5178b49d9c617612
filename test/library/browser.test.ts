import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { needBrowserLibrary } from "../support/build.js";
import { ROOT, scratch, warrenJson } from "../support/warren.js";
import { inChromium, openPage } from "../web/chromium.js";

const APP = `import * as warren from "warren-sim";
import * as guard from "./napping-guard.ts";
import * as tag from "./tag.ts";

const own = { guard, tag };
window.warren = warren;
window.digestOf = async (given, set, names = []) => {
  const scenario = await warren.loadScenario(given, { set, load: names.map((name) => own[name]) });
  const run = await warren.start(scenario, { seed: 7 });
  while (run.report.outcome === null) await run.step();
  await run.recording();
  return run.report.digest;
};`;

async function openApp() {
  needBrowserLibrary();
  const file = scratch();
  mkdirSync(file("node_modules"));
  symlinkSync(ROOT, file("node_modules/warren-sim"));
  symlinkSync(join(ROOT, "node_modules/xstate"), file("node_modules/xstate"));
  for (const name of ["napping-guard.ts", "tag.ts"]) cpSync(join(ROOT, "examples", name), file(name));
  file("app.js", APP);
  file("index.html", '<link rel="icon" href="data:,"><script type="module" src="app.js"></script>');
  await build({ root: file(), logLevel: "error" });
  const server = await preview({ root: file(), preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  return openPage(server.resolvedUrls.local[0]);
}

async function digestInTerminal(...args) {
  return (await warrenJson(["watch", ...args, "--seed", 7, "--speed", "max", "--quiet"])).at(-1).digest;
}

inChromium("the library", () => {
  test("a Vite app reaches the terminal's digests, and is told what needs Node", async () => {
    const page = await openApp();
    const digestOf = (...args) => page.evaluate((args) => window.digestOf(...args), args);
    const race = await digestInTerminal("race");
    expect(race).toMatch(/^[0-9a-f]+$/);
    expect(await digestOf(readFileSync(join(ROOT, "scenarios/race.yaml"), "utf8"))).toBe(race);
    expect(await digestOf("prison", { guards: "napper" }, ["guard"])).toBe(
      await digestInTerminal("prison", "--set", "guards=napper", "--load", "examples/napping-guard.ts"),
    );
    const tag = await digestInTerminal("tag", "--load", "examples/tag.ts");
    expect(await digestOf("tag", {}, ["tag"])).toBe(tag);
    expect(await digestOf({ version: 1, game: "tag" }, {}, ["tag"])).toBe(tag);
    expect(await page.evaluate("warren.loadScenario('wumpus').then(warren.env).then(Boolean)")).toBe(true);

    await expect(digestOf("version: 1\ngame: chess")).rejects.toThrow("scenario, line 2:");
    await expect(digestOf("level.yaml")).rejects.toThrow("A browser cannot read level.yaml");
    await expect(page.evaluate("warren.loadScenario('race', { load: ['a.ts'] })")).rejects.toThrow("Import it");
    await expect(page.evaluate("warren.stress()")).rejects.toThrow("needs Node's threads");
  });
});

test("under Node too a scenario may be text, but code comes from files", async () => {
  const { loadScenario, stress } = await import(join(ROOT, "dist/src/index.js"));
  const outcomesOf = async (given) => (await stress(await loadScenario(given), { runs: 20, seed: 1 })).outcomes;
  expect(await outcomesOf(readFileSync(join(ROOT, "scenarios/race.yaml"), "utf8"))).toEqual(await outcomesOf("race"));
  await expect(loadScenario("race", { load: [{}] })).rejects.toThrow("load takes the paths of files");
});
