import { expect, test } from "vitest";
import { scratch, warren } from "../support/warren.js";
import { guard, IMPORTS } from "./user-code.js";

test.each([
  ["export const x = ;", /Cannot load .*bad\.ts/],
  ['\nthrow new Error("oops");', /bad\.ts:2: oops/],
  [`export default ${guard("machine: createMachine({ on: { quiet: { cond: () => false } } })")}`, /write `guard`/],
  ["export const x = 1;", /exports nothing made by defineBehaviour/],
  [`export default ${guard('machine: createMachine({ tactic: "patrol" })')}`, /write `meta: \{ tactic/],
  [`export default ${guard('game: "mase"')}`, /Did you mean "maze"/],
  [`export default ${guard('role: "gaurd"')}`, /Did you mean "guard"/],
  [`export default ${guard('name: "hunter"')}`, /a behaviour of that name already/],
  [`export default ${guard('machine: createMachine({ meta: { tactic: "patroll" } })')}`, /Did you mean "patrol"/],
  [
    `export default ${guard("machine: createMachine({ invoke: { src: fromPromise(async () => 1) } })")}`,
    /uses `invoke`/,
  ],
])("a file with %s is refused", async (code, message) => {
  const { status, stderr } = await warren(["watch", "tutorial", "--load", scratch()("bad.ts", `${IMPORTS} ${code}`)]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});
