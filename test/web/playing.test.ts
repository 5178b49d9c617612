import { expect, test } from "vitest";
import { inChromium } from "./chromium.js";
import { barriersIn, expectInSight, exported, PHONE, visit } from "./driver.js";
import { eventually } from "./serve.js";

const room = (number) => new RegExp(`^${number}(\\s|$)`);
const focused = (page) =>
  page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.tagName);

inChromium("a player's page", () => {
  // With seed 5 the player is in room 18, the arrow in 17 and the Wumpus in 19.
  test("the cave takes one move from a double click, asks before a gamble, and offers more at the end", async () => {
    const { page, text, reach, press, click, news, type } = await visit(await exported("wumpus", "--seed", 5));
    const dock = page.locator(".dock");
    const before = await dock.getByRole("button", { name: "Guess any room" }).boundingBox();
    await dock.getByRole("button", { name: "Move to room 17" }).dblclick({ delay: 120 });
    await type("look");
    await reach(1);
    expect(await text("[role=log]")()).toContain("› Move to room 17");
    expect(await dock.getByRole("button", { name: "Guess any room" }).boundingBox()).toEqual(before);
    expect(await page.locator(".inspector, .lanes, .one-worker, .metrics").count()).toBe(0);

    await type("p");
    expect(await page.locator("pre").evaluate((pre) => pre.scrollWidth - pre.clientWidth)).toBe(0);
    await press("Help");
    await eventually(news).toMatch(/hint, undo or restart\./);
    await page.getByRole("log").evaluate((log) => log.scrollTo(0, 0));
    await type("look");
    await expectInSight(page.locator("article").last());
    await press("Hint");
    await eventually(news).toContain("Try");
    await press("Undo");
    await reach(0);

    await type("g");
    await page.keyboard.press("Escape");
    await page.locator(".intention").waitFor({ state: "detached" });
    await type("m");
    await click(room(17));
    await reach(1);
    await press("Guess any room...");
    await click(room(4));
    expect(await focused(page)).toBe("BUTTON");
    expect(await barriersIn(page)).toEqual([]);
    await page.keyboard.press("Enter");
    // After Cancel, the next room is another guess, and no move.
    await click(room(18));
    await eventually(text(".doubt h3")).toBe("Guess 18?");
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    await press("Shoot further...");
    for (const number of [18, 19]) await click(room(number));
    await press("Shoot");
    await reach(1);
    await page.getByRole("dialog").getByRole("button", { name: "Shoot" }).click();
    await eventually(text(".outcome")).toBe("The hunt is won!");
    expect(await text("[role=log]")()).not.toContain("Exiting Program");
    await press("Look inside");
    expect(await page.locator(".roster button", { hasText: "Wumpus" }).textContent()).toContain("dead");
    expect(await barriersIn(page)).toEqual([]);

    // The first move was typed, and a replay tells it again by name.
    expect(await text("[role=log]")()).not.toContain("Move to room 17");
    await press("Watch the replay");
    await eventually(text("[role=log]")).toContain("Move to room 17");
    await reach(2);
    await press("New game");
    await reach(0);
    expect(await text(".facts code")()).not.toBe("5");
    await type("g 1");
    expect(await text(".ending")()).not.toContain("with help");
    await press("Try again");
    await reach(0);
    await type("g 1");
    expect(await text(".ending")()).toContain("with help");
  });

  test("typing needs no click, a click is answered in words, and in real time a move waits once", async () => {
    const url = await exported("tutorial", "--seed", 1);
    const { page, text, reach, press, click, news, type, choose, command } = await visit(url, { colorScheme: "dark" });
    await reach(0);
    await page.keyboard.type("take key\n");
    await reach(1);
    expect(await page.evaluate(() => document.documentElement.dataset.theme)).toBeUndefined();
    await page.keyboard.type("unl");
    await eventually(text(".offers")).toContain("unlock");
    for (const key of ["Tab", "Enter", "ArrowUp"]) await page.keyboard.press(key);
    await reach(2);
    expect(await command.inputValue()).toContain("unlock");
    await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowRight");
    await reach(3);
    await type("go dormitory", "go corridor");
    await click(/^Mara/);
    await eventually(news).toContain("› Go to the dormitory");
    await click(/^Mara/);
    await reach(7);
    expect(await focused(page)).toBe("Abandon Mara");
    await type("go corridor", "go guardroom");
    await click(/^brass key/);
    await eventually(news).toMatch(/Pick up the brass key refused.*hands are full/);
    expect(await barriersIn(page)).toEqual([]);

    await choose("Play in real time");
    await press("Leave");
    await page.getByLabel("Speed").waitFor();
    await type("take");
    await press("Pause");
    await type("unlock");
    await press("Step");
    await reach(2);
    for (let clicks = 0; clicks < 2; clicks++) await click(/^corridor/);
    await eventually(text(".intention")).toBe("Next: Go to the corridorCancel");
    expect(await text(".room.selected .room-name")()).toBe("corridor");
    await press("Cancel");
    await page.locator(".intention").waitFor({ state: "detached" });
    await click(/^corridor/);
    for (const tick of [3, 4]) await press("Step").then(() => reach(tick));
    expect(await text(".room.here .room-name")()).toBe("corridor");
  });

  test("a command that the story says to type can be clicked, and steady clicks each count", async () => {
    const { page, press, reach, button } = await visit(await exported("tutorial"));
    await press("take key");
    await reach(1);
    await button("Wait").hover();
    for (const clickCount of [1, 2, 3]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.waitForTimeout(400);
    }
    await reach(4);
  });

  test("a phone has the map, the news and every action on one screen, and tells of a catch", async () => {
    const url = await exported("tutorial");
    const { page, text, type, spot, news } = await visit(url, PHONE);
    await type("take", "unlock", "go corridor");
    await page.touchscreen.tap(...(await spot(/^guardroom/)));
    await eventually(text(".moment")).toMatch(/^Caught!/);
    const [banner, foot] = await Promise.all([".moment", ".map-foot"].map((part) => page.locator(part).boundingBox()));
    expect(banner.y + banner.height).toBeLessThan(foot.y - 100);
    expect((await page.locator(".room-name").first().boundingBox()).height).toBeGreaterThan(10);
    expect(await news()).toContain("catches you");
    await expectInSight(page.locator(".dock .control > button, .commands > *, .viewport, [role=log]"));
    expect(await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([390, 720]);
  });

  test("a martian's every move is in sight, on a numbered board", async () => {
    const { page, type, button } = await visit(await exported("race", "--seed", 5, "--set", "human=M"), PHONE);
    await type("wait", "wait");
    await button("Wait and fire the time machine").waitFor();
    await expectInSight(page.locator(".dock button, .map-foot button"));
    const [board, foot] = await Promise.all([".walls", ".map-foot"].map((part) => page.locator(part).boundingBox()));
    expect(board.y + board.height).toBeLessThan(foot.y);
    expect(await page.locator(".axes text").allTextContents()).toEqual([..."0123401234"]);
    expect(await barriersIn(page)).toEqual([]);
  });

  test("a runner who is eliminated is told so, and the rest of the race plays out in time", async () => {
    const { page, text, type, reach, scrub, button } = await visit(await exported("race", "--seed", 5));
    await type("wait", "wait");
    await reach(7);
    await eventually(text(".outcome")).toBe("Tweety wins the race");
    const ticks = await page.locator(".when").allTextContents();
    expect(ticks).toEqual([...new Set(ticks)]);

    await scrub(2);
    await eventually(text(".moment")).toBe("You are eliminated!");
    expect(await text(".intention")()).toContain("You are out of the game");
    const [status, banner, remark] = await Promise.all(
      [".status", ".moment", ".intention"].map((part) => page.locator(part).boundingBox()),
    );
    expect(status.y + status.height).toBeLessThan(banner.y);
    expect(banner.y + banner.height).toBeLessThan(remark.y);
    expect(await button("Play from here").isDisabled()).toBe(true);
    expect(await button("Play from here").getAttribute("title")).toContain("The player is out");
  });
});
