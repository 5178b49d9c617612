import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readSource } from "../../src/scenario/source.js";
import { CHALLENGES } from "../../src/tools/explore/puzzles.js";
import { Sandbox } from "../../src/tools/explore/sandbox.js";
import { verdictOn } from "../../src/views/web/scheduler/verdict.js";
import { ROOT, scratch, warren } from "../support/warren.js";
import { inChromium, openPage } from "../web/chromium.js";
import { eventually, serve } from "../web/serve.js";

function controls(page) {
  const card = (thread) => page.locator(`[aria-label="Thread ${thread}"]`);
  return {
    card,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    verdict: () => page.locator(".verdict").innerText(),
    async run(threads) {
      // The cards hold still, so each is looked for once.
      const boxes = {};
      for (const thread of threads) {
        boxes[thread] ??= await card(thread).boundingBox();
        await page.mouse.click(boxes[thread].x + 40, boxes[thread].y + 20);
      }
    },
  };
}

test.each(CHALLENGES.filter(({ goal }) => goal !== "fix"))(
  "what is shown for $title meets its goal",
  async (challenge) => {
    const { game, resolve } = await readSource(challenge.board);
    const sandbox = new Sandbox(game, await resolve(), challenge.disciplines[0]);
    expect(verdictOn(sandbox.after(sandbox.demonstration()), sandbox.exploration, challenge).meetsGoal).toBe(true);
  },
);

inChromium("be the scheduler", () => {
  test("each challenge is won by clicking, and only by meeting its goal", async () => {
    const { url } = await serve(["explore"]);
    const page = await openPage(url);
    const { card, press, verdict, run } = controls(page);

    await run("BBD");
    expect(await verdict()).toContain("Nothing went wrong in this order");
    await press("Undo");
    await press("Undo");
    expect(await card("B").innerText()).toContain("[1,0] has a carrot on it");
    await run("DBD");
    expect(await verdict()).toMatch(/^Solved.*a carrot was duplicated/);

    await press("Next");
    await run("BD");
    expect(await card("D").innerText()).toContain("Blocked by B");
    await run("BBDDDBBBDDD");
    expect(await verdict()).toMatch(/^Solved.*a carrot was duplicated/);

    await press("Next");
    await run("MMTTTTMM");
    expect(await verdict()).toMatch(/^Corrupt.*nobody came back/);
    expect(await page.locator("nav .solved").count()).toBe(2);
    await press("Start again");
    await run("TTMMMMTT");
    expect(await verdict()).toMatch(/^Solved.*T is out of the race/);

    await press("Next");
    await run("BD");
    expect(await verdict()).toMatch(/^Solved. Deadlock: B holds \[0,0\]/);
    expect(await page.locator(".held title").allTextContents()).toEqual(["Locked by B", "Locked by D"]);

    await press("Next");
    await run("BDTTMM");
    expect(await verdict()).toContain("there is an order that fails");
    await press("mutex");
    for (const key of "11122233334444") await page.keyboard.press(key);
    expect(await verdict()).toMatch(/^The explorer.*no two threads held locks/);
    await press("ordered");
    await run("BTBBBBDDDDDTTTTTMMMMMM");
    expect(await verdict()).toMatch(/^Solved.*no schedule breaks it/);
    expect(await page.locator("nav .solved").count()).toBe(5);

    await press("Next");
    expect(await page.locator(".pthreads").innerText()).toMatch(/if \(turn != me\) pthread_cond_wait.*twice/s);
    await run("MM");
    expect(await card("M").innerText()).toContain("Asleep");
    await run("BBBBBBMMM");
    expect(await verdict()).toMatch(/^Solved. Corrupt: M moved out of turn: it is D's turn/);

    await press("Next");
    await run("DDTTMMBBBBB");
    expect(await verdict()).toContain("Click the sleeper");
    await run("TBTT");
    expect(await verdict()).toMatch(/^Solved. Deadlock: D sleeps though it is its turn/);

    await press("Next");
    await press("turns");
    for (const key of "11111122222233333334444444") await page.keyboard.press(key);
    expect(await verdict()).toMatch(/^Solved.*no schedule breaks it/);

    await page.setViewportSize({ width: 1024, height: 768 });
    expect((await card("M").boundingBox()).y).toBe((await card("B").boundingBox()).y);
    await page.setViewportSize({ width: 390, height: 720 });
    const [map, last] = [await page.locator(".map").boundingBox(), await card("M").boundingBox()];
    expect(last.y + last.height - map.y).toBeLessThan(720);

    await page.reload();
    await eventually(() => page.locator("nav .solved").count()).toBe(8);
    const stored = JSON.parse(readFileSync(`${ROOT}/test/fixtures/browser/scheduler-v1.json`, "utf8"));
    await page.evaluate((items) => void Object.assign(localStorage, items), stored);
    await page.reload();
    await page.getByRole("region", { name: "The split lock" }).waitFor();
    expect(await page.locator("nav .solved").count()).toBe(2);
  });

  test("an exported schedule replays to its failure, and its challenges can be shown", async () => {
    const file = scratch()("schedule.html");
    await warren(["export", `${ROOT}/test/fixtures/recordings/schedule-v2.jsonl`, "--out", file]);
    const page = await openPage(pathToFileURL(file).href);
    await eventually(() => page.locator("body").innerText()).toContain("its check is out of date");
    await page.goto(`${page.url()}#scheduler`);
    const { press, verdict } = controls(page);
    await press("Show me");
    await eventually(verdict).toMatch(/^Corrupt: a carrot was duplicated.*do it yourself/);
    expect(await page.locator("nav .solved").count()).toBe(0);
  });
});
