import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeScenario, encodeScenario, fingerprint } from "../../src/engine/state/scenario-data.js";
import { nodeHost } from "../../src/host/node.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { keepOrigin, originOf } from "../../src/scenario/recipe.js";
import { readSource } from "../../src/scenario/source.js";
import { withSettings } from "../../src/views/web/settings.js";
import { scratch, start, warrenJson } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, exported, visit } from "./driver.js";
import { eventually } from "./serve.js";

const LINKS = "from,to\nAnn,Bob\nBob,Cy\nCy,Ann\nCy,Di\nDi,Ed\n";
const endOf = async (...args) => (await warrenJson(["watch", ...args, "--workers", 1, "--quiet"]))[0];

test.each([
  ...[...builtInScenarios().keys()].map((name) => [name, [], { maxTicks: "7" }]),
  ["prison", ["creatures.porter=none", "lives=2"], { guards: "hunter" }],
  ["classic", [], { lives: "9" }],
])("a page makes of %s with %j what --set does with %j", async (name, sets, settings) => {
  const { game, resolve } = await readSource(name);
  const origin = decodeScenario(JSON.parse(JSON.stringify(encodeScenario(originOf(await resolve(sets))))));
  keepOrigin(origin.scenario, origin);
  const typed = await resolve([...sets, ...Object.entries(settings).map((pair) => pair.join("="))]);
  const made = await withSettings(game, origin.scenario, settings, 1);
  expect(fingerprint(nodeHost, made)).toBe(fingerprint(nodeHost, typed));
});

test.each([
  ["epidemic", { network: "package.json" }, "a page cannot change"],
  ["epidemic", { "network=package.json,days": "1" }, "no option"],
  ["epidemic", { first: "999" }, "there are 200 people"],
  ["epidemic", { people: "1000000", degree: "999" }, "which is the limit"],
  ["prison", { "creatures.porter": "none" }, "no option"],
])("a page of %s is refused %j", async (name, settings, words) => {
  const { game, resolve } = await readSource(name);
  await expect(withSettings(game, await resolve(), settings, 1)).rejects.toThrow(words);
});

inChromium("a model's page", () => {
  test("reaches the terminal's digest with a slider, keeps it in its address, and opens a node", async () => {
    const file = scratch()("club.csv", LINKS);
    const flags = ["epidemic", "--set", `network=${file}`, "--set", "days=1", "--seed", 4];
    const { digest, tick } = await endOf(...flags, "--set", "contagion=0.9");
    const url = await exported(...flags);
    expect((await endOf(...flags)).digest).not.toBe(digest);
    rmSync(file);
    const { page, text, press, tab, reach } = await visit(url);
    await eventually(text("#tick")).not.toBe("0");
    await page.getByRole("slider", { name: "contagion" }).fill("0.9");
    await eventually(text("#digest")).toBe(digest);
    await reach(tick);
    expect(page.url()).toMatch(/#scenario=epidemic&seed=4&mode=watch&set.contagion=0.9$/);

    await press("One chart");
    expect([await page.locator(".metric").count(), await page.locator(".metric .faint").count()]).toEqual([1, 3]);
    const { x, y, width, height } = await page.locator(".network circle").nth(2).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await eventually(text(".inspector h3")).toBe("Cy sir");
    expect(await text(".inspector dl")()).toContain("links3");
    expect(await text(".statechart .leaf.live")()).toContain("recovered");
    expect(await barriersIn(page)).toEqual([]);

    await eventually((await tab(page.url())).text("#digest")).toBe(digest);
    const mistaken = await tab(`${url}#set.contagion=7`);
    await eventually(mistaken.text("[role=alert]")).toContain("contagion must be a number from 0 to 1");
  });

  test("outlives a run that outgrows its capacity", async () => {
    const url = await exported("wolf-sheep", "--seed", 3);
    const { page, text, press } = await visit(`${url}#set.capacity=150&set.sheepBirth=0.3`);
    await eventually(text("[role=alert]")).toContain("--set capacity=N");
    await press("Reset");
    await eventually(() => page.locator("[role=alert]").count()).toBe(0);
    await eventually(async () => Number(await text("#tick")())).toBeGreaterThan(2);
  });

  test("asks before a change ends a served game, and follows an address", async () => {
    const { output } = start(["play", "tutorial", "--web", "--seed", 1, "--workers", 1]);
    await eventually(() => output.stdout).toContain("http");
    const [url] = /http\S+/.exec(output.stdout);
    const { page, press, type, reach } = await visit(url);
    await type("wait");
    await press("Options");
    const lives = page.getByRole("spinbutton", { name: "lives" });
    const usual = await lives.inputValue();
    const change = () => lives.fill("8").then(() => lives.press("Enter"));
    await change();
    await press("Cancel");
    await eventually(() => lives.inputValue()).toBe(usual);
    await reach(1);
    await change();
    await press("Leave");
    await reach(0);
    await eventually(() => page.url()).toBe(`${url}#seed=1&set.lives=8`);
    await page.goto(`${url}#seed=1&set.lives=6`);
    await eventually(() => lives.inputValue()).toBe("6");
  });
});
