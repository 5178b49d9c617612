import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lattice } from "./lattice.mjs";
import { compiled, PEERS } from "./peers.mjs";
import { execute, MAIN, warren } from "./processes.mjs";

async function stressed(scenario, runs, seed, flags) {
  const { output, seconds, megabytes } = await warren([
    "stress",
    scenario,
    "--runs",
    runs,
    "--seed",
    seed,
    "--json",
    ...flags,
  ]);
  const json = JSON.parse(output);
  if (json.runs !== runs) throw new Error(`stress ${scenario} played ${json.runs} runs of ${runs}.`);
  const counts = Object.fromEntries(Object.entries(json.outcomes).map(([outcome, { count }]) => [outcome, count]));
  return { runsPerSecond: json.runsPerSecond, seconds, megabytes, counts };
}

function stress(scenario, runs, ...flags) {
  return { take: (seed) => stressed(scenario, runs, seed, flags) };
}

function writingRows(runs) {
  return {
    async take(seed, folder) {
      const file = join(folder, "rows.csv");
      try {
        return await stressed("race", runs, seed, ["--workers", 2, "--out", file]);
      } finally {
        rmSync(file, { force: true });
      }
    },
  };
}

const ROAMERS = ["--set", "guards=patrol", "--set", "escapees=wanderer"];
const HUNTERS = ["--set", "guards=hunter", "--set", "escapees=runner"];

/** The file of a lattice, which is written on first use. */
function latticeFile(folder, rooms, shuffled) {
  const file = join(folder, `lattice-${rooms}${shuffled ? "-shuffled" : ""}.txt`);
  if (!existsSync(file)) writeFileSync(file, lattice(rooms, shuffled));
  return file;
}

function mazeInC(rooms, ticks, shuffled = false) {
  let program;
  return {
    async prepare(folder) {
      [program] = await compiled("maze", folder);
    },
    async take(_, folder) {
      const { output } = await execute(program, [latticeFile(folder, rooms, shuffled), ticks]);
      return { ticksPerSecond: 1000 / JSON.parse(output).msPerTick };
    },
  };
}

/** A run of one tick gives the time to load. What a longer run takes beyond that gives the time of a tick. */
function watch(rooms, ticks, behaviours, shuffled = false) {
  return {
    async take(seed, folder) {
      const flags = ["--speed", "max", "--quiet", "--workers", 2, "--seed", seed, ...behaviours];
      const file = latticeFile(folder, rooms, shuffled);
      const until = (tick) => warren(["watch", file, ...flags, "--set", `maxTicks=${tick}`]);
      const load = await until(1);
      const { output, seconds, megabytes } = await until(1 + ticks);
      if (!output.includes("timeout")) throw new Error(`The lattice ended before its tick limit: ${output}`);
      const tickSeconds = (seconds - load.seconds) / ticks;
      return { loadSeconds: load.seconds, tickSeconds, ticksPerSecond: 1 / tickSeconds, megabytes };
    },
  };
}

/**
 * What can be measured, in the order of a round, so that those which are compared run close together. Each has
 * `take(seed, folder)`, and may have `prepare(folder)`.
 */
export const MEASURES = {
  mesa: PEERS.mesa,
  flocc: PEERS.flocc,
  checked: stress("race", 500_000, "--workers", 1, "--invariants", "all"),
  c: PEERS.c,
  race: stress("race", 1_000_000, "--workers", 1),
  raceOnTwo: stress("race", 2_000_000, "--workers", 2),
  threaded: stress("race", 8000, "--workers", 1, "--threaded"),
  pthreads: PEERS.pthreads,
  shortThreaded: stress("race", 1200, "--workers", 1, "--threaded"),
  millionRows: writingRows(1_000_000),
  tenMillionRows: writingRows(10_000_000),
  roamers: watch(100_000, 200, ROAMERS),
  hugeRoamers: watch(1_000_000, 40, ROAMERS),
  mazeInC: mazeInC(1_000_000, 40),
  shuffledRoamers: watch(1_000_000, 20, ROAMERS, true),
  shuffledInC: mazeInC(1_000_000, 20, true),
  hunters: watch(100_000, 100, HUNTERS),
  hugeHunters: watch(1_000_000, 20, HUNTERS),
  node: { take: () => execute(process.execPath, ["-e", "0"]) },
  prompt: { take: (seed) => execute(process.execPath, [MAIN, "play", "prison", "--seed", seed], { prompt: "> " }) },
  prison: stress("prison", 50_000, "--workers", 2),
  wumpus: stress("wumpus", 100_000, "--workers", 2),
};
