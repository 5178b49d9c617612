import { existsSync } from "node:fs";
import { join } from "node:path";
import { BENCH, execute } from "./processes.mjs";

const source = (file) => join(BENCH, "peers", file);

export async function compiled(name, folder) {
  const program = join(folder, name);
  await execute(process.env.CC ?? "cc", ["-O2", "-pthread", "-o", program, source(`${name}.c`)]);
  return [program];
}

async function flocc() {
  if (!existsSync(join(BENCH, "node_modules/flocc"))) await execute("npm", ["ci"], { cwd: BENCH });
  return [process.execPath, source("flocc.mjs")];
}

async function mesa() {
  const python = process.env.MESA_PYTHON ?? "python3";
  await execute(python, ["-c", "import mesa.discrete_space"]).catch(() => {
    throw new Error(`${python} has no Mesa 3.2 or later. Set MESA_PYTHON to a Python that has.`);
  });
  return [python, source("mesa_race.py")];
}

/** A measure of a peer, which is given a count of runs and a seed, and prints who won and how fast it went. */
function peer(prepare, runs) {
  let command;
  return {
    async prepare(folder) {
      command = await prepare(folder);
    },
    async take(seed) {
      const [program, ...args] = command;
      return JSON.parse((await execute(program, [...args, runs, seed])).output);
    },
  };
}

export const PEERS = {
  c: peer((folder) => compiled("plain", folder), 500_000),
  pthreads: peer((folder) => compiled("pthreads", folder), 1500),
  flocc: peer(flocc, 6000),
  mesa: peer(mesa, 1000),
};
