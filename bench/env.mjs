import { join } from "node:path";
import { BENCH, execute, MAIN } from "./processes.mjs";
import { row } from "./rows.mjs";

const PYTHON = process.env.WARREN_PYTHON ?? "python3";
const SECONDS = 1;

function stepping(name) {
  return {
    prepare: () => execute(PYTHON, ["-c", "import gymnasium"]),
    async take(seed) {
      const { output } = await execute(PYTHON, [
        join(BENCH, "peers/gym_steps.py"),
        name,
        seed,
        SECONDS,
        process.execPath,
        MAIN,
      ]);
      return JSON.parse(output);
    },
  };
}

export const MEASURES = {
  raceEnv: stepping("race"),
  frozenLake: stepping("FrozenLake-v1"),
  wumpusEnv: stepping("wumpus"),
  prisonEnv: stepping("prison"),
};

const against = (scenario, target) =>
  row(
    "env",
    `256 copies of \`${scenario}\` from Python, against FrozenLake`,
    "ticksPerSecond",
    [`${scenario}Env`, "frozenLake"],
    target,
  );

export const ROWS = [against("race", { atLeast: 3 }), against("wumpus", { atLeast: 3 }), against("prison")];
