import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CAMPAIGN, listenAndPlay } from "../maze/campaign.js";
import { builtIn, playing } from "../maze/maze.js";
import { chainOf } from "../scenario/chains.js";
import { ROOT, scratch } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, expectInSight, exported, PHONE, visit } from "./driver.js";
import { connect, eventually, serve } from "./serve.js";

const FACES = { go: "Go", take: "Take", drop: "Drop", unlock: "Unlock", lock: "Lock", lead: "Lead", abandon: "Leave" };

/** Clicks what is drawn with a text. It is quicker than a locator, of which hundreds would be needed. */
async function clickOn(page, selector, text) {
  const middle = await page.evaluate(
    ([selector, pattern]) => {
      const found = [...document.querySelectorAll(selector)].find((one) => RegExp(pattern).test(one.textContent));
      const box = found?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    },
    [selector, text],
  );
  if (middle !== undefined) await page.mouse.click(...middle);
}

/** Makes a move with the buttons under the map. One that offers a choice opens a menu. */
async function clickMove(page, command, tick) {
  const [, verb, thing] = /^(\w+) ?(.*)/.exec(command);
  await clickOn(page, ".dock .control > button", `^${FACES[verb] ?? "Wait"}$`);
  await clickOn(page, ".dock :popover-open button", thing === "out" ? "through" : `${thing}$`);
  await page.waitForFunction((tick) => document.querySelector("#tick").textContent === String(tick), tick);
}

const badges = (page) => () => page.locator(".card .won").allTextContents();

test("a served page goes on from a win, and only from one, even to another game", async () => {
  const path = scratch();
  const [first] = chainOf(path, ["one.yaml", "two.yaml"], "race");
  const { url } = await serve(["play", first, "--seed", 1, "--record", path("game.warren")]);
  const { opened, send, latest } = connect(url);
  await opened;
  for (const next of ["two", "race"]) {
    send({ type: "nextLevel" });
    send({ type: "submit", line: "go out" });
    await eventually(() => latest()?.win).toEqual({ shortest: 1, next });
    expect(latest().status.assisted).toBe(false);
    for (let twice = 0; twice < 2; twice++) send({ type: "nextLevel" });
    await eventually(() => latest().status).toMatchObject({ title: next, tick: 0, mode: "play" });
  }
  send({ type: "submit", line: "wait" });
  await eventually(() => latest().status).toMatchObject({ game: "race", tick: 1 });
  expect(readFileSync(path("game-2.warren"), "utf8")).toContain('"name":"two"');
});

inChromium("the campaign", () => {
  test("the gallery is played from the tutorial to the last level by mouse alone, and shows the wins", async () => {
    const { page, text, reach, press } = await visit(await exported());
    await page.getByRole("link", { name: "Play tutorial" }).click();
    await reach(0);
    expect(await text("[role=log]")()).toContain("Press take key, then unlock, then go corridor.");
    const lengths = [];
    for (const [at, { name, told, shortest }] of CAMPAIGN.entries()) {
      await eventually(text("h1")).toBe(name);
      const commands = listenAndPlay(playing(await builtIn(name)), told);
      await page.locator(".dock").waitFor();
      for (const [tick, command] of commands.entries()) await clickMove(page, command, tick + 1);
      const against = commands.length === shortest ? "There is no shorter way" : `The shortest way takes ${shortest}`;
      await eventually(text(".ending")).toContain(`You took ${commands.length} moves. ${against}.`);
      expect(await text("[role=log]")()).not.toMatch(/Type "|warren play|catches you/);
      lengths.push(commands.length);
      if (at < CAMPAIGN.length - 1) await press(`Next: ${CAMPAIGN[at + 1].name}`);
    }
    expect(await text(".ending")()).not.toContain("Next");
    await page.locator("header a").first().click();
    await eventually(badges(page)).toEqual(lengths.map((moves) => `Won in ${moves} moves`));
  });

  test("a designer's chain opens on its first level, and keeps the best wins of two tabs", async () => {
    const url = await exported(chainOf(scratch(), ["one.yaml", "two.yaml"])[0]);
    const first = await visit(url, PHONE);
    const [second, gallery] = [await first.tab(url), await first.tab(`${url}#games`)];
    await first.type("wait", "undo", "go out");
    await eventually(first.text(".ending")).toContain("You took 1 move, with help.");
    await expectInSight(first.page.locator(".ending button"));
    await eventually(badges(gallery.page)).toEqual(["Won in 1 move, with help"]);
    await second.type("wait", "wait", "go out");
    await eventually(badges(gallery.page)).toEqual(["Won in 3 moves"]);
    expect(await barriersIn(gallery.page)).toEqual([]);

    await first.page.reload();
    await first.press("Next: two");
    await eventually(first.text("h1")).toBe("two");
    await first.type("quit");
    await first.page.goto(url);
    await eventually(badges(first.page)).toEqual(["Won in 3 moves"]);
  });

  test("wins that version 1 kept in a browser are shown", async () => {
    const { page } = await visit(`${await exported("tutorial")}#games`);
    const storage = JSON.parse(readFileSync(`${ROOT}/test/fixtures/browser/wins-v1.json`, "utf8"));
    await page.evaluate((kept) => void Object.assign(localStorage, kept), storage);
    await page.reload();
    await eventually(badges(page)).toEqual(["Won in 12 moves", "Won in 30 moves, with help"]);
  });
});
