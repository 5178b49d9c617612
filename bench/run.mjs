// The benchmark. Progress goes to standard error, and the tables of docs/performance.md to standard output.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agree, pooled, sharesTable } from "./shares.mjs";
import { resultsTable } from "./table.mjs";

const SUITES = await Promise.all(
  ["measures", "rows", "behaviours", "audit", "jobs", "models", "env", "explore", "editor"].map(
    (name) => import(`./${name}.mjs`),
  ),
);
const MEASURES = Object.assign({}, ...SUITES.map((suite) => suite.MEASURES));
const ROWS = SUITES.flatMap((suite) => suite.ROWS ?? []);
const ROUNDS = 11;
const GROUPS = [...new Set(ROWS.map(({ group }) => group))];
const PLAYERS = { race: "Warren", c: "plain C", pthreads: "C with threads", flocc: "Flocc", mesa: "Mesa" };
const USAGE = `Usage: npm run bench -- [--rounds N] [GROUP...]
Groups: ${GROUPS.join(", ")}. The default is all of them.
Without --rounds, there are ${ROUNDS}.`;

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = { rounds: { type: "string" }, help: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const stray = positionals.find((group) => !GROUPS.includes(group));
  if (stray !== undefined) refuse(`There is no group "${stray}".`);
  const rounds = Number(values.rounds ?? ROUNDS);
  if (!(Number.isInteger(rounds) && rounds > 0)) {
    refuse(`--rounds must be a whole number from 1, but found "${values.rounds}".`);
  }
  return { rounds, rows: ROWS.filter(({ group }) => positionals.length === 0 || positionals.includes(group)) };
}

/** For each measure that the rows need and that can be taken here: what it gave in each round. */
async function measure(rows, rounds, folder) {
  const samples = {};
  for (const [name, { prepare }] of Object.entries(MEASURES)) {
    if (!rows.some(({ measures }) => measures.includes(name))) continue;
    try {
      await prepare?.(folder);
      samples[name] = [];
    } catch (error) {
      console.error(`Leaving out ${name}: ${error.message}`);
    }
  }
  for (let round = 1; round <= rounds; round++) {
    const names = Object.keys(samples);
    // Every other round runs backwards, so that a drift in the machine's speed favours nobody.
    for (const name of round % 2 === 1 ? names : names.toReversed()) {
      const began = performance.now();
      samples[name].push(await MEASURES[name].take(round, folder));
      console.error(`round ${round}: ${name} took ${((performance.now() - began) / 1000).toFixed(1)} s`);
    }
  }
  return samples;
}

function report(rows, samples) {
  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${process.platform}.`,
  );
  console.log(`\n${resultsTable(rows, samples)}`);
  const players = Object.entries(PLAYERS).flatMap(([key, name]) =>
    key in samples ? [[name, pooled(samples[key])]] : [],
  );
  if (players.length < 2) return;
  console.log(`\n${sharesTable(players)}`);
  if (!players.every(([, shares]) => agree(players[0][1], shares))) {
    throw new Error("The winners' shares disagree, so these programs do not play the same game.");
  }
}

let request;
try {
  request = readArguments();
} catch (error) {
  refuse(error.message);
}
const folder = mkdtempSync(join(tmpdir(), "warren-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
try {
  report(request.rows, await measure(request.rows, request.rounds, folder));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
