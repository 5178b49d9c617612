import { expect, test } from "vitest";
import { scratch, warrenJson } from "../support/warren.js";
import { inChromium, openPage } from "./chromium.js";
import { eventually, serve } from "./serve.js";
import { largeMaze, MARKUP, smallMaze } from "./worlds.js";

async function open(args) {
  const page = await openPage((await serve(args)).url);
  const text = (selector) => () => page.locator(selector).textContent();
  const command = page.getByRole("textbox", { name: "Command" });
  return {
    page,
    text,
    command,
    reach: (tick) => eventually(text("#tick")).toBe(String(tick)),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    async type(line) {
      await command.fill(line);
      await command.press("Enter");
    },
  };
}

/** Clicks the middle of the thing on the map whose action has this label. */
async function clickOnMap(page, name) {
  const thing = page.getByLabel("Map", { exact: true }).getByRole("button", { name });
  await thing.waitFor({ state: "attached" });
  // Half of the way out lies under its room, so the sign is the place to click.
  const { x, y, width, height } = await thing.or(thing.locator(".exit-sign")).last().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

inChromium("the page", () => {
  test("a maze is won by clicking, and its recording replays", async () => {
    const { page, text, reach } = await open(["play", smallMaze(), "--seed", 1]);
    await reach(0);
    expect(await page.getByRole("button", { name: "Recording" }).isDisabled()).toBe(true);
    expect(await text(".ground")()).not.toContain("Yard");
    expect(await text(".legend")()).toContain("escapee");
    const clicks = [/lead mara/i, /hatch/i, /brass key/i, /unlock.*grille/i, /grille/i, /gate/i];
    for (const [done, label] of clicks.entries()) {
      await clickOnMap(page, label);
      await reach(done + 1);
    }
    expect(await text(".outcome")()).toBe("Won");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Recording" }).click();
    const file = scratch()((await download).suggestedFilename());
    await (await download).saveAs(file);
    const last = (await warrenJson(["replay", file, "--speed", "max"])).at(-1);
    expect(last).toMatchObject({ outcome: "won", digest: await text("#digest")() });
  });

  test("a watched run has the digest of one that nobody watched, and can be scrubbed and forked", async () => {
    const args = ["watch", "prison", "--seed", 3, "--speed", "max"];
    const lines = await warrenJson(args);
    const { tick, digest } = lines.at(-1);
    const { page, text, reach, press, type } = await open(args);
    await reach(tick);
    expect(await text("#digest")()).toBe(digest);

    await page.getByRole("slider", { name: "Timeline" }).fill("5");
    await reach(5);
    await press("Step back");
    await reach(4);
    await eventually(text("#digest")).toBe(lines[4].digest);
    expect(await page.locator(".when").last().textContent()).toBe("4");
    await press("Play from here");
    await type("wait");
    await eventually(text(".clock")).toBe("Tick 5 of 5");
    expect(await text(".mode")()).toBe("Playing");
  });

  test("a reload and a dropped connection both pick the run up again", async () => {
    const { page, text, reach, type } = await open(["play", smallMaze()]);
    await type("lead mara");
    await reach(1);
    const story = await text("[role=log]")();
    expect(story).toContain("lead mara");

    const sockets = [];
    await page.routeWebSocket(/stage/, (socket) => sockets.push([socket, socket.connectToServer()]));
    await page.reload();
    await eventually(text("[role=log]")).toBe(story);

    await Promise.all(sockets[0].map((end) => end.close()));
    await eventually(() => sockets.length).toBe(2);
    await page.locator("main:not([inert])").waitFor();
    expect(await text("[role=log]")()).toBe(story);
    await type("wait");
    await reach(2);
  });

  test("the keyboard pauses and steps, and a creature's live state and each thread's lane are shown", async () => {
    const { page, text, reach } = await open(["watch", "race", "--seed", 1, "--speed", 0.01]);
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Go on" }).waitFor();
    const before = Number(await text("#tick")());
    await page.keyboard.press(".");
    await reach(before + 1);

    await page.locator(".token", { hasText: "Marvin" }).click();
    await eventually(text(".inspector h3")).toContain("Marvin");
    const state = await text(".roster [aria-pressed=true] small")();
    expect(await page.locator(".state.leaf.live text").allTextContents()).toContain(state);
    expect(await text(".inspector dl")()).toContain("worker 4");
    const lanes = await page.locator(".lane > text").allTextContents();
    expect(lanes).toEqual(["coordinator", "viewer", "worker 1", "worker 2", "worker 3", "worker 4"]);
    expect(await page.locator(".lane", { hasText: "coordinator" }).locator(".turn.write").count()).toBeGreaterThan(0);
  });

  test("a thread that is kept waiting is told from one that finds the lock free", async () => {
    const { page } = await open(["play", smallMaze(), "--reveal"]);
    const lockSpans = [
      { thread: "viewer", access: "read", tick: 0, askedMs: 0, heldMs: 0.002, releasedMs: 0.5 },
      { thread: "worker 1", access: "read", tick: 1, askedMs: 0.1, heldMs: 0.102, releasedMs: 0.2 },
      { thread: "coordinator", access: "write", tick: 1, askedMs: 0.25, heldMs: 0.51, releasedMs: 0.6 },
    ];
    // Real contention cannot be had on demand.
    await page.routeWebSocket(/stage/, (socket) => {
      socket.connectToServer().onMessage((data) => socket.send(JSON.stringify({ ...JSON.parse(data), lockSpans })));
    });
    await page.reload();
    await eventually(() => page.locator(".turn:has(.waited) title").allTextContents()).toEqual([
      "Tick 1: coordinator waited 260 µs for viewer, then held the lock to write for 90 µs",
    ]);
  });

  test("a command is completed with Tab and recalled with the up arrow", async () => {
    const { page, text, reach, command } = await open(["play", smallMaze()]);
    await reach(0);
    await page.keyboard.type("/wai");
    await eventually(text(".aside-line")).toContain("wait");
    for (const key of ["Tab", "Enter", "ArrowUp"]) await page.keyboard.press(key);
    await reach(1);
    expect(await command.inputValue()).toBe("wait");
  });

  test("names that look like markup stay text", async () => {
    const { page, text, reach } = await open(["play", smallMaze(MARKUP), "--reveal"]);
    await reach(0);
    for (const part of ["h1", ".ground", ".roster", "[role=log]", ".actions"]) {
      expect(await text(part)()).toContain(MARKUP);
    }
    expect(await page.locator("[onerror]").count()).toBe(0);
  });

  test("a world too large to draw shows a neighbourhood, which can be zoomed", async () => {
    const { page, text } = await open(["play", largeMaze(2500), "--reveal"]);
    await eventually(text(".status")).toContain("Showing 300 of 2,500 places");
    const width = async () => (await page.locator(".room.here").boundingBox()).width;
    const before = await width();
    await page.keyboard.press("+");
    await eventually(width).toBeGreaterThan(1.3 * before);
  });
});
