// How often the tactician and the planner win generated levels with routes. docs/maze.md gives the method.
// Usage: npx tsx bench/tactician.mjs [--seed FIRST] [--levels COUNT] [KIND...]

import { parseArgs } from "node:util";
import { KeyedDice } from "../src/core/dice.js";
import { startedRun } from "../src/engine/local-run.js";
import { scenarioForSeed } from "../src/engine/seeds.js";
import { game } from "../src/games/maze/game.js";
import { compileDocument } from "../src/scenario/compile.js";
import { examine } from "../src/tools/check/examine.js";
import { markdown } from "./table.mjs";

const PLAYERS = ["planner", "tactician"];
const MAX_TICKS = 1500;
/** `check` gets memory and steps in place of seconds, so that every machine picks the same levels. */
const [CHECK_BYTES, CHECK_STEPS] = [1 << 22, 200_000];

const KINDS = {
  near: { sizes: { rooms: 24 }, stop: nearHome },
  anywhere: { sizes: { rooms: 24 }, stop: anywhere },
  alone: { sizes: { rooms: 12, guards: 2, escapees: 0 }, stop: anywhere },
};

function anywhere({ rooms }, _home, dice) {
  return dice.below(rooms.length ?? rooms);
}

/** The end of a random walk through one to four doors. */
function nearHome({ doors }, home, dice) {
  let room = home;
  for (let steps = 1 + dice.below(4); steps > 0; steps--) {
    const ways = doors.filter(({ from, to }) => to !== "outside" && (from === room || to === room));
    const { from, to } = ways[dice.below(ways.length)];
    room = from === room ? to : from;
  }
  return room;
}

async function compiled(document, options = {}) {
  return (await compileDocument({ version: 1, game: "maze", ...document, options })).scenario;
}

async function levelFor({ sizes, stop }, seed) {
  const { setup } = scenarioForSeed(game, await compiled({ generate: sizes }), seed);
  const document = game.format.text.document(setup);
  const dice = KeyedDice.from(seed);
  const creatures = document.creatures.map((creature) => {
    if (creature.kind !== "guard") return creature;
    const stops = Array.from({ length: 1 + dice.below(3) }, () => stop(document, creature.room, dice));
    return { ...creature, route: stops.length === 1 || dice.chance(0.5) ? [creature.room, ...stops] : stops };
  });
  return { ...document, creatures };
}

async function isWinnable(level) {
  let steps = 0;
  const budget = { bytes: CHECK_BYTES, allows: () => ++steps < CHECK_STEPS };
  return (await examine(game, await compiled(level), 1, budget)).verdict === "winnable";
}

async function wins(level, player) {
  const run = startedRun(game, await compiled(level, { player, maxTicks: MAX_TICKS }), 1);
  while (run.outcome === null) run.step();
  return run.outcome === "won";
}

async function measure(name, firstSeed, levels) {
  const won = PLAYERS.map(() => 0);
  let seed = firstSeed;
  for (let played = 0; played < levels; seed++) {
    const level = await levelFor(KINDS[name], seed);
    if (!(await isWinnable(level))) continue;
    played++;
    for (const [i, player] of PLAYERS.entries()) if (await wins(level, player)) won[i]++;
  }
  const shares = won.map((count) => `${((100 * count) / levels).toFixed(1)}%`);
  return [name, `${firstSeed} to ${seed - 1}`, String(levels), ...shares];
}

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "10000" }, levels: { type: "string", default: "200" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(KINDS);
if (!names.every((name) => Object.hasOwn(KINDS, name)) || !/^\d+ [1-9]\d*$/.test(`${values.seed} ${values.levels}`)) {
  console.error(`The kinds are ${Object.keys(KINDS).join(", ")}. --seed is a whole number, and --levels one from 1.`);
  process.exit(2);
}
const rows = [];
for (const name of names) rows.push(await measure(name, Number(values.seed), Number(values.levels)));
console.log(markdown(["Kind", "Seeds", "Winnable levels", ...PLAYERS], rows));
