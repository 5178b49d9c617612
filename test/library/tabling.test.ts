// Which machines are tabled once their file has been through the loader.
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch, warren } from "../support/warren.js";

const GLOBALS = "Math Number String Boolean Array Object JSON Error isNaN isFinite parseInt parseFloat".split(" ");

/** By behaviour: its guard, in a file that starts with `DECLARATIONS`. */
const TABLED = {
  conversions: "({ context }) => Number.isInteger(context.n) && String(context.n) !== JSON.stringify(PATIENCE)",
  constant: "({ context }) => context.n < PATIENCE",
  maths: "({ context }) => Math.exp(context.n) < PATIENCE ** 2",
};
const UNTABLED = {
  commented: "() => tired",
  imported: "() => NOBODY",
  factory: "((PATIENCE) => ({ context }) => context.n < PATIENCE)(2)",
  ...Object.fromEntries(
    GLOBALS.map((name) => [`own${name}`, `((${name}) => () => ${name === "Math" ? "Math.abs" : name}())(varying)`]),
  ),
};
const DECLARATIONS = `
  import { defineBehaviour, NOBODY } from "warren-sim";
  import { assign, createMachine } from "xstate";
  const PATIENCE = 3;
  /*
  const tired = false;
  */
  let
    tired = false;
  const varying = Object.assign(() => tired, { abs: () => tired });`;

test("a file's constants may be used in a table, and nothing else that it declares", async () => {
  const guards = Object.entries({ ...TABLED, ...UNTABLED });
  const behaviours = guards.map(
    ([name, guard]) => `export const ${name} = defineBehaviour({
      game: "maze", role: "guard", name: "${name}",
      machine: createMachine({
        context: { n: 0 },
        on: { quiet: { guard: ${guard}, actions: assign({ n: ({ context }) => Math.min(PATIENCE, context.n + 1) }) } },
      }),
    });`,
  );
  const file = scratch()("guards.ts");
  writeFileSync(file, [DECLARATIONS, ...behaviours].join("\n"));
  const sweep = `guards=${guards.map(([name]) => name)}`;
  const args = [
    "stress",
    "prison",
    "--load",
    file,
    "--runs",
    1,
    "--workers",
    1,
    "--set",
    "maxTicks=2",
    "--sweep",
    sweep,
  ];
  const { status, stderr } = await warren(args);
  expect(status, stderr).toBe(0);
  const untabled = [...stderr.matchAll(/"(\w+)" has a function that uses/g)].map(([, name]) => name);
  expect(untabled).toEqual(Object.keys(UNTABLED));
  expect(stderr).toContain('uses "NOBODY"');
  expect(stderr).not.toMatch(/import_|__constant|[a-zN]\d+"/);
});
