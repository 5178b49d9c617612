// Each file in fixtures/slips says in its first line what is wrong with it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const slip = (name) => join(ROOT, "test/fixtures/slips", `${name}.ts`);
const stress = (file, runs = 4) => ["stress", "m", "--load", file, "--runs", runs, "--seed", 1, "--set", "maxTicks=10"];
const game = (members) =>
  `import { defineGame } from "warren-sim";\nexport default defineGame({ name: "m", open: (_, c) => ({ n: c.rules("n", 1) }),\n${members} });`;

test.each([
  ["file-variable", /the metric "v" gave another answer.*a variable of your file. Keep all that changes in columns/],
  ["fraction", /`resolve` stored 0.5 in the column "energy".*fraction.ts:8\). Open it with columns.real/],
  ["math-random", /calls Math.random\(\) \(at .*math-random.ts:8\).*Draw from the dice/],
  ["metric-sorts", /the metric "most" changed the column "wealth" \(at .*metric-sorts.ts:10\). It may only read/],
  ["set-in-start", /the behaviour of creature 0 \(b\) decided otherwise.*a variable of your file/],
  ["short-column", /`resolve` read place 55 of the column "trail".*short-column.ts:8\).*give the column a length/],
  ["tactic-fraction", /its tactic returned 0.75, but an intent is a whole number/],
  ["tactic-writes", /the tactic "add" changed the column "n" \(at .*tactic-writes.ts:10\)/],
  ["typed-array", /The world's `sugar` changes, and is no column/],
  ["with-format", /The world's `steps` changes, and is no column/],
])("%s is named, and never counted", async (name, message) => {
  const { status, stdout, stderr } = await warren(stress(slip(name)));
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: 3, stdout: "" });
});

test.each([
  ["mean-of-none", 10],
  ["newborn-inherits", 5],
])("%s gives %d", async (name, mean) => {
  const [summary] = await warrenJson(stress(slip(name), 20));
  expect(summary.metrics.v.mean).toBe(mean);
});

test.each(["check", "drop"])("a `%s` that writes is not called safe", async (name) => {
  const { status, stderr } = await warren(["explore", "bank", "--load", slip(`${name}-writes`), "--locking", "none"]);
  expect(stderr).toContain(`\`moves.${name}\` changed the column "seen"`);
  expect(status).toBe(3);
});

test.each([["watch", "--quiet"], ["play"], ["env", "--json"], ["export", "--out", "page.html"]])(
  "%s is audited too",
  async (command, ...flags) => {
    const path = scratch();
    const file = path("m.ts", game('commands: ["wait"], resolve({ n }) { n[0] += 0.5; }'));
    const { status, stdout, stderr } = await warren([command, "m", "--load", file, ...flags], { cwd: path() });
    expect(stderr).toMatch(/stored 0.5 in the column "n"/);
    expect({ status, stdout, wrote: existsSync(path("page.html")) }).toEqual({ status: 3, stdout: "", wrote: false });
  },
);

test("and so is the library", async () => {
  const { env, loadScenario, start, watch } = await import(join(ROOT, "dist/src/index.js"));
  const scenario = await loadScenario("m", { load: [slip("fraction")] });
  for (const begun of [() => start(scenario), () => env(scenario), () => watch(scenario).next()])
    await expect(begun()).rejects.toMatchObject({ name: "RunFailure", message: expect.stringContaining("stored 0.5") });
});

test("each combination of a sweep is audited", async () => {
  const options = 'options: { gain: { kind: "number", min: 0, max: 9, default: 1, summary: "" } }';
  const open = 'open: ({ gain }, c) => ({ gain, n: c.rules("n", 1) })';
  const file = scratch()("m.ts", game(`${options}, ${open}, resolve({ n, gain }) { n[0] += gain; }`));
  const { status, stderr } = await warren([...stress(file), "--sweep", "gain=1,1.5"]);
  expect(stderr).toMatch(/gain=1.5.*stored 1.5/);
  expect(status).toBe(3);
});

test.each([
  ["Date.now()", "resolve({ n }) { if (Date.now() % 100000 < 50000) n[0]++; }"],
  ["new Date()", "resolve({ n }) { n[0] += new Date().getHours(); }"],
  ["Math.random()", "resolve({ n }) { if (Math.random() < 1e-9) n[0]++; }"],
])("a result that rests on %s is named, however seldom it would change", async (source, members) => {
  const { stderr } = await warren(stress(scratch()("m.ts", game(members))));
  expect(stderr).toContain(`It calls ${source} (at `);
});

test("code that only times itself passes, and what it prints is not repeated", async () => {
  const members =
    'resolve({ n }) { const at = performance.now(); n[0]++; console.log("took", performance.now() - at); }';
  const { status, stderr } = await warren(stress(scratch()("m.ts", game(members)), 1));
  expect(stderr.match(/took/g)).toHaveLength(10);
  expect(status).toBe(0);
});

test("code that hangs in the audit is named", async () => {
  const block =
    "resolve(_, { number }) { if (number === 3) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }";
  const { status, stderr } = await warren([...stress(scratch()("m.ts", game(block))), "--patience", 0.3]);
  expect(stderr).toMatch(/A rule or invariant of m hung in tick 3 of seed \d+/);
  expect(status).toBe(3);
});
