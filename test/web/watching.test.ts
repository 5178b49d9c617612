import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, expectInSight, exported, visit } from "./driver.js";
import { eventually, serve } from "./serve.js";
import { smallMaze } from "./worlds.js";

async function served(args, options = {}) {
  const server = await serve(args);
  return { ...server, ...(await visit(server.url, options)) };
}

const labMaze = async (rooms) =>
  scratch()("maze.txt", (await warren(["generate", "maze", "--rooms", rooms, "--seed", 1])).stdout);

inChromium("a spectator's page", () => {
  test("a served run keeps its digest and its story while it is scrubbed, and can be taken over or dealt again", async () => {
    const args = ["watch", "prison", "--seed", 42, "--speed", "max"];
    const lines = await warrenJson(args);
    const { tick, digest } = lines.at(-1);
    const { page, text, reach, press, type, scrub, news, choose, output } = await served(args, {
      viewport: { width: 1024, height: 768 },
    });
    await reach(tick);
    await eventually(text("#digest")).toBe(digest);
    for (const to of [9, 10, tick, 17]) {
      await scrub(to);
      await eventually(text("#digest")).toBe(lines[to].digest);
      const told = lines.findLast((line) => line.tick <= to && line.text !== "");
      await eventually(news).toBe(told.tick + told.text);
    }
    expect(output.stdout.match(/won after/g)).toHaveLength(1);

    for (const width of [390, 1024]) {
      await page.setViewportSize({ width, height: 768 });
      if (width === 390) await press("Lock");
      await eventually(async () => (await page.locator(".lanes svg").boundingBox())?.width).toBeGreaterThan(
        0.6 * width,
      );
    }
    // The player's chart is larger than its panel both ways, and these ticks find it in states far apart.
    const liveStates = new Set();
    for (const to of [0, tick - 1, 17]) {
      await scrub(to);
      await reach(to);
      const live = page.locator(".statechart > button .leaf.live text");
      await expectInSight(live);
      liveStates.add(await live.textContent());
    }
    expect(liveStates.size).toBe(3);
    const nameHeights = await page
      .locator(".statechart > button .state text")
      .evaluateAll((names) => names.map((name) => name.getBoundingClientRect().height));
    expect(Math.min(...nameHeights)).toBeGreaterThan(9);
    expect(
      await page.locator(".roster b").evaluateAll((names) => names.some((name) => name.scrollWidth > name.clientWidth)),
    ).toBe(false);
    expect(await barriersIn(page)).toEqual([]);

    await press("Play from here");
    await type("wait");
    await eventually(text(".clock")).toBe("Tick 18 of 18");
    const download = page.waitForEvent("download");
    await choose("Recording");
    const replayed = await warrenJson(["replay", await (await download).path()]);
    expect(replayed.at(-1)).toMatchObject({ tick: 18, assisted: true, digest: await text("#digest")() });

    await press("Watch");
    await press("Leave");
    await page.getByLabel("Speed").selectOption({ label: "Full speed" });
    await eventually(text("#digest")).toBe(digest);
  });

  test("a replay stops at --to 0, and tells the story of any tick, however far the jump", async () => {
    const file = scratch()("long.warren");
    const input = Array.from({ length: 400 }, (_, tick) => (tick % 2 === 0 ? "take" : "drop"));
    await warren(["play", "tutorial", "--workers", 1, "--record", file], { input });
    const { page, text, button, scrub, reach, news } = await served(["replay", file, "--to", 0]);
    await button("Go on").waitFor();
    await reach(0);
    const ticksTold = async () => (await page.locator(".when").allTextContents()).map(Number);
    for (const [from, to] of [
      [101, 400],
      [0, 40],
    ]) {
      await scrub(to);
      await eventually(ticksTold).toEqual(Array.from({ length: to - from + 1 }, (_, i) => from + i));
      expect(await news()).toContain("Drop the rusty key");
    }
    expect(await text(".inspector dl")()).toContain("not recorded");
  });

  test("a broken invariant leaves the page alive, with the threads' steps, and no control fails silently", async () => {
    const { page, text, press, click, choose, child, output } = await served([
      "watch",
      "duel",
      "--seed",
      1,
      "--no-lock",
      "--jitter",
      200,
    ]);
    await eventually(text(".failure")).toContain("a carrot was duplicated");
    await expectInSight(page.locator("[role=log]"));
    await eventually(() => page.locator(".lane .turn").count()).toBe(4);
    await page.locator(".roster button").last().click();
    await eventually(text(".inspector dl")).toContain("worker 2");
    await click(/^Bugs/);
    await eventually(text(".inspector dl")).toContain("worker 1");
    await press("Step back");
    await eventually(text(".notice")).toContain("cannot be rewound");
    await choose("Recording");
    await eventually(text(".notice")).toContain("cannot be recorded");
    expect([child.exitCode, output.stderr.match(/a carrot was duplicated/g)?.length]).toEqual([null, 1]);
  });

  test("the lanes of a deadlock name the discipline, the runners and whom each waits for", async () => {
    const { page, text } = await served(["watch", "swap", "--seed", 1, "--locking", "squares", "--jitter", 200]);
    await eventually(text(".failure")).toContain("waits for");
    const [one, other, ...more] = await page.locator(".lane > text").allTextContents();
    expect([one + other, more]).toEqual([expect.not.stringContaining("worker"), []]);
    expect(await page.locator(".denied text").allTextContents()).toEqual([`waits for ${other}`, `waits for ${one}`]);
    // Each got its own square, and no other.
    expect(await page.locator(".lane .held").count()).toBe(2);
    expect(await text(".discipline")()).toContain("squares");
    expect(await text(".deadlock")()).toMatch(new RegExp(`${one} waits to lock \\S+, which ${other} holds`));
  });

  test("each game of a served page is recorded, and the story follows the timeline through a resize", async () => {
    const path = scratch();
    const taken = path("game-2.warren", "Somebody's file.");
    const args = ["play", "tutorial", "--seed", 1, "--workers", 1, "--record", path("game.warren")];
    const { page, type, choose, press, reach, scrub } = await served(args);
    await type("take", "quit");
    await press("Try again");
    await reach(0);
    await type(Array(15).fill("take, drop").join(", "));
    await scrub(12);
    await reach(12);
    for (const height of [400, 700]) {
      await page.setViewportSize({ width: 1280, height });
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
    await scrub(30);
    await reach(30);
    await expectInSight(page.locator("article").last());
    await choose("New game");
    await press("Leave");
    await reach(0);
    await type("wait", "wait");
    const ticks = ["game", "game-3", "game-4"].map(
      async (name) => (await warrenJson(["replay", path(`${name}.warren`)])).at(-1).tick,
    );
    expect(await Promise.all(ticks)).toEqual([1, 30, 2]);
    expect(readFileSync(taken, "utf8")).toBe("Somebody's file.");
  });

  test("a chart's range holds a peak that falls between its points", async () => {
    const args = ["wolf-sheep", "--seed", 1, "--set", "maxTicks=1100"];
    const [lines, url] = await Promise.all([
      warrenJson(["watch", ...args, "--speed", "max", "--workers", 1]),
      exported(...args),
    ]);
    const { page, text } = await visit(url);
    await page.getByLabel("Speed").selectOption({ label: "Full speed" });
    await eventually(text("#digest")).toBe(lines.at(-1).digest);
    const peaks = Object.keys(lines[0].metrics).map((name) => Math.max(...lines.map(({ metrics }) => metrics[name])));
    const shown = await page.locator(".metric small").allTextContents();
    expect(shown.map((range) => Number(range.replace(/.* to |,/g, "")))).toEqual(
      peaks.map((peak) => expect.closeTo(peak, 1)),
    );
  });

  test("a reload and a dropped connection pick the run up, and waits for the lock and for a hint are shown", async () => {
    const { page, text, reach, type, press, news } = await served(["play", smallMaze(), "--reveal"]);
    await type("lead mara");
    const story = await text("[role=log]")();
    expect(story).toContain("lead mara");
    // Real contention cannot be had on demand.
    const lockSpans = [
      { thread: "viewer", access: "read", tick: 0, askedMs: 0, heldMs: 0.002, releasedMs: 0.5 },
      { thread: "worker 1", access: "read", tick: 1, askedMs: 0.1, heldMs: 0.102, releasedMs: 0.2 },
      { thread: "coordinator", access: "write", tick: 1, askedMs: 0.25, heldMs: 0.51, releasedMs: 0.6 },
    ];
    const sockets = [];
    await page.routeWebSocket(/seat/, (socket) => {
      sockets.push([socket, socket.connectToServer()]);
      sockets.at(-1)[1].onMessage((data) => socket.send(JSON.stringify({ ...JSON.parse(data), lockSpans })));
    });
    await page.reload();
    await eventually(text("[role=log]")).toBe(story);
    await eventually(() => page.locator(".turn:has(.waited) title").allTextContents()).toEqual([
      "Tick 1: coordinator waited 260 µs for viewer, then held the lock to write for 90 µs",
    ]);

    await Promise.all(sockets[0].map((end) => end.close()));
    await eventually(() => sockets.length).toBe(2);
    await page.locator("main:not([inert])").waitFor();
    expect(await text("[role=log]")()).toBe(story);
    await type("wait");
    await reach(2);

    // The request is held up, as by a long search.
    const [toPage, toServer] = sockets[1];
    const held = [];
    toPage.onMessage((request) => held.push(request));
    await press("Hint");
    await page.getByText("Working…").waitFor();
    await eventually(() => held.join()).toContain("hint");
    toPage.onMessage((request) => toServer.send(request));
    for (const request of held) toServer.send(request);
    await eventually(news).toContain("Try");
    await page.getByText("Working…").waitFor({ state: "detached" });
  });

  test("a huge maze in lab format is readable, and can be searched and travelled", async () => {
    const { page, text, press, button } = await visit(
      `${await exported(await labMaze(20_000), "--seed", 1)}#mode=watch`,
    );
    await page.getByLabel("Speed").focus();
    await page.keyboard.press("Space");
    await button("Go on").waitFor();
    expect(await text(".overview")()).toContain("of 20,000 places");
    const search = page.getByLabel("Search the map");
    await search.click();
    await press("the exit");
    await eventually(() => page.locator(".exit-sign").count()).toBe(1);
    await expectInSight(page.locator(".exit-sign"));
    await search.fill("guard 100");
    await press("guard 100");
    await eventually(text("title:has(+ .token.selected)")).toContain("guard 100");
    await expectInSight(page.locator(".token.selected"));
    expect((await page.locator(".token.selected").boundingBox()).height).toBeGreaterThan(25);

    const first = await text(".room-name")();
    await button("Overview").click({ position: { x: 170, y: 20 } });
    await eventually(text(".room-name")).not.toBe(first);
    await press("Show the whole map");
    await page.locator(".far").waitFor();
    await page.locator(".ground").click();
    await page.locator(".far").waitFor({ state: "detached" });
  });

  test("a shout is drawn on its way, and the inspector lists what a guard has decided", async () => {
    const { page, reach, scrub } = await served(["watch", "manhunt", "--seed", 1, "--speed", "max"]);
    await reach(18);
    await scrub(4);
    await eventually(() => page.locator(".signal text").allTextContents()).toEqual(["alarm!", "alarm!"]);
    await page.locator(".roster button", { hasText: "Drake" }).click();
    await scrub(5);
    await eventually(() => page.locator(".decisions li").allTextContents()).toEqual([
      "5hears alarm, senses quiet; patrolling -> answering; answer: pass 12",
      "1–4senses quiet; patrolling; roundsOrPatrol: wait",
    ]);
    expect(await page.locator(".signal").count()).toBe(0);
  });
});
