import { expect, test } from "vitest";
import { createMachine, fromPromise } from "xstate";
import { defineBehaviour } from "../../src/index.js";
import { assembleGame } from "../../src/registry/assemble.js";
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

// Each is an InputError, which reaches the user as the last one above does.
test.each([
  [/exports nothing made by defineBehaviour/, { x: 1 }],
  [/write `meta: \{ tactic/, mine({}, { tactic: "patrol" })],
  [/Did you mean "maze"/, mine({ game: "mase" })],
  [/Did you mean "guard"/, mine({ role: "gaurd" })],
  [/a behaviour of that name already/, mine({ name: "hunter" })],
  [/Did you mean "patrol"/, mine({}, { meta: { tactic: "patroll" } })],
  [/uses `invoke`/, mine({}, { invoke: { src: fromPromise(async () => 1) } })],
])("what a file exports is refused with %s", async (message, exported) => {
  await expect(assembleGame("maze", [{ file: "bad.ts", exported }])).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
