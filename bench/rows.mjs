/** A figure to three digits: "0.812", "1,120,000". */
export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

const UNITS = {
  runsPerSecond: (value) => `${figure(value)} runs/s`,
  ticksPerSecond: (value) => `${figure(value)} ticks/s`,
  megabytes: (value) => `${figure(value)} MB`,
  seconds: duration,
  loadSeconds: duration,
  tickSeconds: duration,
};

function duration(seconds) {
  return seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`;
}

/** A row divides a field of one measure by the same field of another. Without another, it is that field itself. */
export function row(group, work, field, measures, target) {
  return { group, work, field, measures, target, show: UNITS[field] };
}

function growth(group, who, small, huge) {
  const world = `1,000,000 rooms and ${who}`;
  return [
    row(group, `${world}: time per tick, against 100,000`, "tickSeconds", [huge, small], { atMost: 15 }),
    row(group, `${world}: load time, against 100,000`, "loadSeconds", [huge, small], { atMost: 12 }),
    row(group, `${world}: peak memory`, "megabytes", [huge], { atMost: 500 }),
  ];
}

const SPEED = "runsPerSecond";

export const ROWS = [
  row("c", "Race on 1 worker, against plain C", SPEED, ["race", "c"], { atLeast: 0.5 }),
  row("c", "The same with `--invariants all`", SPEED, ["checked", "c"]),
  row("pthreads", "Race with a thread per runner, against C with the same", SPEED, ["threaded", "pthreads"], {
    atLeast: 1.5,
  }),
  row("pthreads", "The same in a short test, of 1,200 races", SPEED, ["shortThreaded", "pthreads"], { atLeast: 1.3 }),
  row("flocc", "Race on 1 worker, against Flocc", SPEED, ["race", "flocc"], { atLeast: 15 }),
  row("mesa", "Race on 1 worker, against Mesa", SPEED, ["race", "mesa"], { atLeast: 60 }),
  row("workers", "Race on 2 workers, against 1", SPEED, ["raceOnTwo", "race"], { atLeast: 1.7 }),
  row(
    "memory",
    "Peak memory of 10,000,000 races with `--out`, against 1,000,000",
    "megabytes",
    ["tenMillionRows", "millionRows"],
    { atMost: 1.2 },
  ),
  row("huge", "1,000,000 roamers on two cores, against plain C", "ticksPerSecond", ["hugeRoamers", "mazeInC"], {
    atLeast: 0.8,
  }),
  row("huge", "The same, with creatures listed at random", "ticksPerSecond", ["shuffledRoamers", "shuffledInC"], {
    atLeast: 0.7,
  }),
  ...growth("roamers", "roamers", "roamers", "hugeRoamers"),
  ...growth("hunters", "hunters and runners", "hunters", "hugeHunters"),
  row("start", "`play prison` to its first prompt, against `node -e 0`", "seconds", ["prompt", "node"], {
    atMost: 4.5,
  }),
  row("prison", "`prison` with the planner on 2 workers", SPEED, ["prison"]),
  row("wumpus", "100,000 runs of `wumpus` on 2 workers", "seconds", ["wumpus"], { atMost: 30 }),
];
