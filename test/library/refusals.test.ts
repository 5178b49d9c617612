import { expect, test } from "vitest";
import { createMachine, fromPromise } from "xstate";
import { defineBehaviour, defineGame } from "../../src/index.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { scratch, warren } from "../support/warren.js";
import { guard, IMPORTS } from "./user-code.js";

test.each([
  ["export const x = ;", /Cannot load .*bad\.ts/],
  ['\nthrow new Error("oops");', /bad\.ts:2: oops/],
  [`export default ${guard("machine: createMachine({ on: { quiet: { cond: () => false } } })")}`, /write `guard`/],
])("a file with %s is refused", async (code, message) => {
  const { status, stderr } = await warren(["watch", "tutorial", "--load", scratch()("bad.ts", `${IMPORTS} ${code}`)]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

const mine = (fields, config = {}) =>
  defineBehaviour({ game: "maze", role: "guard", name: "mine", machine: createMachine(config), ...fields });

const dig = (fields) => defineGame({ name: "dig", open: () => ({}), resolve() {}, ...fields });
const digFile = (members) =>
  scratch()(
    "dig.mjs",
    `import { defineGame } from "warren-sim";
    export default defineGame({ name: "dig", open: (_, columns) => columns.rules("depth"), ${members} });`,
  );

// Each is an InputError, which reaches the user as the last one above does.
test.each([
  [/exports nothing made by defineBehaviour/, { x: 1 }],
  [/write `meta: \{ tactic/, mine({}, { tactic: "patrol" })],
  [/Did you mean "maze"/, mine({ game: "mase" })],
  [/Did you mean "guard"/, mine({ role: "gaurd" })],
  [/a behaviour of that name already/, mine({ name: "hunter" })],
  [/Did you mean "patrol"/, mine({}, { meta: { tactic: "patroll" } })],
  [/`events` in the form/, dig({ events: ["dug"] })],
  [/`events` in the form/, dig({ events: { dug: ["square"] } })],
  [/`invariants` as a list/, dig({ invariants: { deep: () => undefined } })],
  [/`invariants` as a list/, dig({ invariants: [() => undefined] })],
  [/uses `invoke`/, mine({}, { invoke: { src: fromPromise(async () => 1) } })],
])("what a file exports is refused with %s", async (message, exported) => {
  await expect(assembleGame("maze", [{ file: "bad.ts", exported }])).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

test("a member of a game that is misspelt or misplaced gets a warning, and a helper of its own gets none", async () => {
  const warnings = [];
  const exported = dig({ metric: {}, narrate: () => "", deepestShaft: () => 0 });
  await assembleGame("dig", [{ file: "dig.ts", exported }], (warning) => warnings.push(warning));
  expect(warnings).toEqual([
    'dig.ts: The game "dig" has "metric", which Warren does not read. Did you mean "metrics"?',
    'dig.ts: The game "dig" has "narrate", which Warren does not read. Did you mean "telling.narrate"?',
  ]);
});

test("an event that the game does not list is named", async () => {
  const { status, stderr } = await warren(["watch", "dig", "--load", digFile("resolve: (_, tick) => tick.emit(2)")]);
  expect(stderr).toContain("emitted the code 2, but its `events` have none in that place");
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

test("code that is given as a scenario is pointed to --load", async () => {
  const { status, stderr } = await warren(["play", digFile("resolve() {}")]);
  expect(stderr).toMatch(/dig\.mjs is code.*--load/);
  expect(status).toBe(2);
});

test("the command that `save` suggests loads the same files", async () => {
  const [code, saved] = [digFile('resolve() {}, commands: ["wait"]'), scratch()("saved.jsonl")];
  const { stdout } = await warren(["play", "dig", "--load", code], { input: ["wait", `save ${saved}`] });
  const [, suggested] = stdout.match(/To go on from here: warren (.*)/);
  expect(suggested).toBe(`play --resume ${saved} --load ${code}`);
  expect(await warren(suggested.split(" "), { input: ["wait"] })).toMatchObject({ status: 0 });
});

test("runs that differ by a chance that the audit did not meet are not called alike", async () => {
  const load = digFile(
    'resolve: () => (!process.argv[1].endsWith("audit.js") && Math.random() < 0.5 ? "won" : "lost")',
  );
  const { stdout, stderr } = await warren(["stress", "dig", "--load", load, "--runs", 60, "--workers", 1, "--json"]);
  expect(JSON.parse(stdout).alike).toBe(false);
  expect(stderr).not.toContain("alike");
});
