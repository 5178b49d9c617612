// Ordinary jobs whose cost must follow their size: guards on routes, the tactician, and a long series.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BENCH, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

/** A square maze with a locked exit. With `routes`, each guard walks between three rooms from anywhere in it. */
function guardedMaze(side, guards, routes) {
  const rooms = side * side;
  let state = 1;
  const anyRoom = () => {
    state = (state * 48271) % 2147483647;
    return 1 + (state % (rooms - 1));
  };
  const doors = [{ from: 0, to: "outside", locked: true }];
  for (let room = 0; room < rooms; room++) {
    if (room % side < side - 1) doors.push({ from: room, to: room + 1 });
    if (room + side < rooms) doors.push({ from: room, to: room + side });
  }
  const guard = () => {
    const [room, ...route] = Array.from({ length: 4 }, anyRoom);
    return { kind: "guard", room, ...(routes ? { route, behaviour: "rounds" } : { behaviour: "patrol" }) };
  };
  const creatures = [{ kind: "player", room: 0 }, ...Array.from({ length: guards }, guard)];
  return { version: 1, game: "maze", options: { player: "random", lives: 1000 }, exit: 0, rooms, doors, creatures };
}

async function ticking(scenario, runs, seed, settings) {
  const flags = [...settings.flatMap((setting) => ["--set", setting]), "--workers", 1, "--json"];
  const { output } = await warren(["stress", scenario, "--runs", runs, "--seed", seed, ...flags]);
  const { runsPerSecond, ticks } = JSON.parse(output);
  return { tickSeconds: 1 / (runsPerSecond * ticks.mean) };
}

function guarded(side, guards, routes, ticks) {
  const fileIn = (folder) => join(folder, `guarded-${side}-${routes}.json`);
  return {
    prepare: (folder) => writeFileSync(fileIn(folder), JSON.stringify(guardedMaze(side, guards, routes))),
    take: (seed, folder) => ticking(fileIn(folder), 1, seed, [`maxTicks=${ticks}`]),
  };
}

function inMuseum(player, runs) {
  return { take: (seed) => ticking(join(BENCH, "../examples/museum.yaml"), runs, seed, [`player=${player}`]) };
}

function series(ticks) {
  const flags = ["--load", join(BENCH, "random-walk.mjs"), "--set", `maxTicks=${ticks}`, "--runs", 4, "--force"];
  return {
    take: (seed, folder) => warren(["stress", "walk", ...flags, "--seed", seed, "--series", join(folder, "walk.csv")]),
  };
}

export const MEASURES = {
  patrols: guarded(100, 200, false, 100_000),
  routes: guarded(100, 200, true, 100_000),
  firstLaps: guarded(100, 200, true, 200),
  hugeFirstLaps: guarded(316, 2000, true, 200),
  planner: inMuseum("planner", 10_000),
  tactician: inMuseum("tactician", 200),
  series: series(10_000),
  longSeries: series(100_000),
};

export const ROWS = [
  row("routes", "A tick of 200 guards on routes in 10,000 rooms, against `patrol`", "tickSeconds", [
    "routes",
    "patrols",
  ]),
  row("routes", "The first 200 ticks of 2,000 such guards in 100,000 rooms, against those", "tickSeconds", [
    "hugeFirstLaps",
    "firstLaps",
  ]),
  row("tactician", "A tick of the museum with the tactician, against the planner", "tickSeconds", [
    "tactician",
    "planner",
  ]),
  row("series", "Peak memory of `--series` over 100,000 ticks", "megabytes", ["longSeries"], { atMost: 250 }),
  row("series", "The same, against 10,000 ticks", "megabytes", ["longSeries", "series"]),
];
