import { join } from "node:path";
import { BENCH, execute, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

const PYTHON = process.env.MESA_PYTHON ?? "python3";
const MESA_RUNS = 2;
const WARREN_RUNS = 100;
/** In standard deviations of one of Warren's runs. A run of the same model lies further out about once in a million. */
const TOLERANCE = 5;
const SETTINGS = {
  schelling: ["size=100", "radius=2", "homophily=0.6", "maxTicks=20"],
  "wolf-sheep": ["size=100", "sheep=2500", "wolves=500", "maxTicks=100"],
};

async function stress(model, seed, settings = SETTINGS[model], runs = WARREN_RUNS) {
  const sets = settings.flatMap((setting) => ["--set", setting]);
  const flags = ["--runs", runs, "--seed", seed, "--workers", 1, "--json"];
  return JSON.parse((await warren(["stress", model, ...sets, ...flags])).output);
}

/** Each of Mesa's runs must end with metrics that one of Warren's could have had. */
function mesa(model) {
  let ours;
  return {
    async prepare() {
      await execute(PYTHON, ["-c", "import mesa.examples"]);
      ours = (await stress(model, 0)).metrics;
    },
    async take(seed) {
      const { output } = await execute(PYTHON, [join(BENCH, "peers/mesa_models.py"), model, MESA_RUNS, seed]);
      const { runsPerSecond, finals } = JSON.parse(output);
      for (const [name, value] of finals.flatMap(Object.entries)) {
        const { mean, sd } = ours[name];
        if (Math.abs(value - mean) <= TOLERANCE * sd) continue;
        throw new Error(`In ${model}, Mesa ends with ${name} at ${value}, and Warren at ${mean} ± ${sd}.`);
      }
      return { runsPerSecond };
    },
  };
}

/** With twenty or more first cases hardly an outbreak dies out early, so each run crosses most of the network. */
function epidemic(people, first) {
  return {
    async take(seed) {
      const { runsPerSecond } = await stress("epidemic", seed, [`people=${people}`, `first=${first}`], 2e6 / people);
      return { seconds: 1 / runsPerSecond };
    },
  };
}

export const MEASURES = {
  epidemic: epidemic(10_000, 20),
  hugeEpidemic: epidemic(100_000, 200),
  longEpidemic: epidemic(100_000, 20),
  schelling: { take: (seed) => stress("schelling", seed) },
  schellingInMesa: mesa("schelling"),
  wolfSheep: { take: (seed) => stress("wolf-sheep", seed) },
  wolfSheepInMesa: mesa("wolf-sheep"),
};

const against = (work, name) =>
  row("models", `${work}, on 1 worker, against Mesa`, "runsPerSecond", [name, `${name}InMesa`], { atLeast: 40 });

export const ROWS = [
  against("`schelling` at 100×100, radius 2, 20 ticks", "schelling"),
  against("`wolf-sheep` at 100×100, 3,000 animals, 100 ticks", "wolfSheep"),
  row(
    "network",
    "A run of `epidemic` among 100,000 people, against 10,000, with 1 in 500 ill at first",
    "seconds",
    ["hugeEpidemic", "epidemic"],
    { atMost: 15 },
  ),
  row("network", "The same with 20 ill at first in both, so that it lasts longer", "seconds", [
    "longEpidemic",
    "epidemic",
  ]),
];
