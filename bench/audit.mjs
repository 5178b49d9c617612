// What the audit of users' code costs. Nothing switches it off, so each row compares with the same work where there is none.
import { join } from "node:path";
import { BENCH, execute, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

/** A copy of a built-in model is a user's file like any other. */
const COPY = join(BENCH, "../src/games/models/wolf-sheep.ts");
const TEST = ["stress", "wolf-sheep", "--set", "maxTicks=200", "--workers", 2, "--json"];
const TEST_SECONDS = 10;
const TRIAL_RUNS = 5000;

let runs;

async function findRuns() {
  runs ??= Math.round((TEST_SECONDS * TRIAL_RUNS) / (await warren([...TEST, "--runs", TRIAL_RUNS])).seconds);
}

function test(...flags) {
  return { prepare: findRuns, take: (seed) => warren([...TEST, "--runs", runs, "--seed", seed, ...flags]) };
}

export const MEASURES = {
  builtInModel: test(),
  auditedModel: test("--load", COPY),
  auditedStart: {
    async take(seed) {
      const { output } = await execute(process.execPath, [join(BENCH, "audited-start.mjs"), COPY, seed]);
      return { seconds: Number(output) };
    },
  },
};

export const ROWS = [
  row(
    "audit",
    "A ten-second test of a model that is loaded and audited, against the same built in",
    "seconds",
    ["auditedModel", "builtInModel"],
    { atMost: 1.05 },
  ),
  row("audit", "What the audit adds to a start", "seconds", ["auditedStart"], { atMost: 0.3 }),
];
