import { join } from "node:path";
import { BENCH, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

/** Many of them last until the tick limit, so this is a few million ticks. */
const RUNS = 1000;

function guarding(guards, file) {
  const load = file === undefined ? [] : ["--load", join(BENCH, file)];
  const flags = ["--set", "player=random", "--set", `guards=${guards}`, "--runs", RUNS, "--workers", 1, "--json"];
  return {
    async take(seed) {
      const { runsPerSecond, ticks } = JSON.parse(
        (await warren(["stress", "prison", ...load, ...flags, "--seed", seed])).output,
      );
      return { ticksPerSecond: runsPerSecond * ticks.mean };
    },
  };
}

export const MEASURES = {
  wary: guarding("wary", "wary-guard.mjs"),
  hunter: guarding("hunter"),
  napper: guarding("napper", "../examples/napping-guard.ts"),
};

const against = (work, name, atLeast) =>
  row("statecharts", `Ticks of \`prison\` with ${work}, against \`hunter\``, "ticksPerSecond", [name, "hunter"], {
    atLeast,
  });

export const ROWS = [
  against("a user's guard with context, guards and `after`", "wary", 0.6),
  against("`examples/napping-guard.ts`", "napper", 0.25),
];
