import { expect, test } from "vitest";
import { scratch } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { visit } from "./driver.js";
import { connect, eventually, serve } from "./serve.js";

const BODY = "M-15,0L0,-9L15,0L0,9z";
const POND = `import { defineGame } from "warren-sim";
  const figures = {
    fish: [
      { path: "${BODY}" },
      { path: "M-9,0h18", colour: "#ff0000", width: 2 },
      { path: "M0,0h3v3z", colour: "url(#lamp)", id: "smuggled" },
    ],
    eel: "<b id='smuggled'>",
  };
  const token = (figure) => ({ id: figure, name: figure, kind: "friend", glyph: "?", place: 0, figure, colour: "#0000ff" });
  export default defineGame({
    name: "pond",
    cast: () => ({ size: 1, player: 0, outcomes: ["done"] }),
    open: (_, columns) => ({ depth: columns.real("depth", 1) }),
    resolve() {},
    telling: {
      scene: () => ({
        shape: "graph", figures, places: [{ id: 0, name: "Pond" }], links: [], status: [], actions: [],
        tokens: ["fish", "bat", "eel", "constructor"].map(token),
      }),
    },
  });`;

inChromium("figures", () => {
  test("a user's game brings a figure, which is sent once and drawn as data", async () => {
    const { url } = await serve(["play", "pond", "--load", scratch()("pond.ts", POND)]);
    const { page, type, reach } = await visit(url);
    const other = connect(url);
    await eventually(() => other.updates().length).toBeGreaterThan(0);
    await type("wait");
    await reach(1);

    const mark = (name) => page.locator(".ground title", { hasText: name }).locator("+ * .mark");
    const strokes = await mark("fish")
      .locator("path")
      .evaluateAll((paths) => paths.map((path) => [path.getAttribute("d"), getComputedStyle(path).color]));
    expect(strokes).toEqual([
      [BODY, "rgb(0, 0, 255)"],
      ["M-9,0h18", "rgb(255, 0, 0)"],
      ["M0,0h3v3z", "rgb(0, 0, 255)"],
    ]);
    expect(await page.locator("#smuggled").count()).toBe(0);
    expect(await mark("bat").locator(".figure path").count()).toBe(3);
    for (const name of ["eel", "constructor"]) expect(await mark(name).textContent()).toBe("?");

    await eventually(() => other.latest().status.tick).toBe(1);
    expect(other.updates().filter(({ scene }) => scene.figures)).toHaveLength(1);
  });
});
