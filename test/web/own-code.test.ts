import { expect, test } from "vitest";
import { REAL_NUMBERS_DIGEST, realNumbersGame } from "../library/real-numbers.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { exported, visit } from "./driver.js";
import { eventually } from "./serve.js";

async function expectDigest(url, digest) {
  const { page, text } = await visit(`${url}#mode=watch`);
  await page.getByLabel("Speed").selectOption({ label: "Full speed" });
  await eventually(text("#digest")).toBe(digest);
}

test("real numbers give the terminal's digest in an exported page", async () => {
  await expectDigest(await exported("reals", "--load", realNumbersGame(scratch()), "--seed", 1), REAL_NUMBERS_DIGEST);
});

test("a file with xstate's parts, zod, a CSV and a top-level await runs in a page as in a terminal", async () => {
  const path = scratch();
  path("delay.csv", "2");
  const load = path(
    "shy.ts",
    `import { defineBehaviour } from "warren-sim";
    import { createMachine } from "xstate";
    import { raise } from "xstate/actions";
    import { fromPromise } from "xstate/actors";
    import { getGlobal } from "xstate/dev";
    import { getShortestPaths } from "xstate/graph";
    import { not, stateIn } from "xstate/guards";
    import { z } from "zod";
    import text from "./delay.csv";
    for (const part of [raise, fromPromise, getGlobal, getShortestPaths]) part.name.length;
    const delay = await z.coerce.number().parseAsync(text);
    export default defineBehaviour({ game: "maze", role: "guard", name: "shy",
      machine: createMachine({ initial: "out", states: {
        out: { meta: { tactic: "patrol" }, after: { [delay]: { guard: not(stateIn("hiding")), target: "hiding" } } },
        hiding: { meta: { tactic: "stay" }, after: { 3: "out" } } } }) });`,
  );
  const args = ["prison", "--load", load, "--set", "guards=shy", "--set", "maxTicks=12", "--seed", 2];
  const [url, [{ digest }]] = await Promise.all([exported(...args), warrenJson(["watch", ...args, "--quiet"])]);
  await expectDigest(url, digest);
});

test.each(["fs", "node:fs"])("a page refuses a file that imports %s, and names the line", async (name) => {
  const path = scratch();
  const load = path("reads.ts", `export { default } from "./reals.js";\nimport "${name}";`);
  realNumbersGame(path);
  const { status, stderr } = await warren(["export", "reals", "--load", load, "--out", path("page.html")]);
  expect(stderr).toMatch(/reads\.ts:2: .*nothing of Node's/);
  expect(status).toBe(2);
});
