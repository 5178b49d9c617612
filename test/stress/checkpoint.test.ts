import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCheckpoint } from "../../src/tools/stress/files/checkpoint.js";
import { codeIdentity, identityMismatch } from "../../src/tools/stress/identity.js";
import { buildOf, queueName } from "../../src/tools/stress/queue/protocol.js";
import { jsonLines, scratch, start, warren, warrenJson } from "../support/warren.js";
import { until, untimed } from "./support.js";

const FIXTURE = "test/fixtures/stress/checkpoint-v1.json";

test("after kill -9 and Ctrl-C, the same command ends with the summary and rows of an unbroken test", async () => {
  const file = scratch();
  const test = ["stress", "race", "--runs", 60_000, "--sweep", "carrots=1,2", "--workers", 1];
  const args = [...test, "--checkpoint", file("saved"), "--out", file("rows.csv"), "--json"];
  const size = () => (existsSync(file("rows.csv")) ? statSync(file("rows.csv")).size : 0);
  const saved = () => readCheckpoint(file("saved"));

  const killed = start(args);
  await until(() => size() > (saved()?.rows?.bytes || Number.POSITIVE_INFINITY));
  killed.child.kill("SIGKILL");
  expect((await killed.done).signal).toBe("SIGKILL");
  appendFileSync(file("rows.csv"), "12,half a r");

  const before = size();
  const stopped = start(args);
  await until(() => size() > before);
  stopped.child.kill("SIGINT");
  const { status, stdout, stderr } = await stopped.done;
  expect(status).toBe(130);
  expect(stderr).toContain("The same command goes on");
  expect(jsonLines(stdout).at(-1)).toMatchObject({ interrupted: true, runs: saved().parts.at(-1).totals.runs });

  const [resumed, unbroken] = await Promise.all([
    warrenJson(args),
    warrenJson([...test, "--seed", saved().identity.seed, "--out", file("unbroken.csv")]),
  ]);
  expect(resumed.map(untimed)).toEqual(unbroken.map(untimed));
  expect(readFileSync(file("rows.csv")).equals(readFileSync(file("unbroken.csv")))).toBe(true);
});

test("a checkpoint of another test, or with other rows, is refused and left as it is", async () => {
  const file = scratch();
  const files = ["--checkpoint", file("saved"), "--out", file("rows.csv")];
  const args = ["stress", "race", "--seed", 1, "--runs", 50, "--workers", 1, ...files];
  expect((await warren(args)).status).toBe(0);
  const kept = readFileSync(file("saved"), "utf8");
  const other = file("other.csv", "someone else's work\n".repeat(500));
  const cases = [
    [["--seed", 2], "--seed 1, not 2"],
    [["--runs", 60], "--runs 50, not 60"],
    [["--set", "width=6"], "another scenario, or other --set"],
    [["--invariants", "all"], "--invariants sampled, not all"],
    [["--metrics", "all"], "no --metrics"],
    [["--series", file("series.csv")], "no --series"],
    [["--out", other], "does not hold the rows"],
    [["--checkpoint", other], "not a whole checkpoint"],
  ];
  const changed = ([flag, value]) =>
    args.includes(flag) ? args.with(args.indexOf(flag) + 1, value) : [...args, flag, value];
  const results = await Promise.all(cases.map(([flags]) => warren(changed(flags))));
  expect(results).toMatchObject(cases.map(([, message]) => ({ status: 2, stderr: expect.stringContaining(message) })));
  expect(readFileSync(file("saved"), "utf8")).toBe(kept);
  expect(statSync(other).size).toBe(10_000);
});

test("a checkpoint is refused once a file that its loaded code imports has changed", async () => {
  const file = scratch();
  const load = file(
    "mine.mjs",
    `import { defineMetric } from "warren-sim";
    import { value } from "./value.mjs";
    export default defineMetric({ game: "race", name: "mine", read: () => value });`,
  );
  const args = ["stress", "race", "--runs", 1, "--load", load, "--checkpoint", file("saved")];
  file("value.mjs", "export const value = 1;");
  await warrenJson(args);
  const { identity } = readCheckpoint(file("saved"));
  expect(identity).toMatchObject(await codeIdentity([load]));
  file("value.mjs", "export const value = 2;");
  const changed = { ...identity, ...(await codeIdentity([load])) };
  expect(identityMismatch(identity, changed)).toBe("other code in a file that --load imports");
  expect(queueName(buildOf("1", identity))).not.toBe(queueName(buildOf("1", changed)));
  // Warren 0.1 stored nothing about imports.
  expect(identityMismatch({ ...identity, imports: undefined }, changed)).toBeUndefined();
});

test("a checkpoint of version 1 is read", () => {
  const checkpoint = readCheckpoint(FIXTURE);
  expect(checkpoint).toMatchObject({ identity: { seed: 1, runs: 12 }, out: "csv", parts: [{ totals: { runs: 12 } }] });
});

test("a checkpoint that version 0.1.0 left halfway ends with the summary and rows of an unbroken test", async () => {
  const file = scratch();
  const [saved, rows] = ["json", "csv"].map((ending) =>
    file(`halfway.${ending}`, readFileSync(`test/fixtures/stress/halfway-v1.${ending}`)),
  );
  const test = ["stress", "prison", "--runs", 40, "--sweep", "lives=1,2", "--workers", 1];
  const resumed = await warrenJson([...test, "--checkpoint", saved, "--out", rows]);
  const unbroken = await warrenJson([...test, "--seed", 1, "--out", file("unbroken.csv")]);
  const unmeasured = ({ metrics: _, tallies: __, difference: ___, ...summary }) => untimed(summary);
  // The first combination has runs in which the last two tallies were not counted.
  expect(resumed.map(({ tallies }) => tallies)).toEqual([unbroken[0].tallies.slice(0, -2), unbroken[1].tallies]);
  expect(resumed.map(unmeasured)).toEqual(unbroken.map(unmeasured));
  expect(readFileSync(rows, "utf8")).toBe(readFileSync(file("unbroken.csv"), "utf8"));
  expect(resumed.map(({ metrics }) => metrics.catches.runs)).toEqual([
    40 - readCheckpoint("test/fixtures/stress/halfway-v1.json").parts[0].totals.runs,
    undefined,
  ]);
});

test.each([
  ['"version":1', '"version":2', "needs a newer Warren"],
  ['"totals":{"runs":12', '"totals":{"runs":11', "the counts do not add up"],
])("a checkpoint in which %s has become %s is refused", (was, is, message) => {
  const path = scratch()("edited");
  writeFileSync(path, readFileSync(FIXTURE, "utf8").replace(was, is));
  expect(() => readCheckpoint(path)).toThrow(message);
});
