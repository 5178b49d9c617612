import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, exported, visit } from "./driver.js";
import { eventually } from "./serve.js";

const listed = (page) => () => page.locator(".in-progress li p > span:first-of-type").allTextContents();

inChromium("saved games", () => {
  test("no tab and no other file replaces a game in progress", async () => {
    const load = scratch()("idle.ts", readFileSync(`${ROOT}/examples/napping-guard.ts`, "utf8"));
    const [url, other, loaded] = await Promise.all([
      exported("prison"),
      exported("prison", "--seed", 8),
      exported("prison", "--load", load),
    ]);
    const first = await visit(`${url}#seed=5`);
    const stale = await first.tab(`${url}#seed=5`);
    await stale.reach(0);
    await first.type("take", "wait", "wait");
    const digest = await first.text("#digest")();
    await stale.type("wait");

    const second = await first.tab(other);
    for (const address of [other, `${url}#scenario=prison&seed=7`, `${loaded}#seed=5`]) {
      await second.page.goto(address);
      await second.reach(0);
      await second.type("wait");
      await second.reach(1);
    }
    await first.page.reload();
    await eventually(first.text("#digest")).toBe(digest);
    await stale.page.reload();
    await stale.reach(1);

    // Two tabs go on from one game, in different ways.
    await second.page.goto(`${url}#games`);
    const games = ["seed 7, 1 tick", "seed 8, 1 tick", "seed 5, 1 tick", "seed 5, 3 ticks"];
    await eventually(listed(second.page)).toEqual(games);
    expect(await barriersIn(second.page)).toEqual([]);
    await second.page.getByRole("link", { name: "Continue prison, seed 5, 3 ticks" }).click();
    await second.type("wait", "wait");
    await first.type("drop");
    for (const [tab, tick] of [
      [first, 4],
      [second, 5],
    ]) {
      await tab.page.reload();
      await tab.reach(tick);
    }

    await first.choose("Games in progress");
    await first.press("Discard prison, seed 7, 1 tick");
    await first.press("Discard");
    await eventually(listed(first.page)).toEqual(["seed 5, 4 ticks", "seed 5, 5 ticks", ...games.slice(1, 3)]);
  });

  test("a game outlasts Watch, restart and Try again, and keeps its clock and its ending", async () => {
    const { page, type, press, reach, choose, text } = await visit(await exported("tutorial", "--seed", 1));
    await type("take", "wait", "wait", "undo", "restart", "wait");
    await press("Watch");
    await press("Leave");
    await press("Pause");
    await page.getByRole("slider").fill("0");
    await press("Play from here");
    await type("take", "quit");
    expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe("BODY");
    await page.reload();
    await eventually(text(".outcome")).toBe("The game was given up");
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("The end");
    await press("Try again");
    await reach(0);
    await type("wait", "wait", "wait");

    await choose("Play in real time");
    await press("Leave");
    await page.getByLabel("Speed").waitFor();
    await type("take");
    await choose("Games in progress");
    await eventually(listed(page)).toEqual([
      expect.stringContaining("in real time"),
      ...["3 ticks", "1 tick", "2 ticks"].map((ticks) => `seed 1, ${ticks}`),
    ]);
    await page.getByRole("link", { name: /^Continue.*real time/ }).click();
    await page.getByLabel("Speed").waitFor();
  });

  test("a new game after a replay has its seed's world, and is kept", async () => {
    const file = scratch()("labyrinth.warren");
    const scenario = ["labyrinth", "--set", "lives=2", "--workers", 1];
    await warren(["play", ...scenario, "--seed", 1, "--record", file], { input: ["wait"] });
    const [url, stranger] = await Promise.all([exported(file), exported("wumpus")]);
    const { page, choose, type, text, reach } = await visit(url);
    const playNewGame = async () => {
      await eventually(text(".mode")).toBe("Replaying");
      await choose("New game");
      await type("wait", "wait");
      await page.reload();
      await reach(2);
    };
    await playNewGame();
    const lines = await warrenJson(["play", ...scenario, "--seed", await text(".facts code")()], {
      input: ["wait", "wait"],
    });
    expect(await text("#digest")()).toBe(lines.at(-1).digest);

    // This file cannot make another labyrinth, and says so.
    await page.goto(stranger);
    await page.locator("input[type=file]").setInputFiles(file);
    await playNewGame();
    expect(await text("h1")()).toBe("labyrinth (as recorded)");
  });

  test.each([1, 2])("what version %i kept in a browser opens", async (version) => {
    const { storage, digest } = JSON.parse(
      readFileSync(`${ROOT}/test/fixtures/browser/games-v${version}.json`, "utf8"),
    );
    const url = await exported("prison");
    const { page, text, type, choose } = await visit(`${url}#games`);
    await page.evaluate((kept) => void Object.assign(localStorage, kept), storage);
    await page.goto(`${url}#`);
    await eventually(text("#digest")).toBe(digest);
    await type("wait");
    await choose("Games in progress");
    await eventually(listed(page)).toEqual(["seed 5, 4 ticks"]);
  });

  test("a browser that refuses storage still plays, and the page says what that means", async () => {
    const { page, type, reach, text, choose } = await visit(await exported("tutorial"));
    await page.evaluate(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new Error("Blocked.");
        },
      }),
    );
    await type("take");
    await reach(1);
    expect(await text(".unsaved")()).toContain("not saving");
    await choose("New game");
    expect(await text(".doubt")()).toContain("will be lost");
  });
});
