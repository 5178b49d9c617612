import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, exported, visit } from "./driver.js";
import { eventually } from "./serve.js";
import { MARKUP, smallMaze } from "./worlds.js";

const lastLine = async (args, input = []) => (await warrenJson([...args, "--workers", 1], { input })).at(-1);

function engineIn(url) {
  const [, packed] = /id="bundle">([^<]*)/.exec(readFileSync(fileURLToPath(url), "utf8"));
  return JSON.parse(String(gunzipSync(Buffer.from(packed, "base64")))).engine;
}

test.each([
  [["--set", "lives=1"], "--set changes one scenario"],
  [["prisom"], 'Did you mean "prison"?'],
  [["prison", "--set", "lifes=1"], 'Did you mean "lives"?'],
])("export %j is refused, and writes nothing", async (args, message) => {
  const file = scratch()("page.html");
  expect(await warren(["export", ...args, "--out", file])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(statSync(file, { throwIfNoEntry: false })).toBeUndefined();
});

test("export overwrites only when told to, and never its own scenario", async () => {
  const maze = smallMaze();
  const before = readFileSync(maze, "utf8");
  expect((await warren(["export", "race", "--out", maze])).stderr).toContain("--force");
  expect((await warren(["export", maze, "--out", maze, "--force"])).status).toBe(2);
  expect(readFileSync(maze, "utf8")).toBe(before);
});

inChromium("an exported page", () => {
  test("the gallery is one small file that plays each game, offline, to the terminal's digest", async () => {
    const url = await exported();
    expect(statSync(fileURLToPath(url)).size).toBeLessThan(2_000_000);
    const { page, text, type, reach, button } = await visit(url);
    await page.locator(".card").first().waitFor();
    expect((await page.locator(".card h3").allTextContents()).length).toBe(builtInScenarios().size);
    expect(await page.locator(".card p").allTextContents()).not.toContain("");
    expect(await barriersIn(page)).toEqual([]);

    const games = {
      prison: ["take", "unlock", "go cell block", "wait", "wait", "undo", "wait"],
      labyrinth: ["wait", "wait"],
      wumpus: ["m 17", "m 18", "s 1 19"],
      race: ["wait", "wait"],
    };
    for (const [name, commands] of Object.entries(games)) {
      await page.goto(`${url}#scenario=${name}&seed=5`);
      await eventually(text("h1")).toBe(name);
      await type(...commands);
      const { tick, digest } = await lastLine(["play", name, "--seed", 5], commands);
      await reach(tick);
      await eventually(text("#digest")).toBe(digest);
    }

    await page.goto(`${url}#scenario=prisom`);
    await eventually(text("[role=alert]")).toContain('Did you mean "prison"?');
    await page.goto(`${url}#scenario=prison&seed=-1`);
    await eventually(text("[role=alert]")).toContain("The seed must be a whole number");

    await page.goto(`${url}#scenario=schelling&seed=5`);
    await page.getByLabel("Speed").selectOption({ label: "Full speed" });
    const { tick, digest, metrics } = await lastLine(["watch", "schelling", "--seed", 5, "--speed", "max"]);
    await reach(tick);
    await eventually(text("#digest")).toBe(digest);
    expect(await page.locator(".metric").count()).toBe(Object.keys(metrics).length);
    expect((await page.locator(".metric .curve").first().getAttribute("d")).split("L")).toHaveLength(tick + 1);
    const colours = (canvas) =>
      new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 300, 300).data.buffer)).size;
    expect(await page.locator("canvas").evaluate(colours)).toBeGreaterThan(2);
    expect(await text(".one-worker")()).toContain("one worker runs everyone");
    expect(await page.locator(".lane").or(button("Play")).or(button("Play from here")).count()).toBe(0);
  });

  test("a maze is won by clicking, outlives a reload, and its recording replays there and here", async () => {
    const url = await exported(smallMaze(MARKUP), "--seed", 1);
    const { page, text, reach, click, choose, news, scrub, press } = await visit(url);
    await reach(0);
    expect(page.url()).toContain("seed=1");
    expect(await text(".ground")()).not.toContain("Yard");
    for (const part of ["h1", ".ground", "[role=log]"]) expect(await text(part)()).toContain(MARKUP);
    expect(await page.locator("[onerror]").count()).toBe(0);
    // These names are long, and each keeps to its own room and clear of its neighbour.
    const edges = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const [[floor], [roomName], captions] = await Promise.all([".room-floor", ".room-name", ".token-name"].map(edges));
    const [first, second] = captions.sort((one, other) => one.left - other.left);
    for (const { left, right } of [roomName, first, second])
      expect(left > floor.left && right < floor.right).toBe(true);
    expect(first.right).toBeLessThan(second.left);
    for (const [done, name] of ["Mara", /^Hall/, /^brass key/, /^grille/, /^Yard/, /^gate/].entries()) {
      if (done === 3) await page.reload();
      await reach(done);
      await click(name);
      await reach(done + 1);
    }
    await eventually(text(".outcome")).toBe("You are free, with 1 escapee!");
    expect(await text("[role=log]")()).toContain("Lead Mara");

    const download = page.waitForEvent("download");
    await choose("Recording");
    const file = scratch()((await download).suggestedFilename());
    await (await download).saveAs(file);
    const digest = await text("#digest")();
    expect(await lastLine(["replay", file])).toMatchObject({ outcome: "won", digest, assisted: false });

    const changed = scratch()("changed.warren", readFileSync(file, "utf8").replace('"seed":1', '"seed":2'));
    await page.locator("input[type=file]").setInputFiles(changed);
    await eventually(text("[role=alert]")).toContain("changed.warren, line 1: It does not verify");
    expect((await warren(["export", changed, "--out", scratch()("no.html")])).status).toBe(1);
    await page.getByRole("link", { name: "Back" }).click();
    await page.locator("input[type=file]").setInputFiles(file);
    await eventually(text(".mode")).toBe("Replaying");

    const replay = await visit(await exported(file));
    await replay.scrub(6);
    await eventually(replay.text("#digest")).toBe(digest);
    expect(await replay.news()).toContain("Go through the gate");
    await scrub(2);
    await press("Play from here");
    await eventually(news).toContain("You take over after 2 ticks");
  });

  test("a game that was kept by the first version goes on, and one that does not fit starts again", async () => {
    const { page, reach, type, text } = await visit(await exported("wumpus", "--seed", 5));
    await type("m 17");
    const digest = await text("#digest")();
    const keep = (sum) => {
      const game = { seed: 5, steps: [{ kind: "tick", command: 17, digest: sum }] };
      const [key] = Object.keys(localStorage);
      const { fingerprint = key.split(" ")[1] } = JSON.parse(localStorage[key]);
      localStorage.clear();
      localStorage.setItem(`warren ${fingerprint}`, JSON.stringify({ version: 1, game, seen: [] }));
      history.replaceState(null, "");
    };
    await type("m 16");
    await page.evaluate(keep, digest);
    await page.reload();
    await reach(1);
    await page.evaluate(keep, "0");
    await page.reload();
    await eventually(text("[role=alert]")).toContain("starts again");
    await reach(0);
  });

  test("--load and --set go in with it, and nothing else brings code", async () => {
    const args = [
      "prison",
      "--load",
      `${ROOT}/examples/napping-guard.ts`,
      "--set",
      "guards=napper",
      "--set",
      "maxTicks=25",
      "--seed",
      2,
    ];
    const [url, { digest }] = await Promise.all([exported(...args), lastLine(["watch", ...args, "--speed", "max"])]);
    expect(engineIn(url)).toContain("napper");
    expect(engineIn(url)).not.toContain(ROOT);
    expect(engineIn(await exported("prison"))).not.toContain("napper");
    const { page, press, text } = await visit(url);
    await press("Watch");
    await page.getByLabel("Speed").selectOption({ label: "Full speed" });
    await eventually(text("#digest")).toBe(digest);
    // The world has been seen, so a game of it is assisted.
    await page.goto(`${url}#seed=2`);
    await page.getByRole("textbox").fill("quit");
    await page.keyboard.press("Enter");
    await eventually(text(".ending")).toContain("with help");
  });
});
