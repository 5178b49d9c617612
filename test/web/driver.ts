import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { scratch, warren } from "../support/warren.js";
import { openPage } from "./chromium.js";
import { eventually } from "./serve.js";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** Runs `warren export`, and returns the file's address. */
export async function exported(...args) {
  const file = scratch()("page.html");
  const { status, stderr } = await warren(["export", ...args, "--out", file]);
  if (status !== 0) throw new Error(stderr);
  return pathToFileURL(file).href;
}

/** Opens a page, with the ways in which a person uses it. A file is opened with the network off. */
export async function visit(url, options = {}) {
  const page = await openPage(url, { offline: url.startsWith("file:"), ...options });
  const text = (selector) => () => page.locator(selector).first().textContent();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const command = page.getByRole("textbox", { name: "Command" });
  const settled = () => page.locator(".commands[aria-busy=false]").waitFor();
  /** The middle of the thing on the map with this name. */
  const spot = async (name) => {
    const thing = page.locator(".ground title", { hasText: name }).first().locator("+ [data-thing]");
    await thing.waitFor({ state: "attached" });
    // Half of the way out lies under its room, so the sign is the place to click.
    const { x, y, width, height } = await thing.or(thing.locator(".exit-sign")).last().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  return {
    ...{ page, text, button, command, spot },
    /** Another tab of the same browser. */
    tab: (address) => visit(address, { context: page.context() }),
    reach: (tick) => eventually(text("#tick")).toBe(String(tick)),
    press: (name) => button(name).last().click(),
    click: async (name) => page.mouse.click(...(await spot(name))),
    news: text("[role=log] article:last-child"),
    scrub: (tick) => page.getByRole("slider", { name: "Timeline" }).fill(String(tick)),
    async choose(name) {
      await button("More").click();
      await page.locator("#menu").getByText(name, { exact: true }).click();
    },
    async type(...lines) {
      for (const line of lines) {
        await command.fill(line);
        await command.press("Enter");
        await settled();
      }
    },
  };
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe-core finds serious or critical. */
export async function barriersIn(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

/** Fails unless all that the locator finds is wholly on the screen, with nothing cut off or laid over its middle. */
export async function expectInSight(locator) {
  const hidden = await locator.evaluateAll((elements) =>
    elements.map((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return isOnScreen && element.contains(onTop) ? "" : element.outerHTML.slice(0, 80);
    }),
  );
  expect(hidden.length).toBeGreaterThan(0);
  expect(hidden.filter(Boolean)).toEqual([]);
}
