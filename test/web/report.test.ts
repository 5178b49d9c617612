import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { percent } from "../../src/tools/stress/text/figures.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { inChromium, openPage } from "./chromium.js";
import { MARKUP, smallMaze } from "./worlds.js";

async function report(args, options = {}) {
  const file = scratch()("report.html");
  const summaries = await warrenJson(["stress", ...args, "--seed", 1, "--workers", 1, "--report", file]);
  return { summaries, page: await openPage(pathToFileURL(file).href, { javaScriptEnabled: false, ...options }) };
}

inChromium("the stress report", () => {
  test("it shows the summary's rates, lengths, heat and commands, with no script", async () => {
    const { summaries, page } = await report(["prison", "--runs", 200, "--set", "lives=4"]);
    const [{ outcomes, lengths, tallies }] = summaries;
    const { rate, low, high, count } = outcomes.won;
    const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: "won", exact: true }) });
    expect(await row.textContent()).toBe(`won${percent(rate)}${percent(low)} to ${percent(high)}${count}`);

    const bars = await page.getByLabel("Lengths of the runs that ended won").locator("title").allTextContents();
    expect(bars.reduce((runs, bar) => runs + Number(/: (\d+)/.exec(bar)[1]), 0)).toBe(count);
    const commands = await page.locator(".notable code").allTextContents();
    for (const which of ["shortest", "typical", "longest"]) expect(commands).toContain(lengths.won[which].command);

    const heats = tallies.filter(({ byPlace }) => byPlace);
    expect(heats.length).toBeGreaterThanOrEqual(2);
    for (const { title, counts, total, used } of heats) {
      const map = page.getByLabel(`Heat map: ${title}`);
      expect(await map.locator(".heat").count()).toBe(used);
      expect(await map.locator("g:has(> .heat[opacity='0.9'])").first().textContent()).toContain(
        percent(counts[0].count / total),
      );
    }
    expect(await page.locator("h1").textContent()).toBe("prison with lives=4");
    expect(await page.getByLabel("“catches” by tick").locator(".band").count()).toBe(1);
    expect(await page.locator(".facts").textContent()).toContain("Played byplanner");
    expect(await page.locator("script").count()).toBe(0);
  });

  test("a sweep is charted against the name with most values, with a line for each value of the other", async () => {
    const { page } = await report(["race", "--runs", 200, "--sweep", "neighbours=4,8", "--sweep", "carrots=1,2,3"]);
    const chart = page.getByLabel("Rate of “M” by carrots");
    expect(await chart.locator(".series").count()).toBe(2);
    expect(await chart.locator(".marker").count()).toBe(6);
    expect(await page.locator(".comparison tbody tr").count()).toBe(6);
    expect(await page.getByLabel("Final “eliminations” by carrots").locator(".marker").count()).toBe(6);
  });

  test("--ablate is ranked and drawn on the map, and --states on each statechart", async () => {
    const { summaries, page } = await report(["examples/museum.yaml", "--runs", 40, "--ablate", "--states"]);
    expect(await page.locator(".differences tbody tr").first().textContent()).toMatch(/^without Cole.*clearly higher$/);
    const map = page.getByLabel("Map of the effect of each change");
    expect(await map.locator(".effect").count()).toBe(summaries.length - 1);
    expect(await map.locator("g:has(> .effect.higher)", { hasText: "Cole" }).textContent()).toMatch(/^security/);
    const shares = Object.values(summaries[0].states.planner);
    const chart = page.getByLabel("The statechart of planner").first();
    expect(await chart.locator(".shade").count()).toBe(shares.filter((share) => share > 0).length);
    expect(await chart.locator(".never").count()).toBe(shares.filter((share) => share === 0).length);
  });

  test("a room with too many effects for its tags counts the rest", async () => {
    const moves = ["Briggs", "Dax", "Eve"].flatMap((guard) => ["--set", `creatures.${guard}.room=security`]);
    const { page } = await report(["examples/museum.yaml", "--runs", 2, "--ablate", ...moves]);
    expect(await page.getByLabel("Map of the effect of each change").textContent()).toContain("and 2 more");
  });

  test("the charts of one measure have one scale, and titles that tell them apart", async () => {
    const { page } = await report(["race", "--runs", 3, "--sweep", "maxTicks=1..6", "--sweep", "width=5,6,7,8,9,20"]);
    const titles = await page.locator("main > .cards h3").allTextContents();
    expect(new Set(titles).size).toBe(titles.length);
    const levels = (title) => page.getByLabel(title).locator(".rule + text").allTextContents();
    for (const title of titles.filter((title) => title.endsWith("(1 of 2)"))) {
      expect(await levels(title.replace("(1", "(2"))).toEqual(await levels(title));
    }
    expect(titles).toContain("Mean ticks by maxTicks (2 of 2)");
  });

  test("the axis of a count starts at 0, however wide its intervals are", async () => {
    const { summaries, page } = await report(["race", "--runs", 3, "--sweep", "carrots=1..4"]);
    expect(summaries.some(({ metrics }) => metrics.eliminations.low < 0)).toBe(true);
    expect(await page.getByLabel("Final “eliminations”").locator(".rule + text").first().textContent()).toBe("0");
  });

  test("every swept room is named, and nothing is cut off on a phone", async () => {
    const rooms = "cell,cell block,showers,laundry,cellar,dungeon,stairwell,canteen,kitchen,pantry,library,chapel";
    const args = ["prison", "--runs", 2, "--sweep", `creatures.warden.room=${rooms}`];
    const { page } = await report(args, { viewport: { width: 390, height: 800 } });
    expect((await page.getByLabel("Mean ticks by").locator(".axis-mark").allTextContents()).join()).toBe(rooms);
    const { x, width } = await page.locator(".comparison").boundingBox();
    expect(x + width).toBeLessThan(390);
  });

  test("a long sweep has sections for its first combinations only", async () => {
    const { page } = await report(["race", "--runs", 1, "--sweep", "maxTicks=1..60"]);
    expect([await page.locator("article").count(), await page.locator(".comparison tbody tr").count()]).toEqual([
      50, 60,
    ]);
    expect(await page.getByLabel("Mean ticks by").locator(".band").count()).toBe(1);
  });

  test("the busiest room of a large maze can be seen", async () => {
    const world = scratch()("large.txt", (await warren(["generate", "maze", "--rooms", 600, "--seed", 1])).stdout);
    const { page } = await report([world, "--runs", 1, "--set", "maxTicks=30"]);
    expect((await page.locator(".spot").first().boundingBox()).width).toBeGreaterThan(12);
  });

  test("names that look like markup stay text", async () => {
    const { page } = await report([smallMaze(MARKUP), "--runs", 5]);
    expect(await page.locator(".heat-map").first().textContent()).toContain(`Hall${MARKUP}`);
    expect(await page.locator("img").count()).toBe(0);
  });
});
