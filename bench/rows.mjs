/** A figure to three digits: "0.812", "1,120,000". */
export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

const UNITS = {
  runsPerSecond: (value) => `${figure(value)} runs/s`,
  megabytes: (value) => `${figure(value)} MB`,
  seconds: duration,
  loadSeconds: duration,
  tickSeconds: duration,
};

function duration(seconds) {
  return seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`;
}

/** A row divides a field of one measure by the same field of another. Without another, it is that field itself. */
function row(group, work, field, measures, target) {
  return { group, work, field, measures, target, show: UNITS[field] };
}

function growth(group, who, small, huge) {
  const world = `1,000,000 rooms and ${who}`;
  return [
    row(group, `${world}: time per tick, against 100,000`, "tickSeconds", [huge, small], { atMost: 15 }),
    row(group, `${world}: load time, against 100,000`, "loadSeconds", [huge, small], { atMost: 12 }),
    row(group, `${world}: peak memory`, "megabytes", [huge], { atMost: 1000 }),
  ];
}

const SPEED = "runsPerSecond";

export const ROWS = [
  row("c", "Race on 1 worker, against plain C", SPEED, ["race", "c"], { atLeast: 0.4 }),
  row("c", "The same with `--invariants all`", SPEED, ["checked", "c"]),
  row("pthreads", "Race on 1 worker, against C with a thread per runner", SPEED, ["race", "pthreads"]),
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
  row(
    "engines",
    "100,000 rooms and roamers: time per tick on actors, against tables",
    "tickSeconds",
    ["actors", "roamers"],
    { atLeast: 50 },
  ),
  ...growth("roamers", "roamers", "roamers", "hugeRoamers"),
  ...growth("hunters", "hunters and runners", "hunters", "hugeHunters"),
  row("start", "`play prison` to its first prompt, against `node -e 0`", "seconds", ["prompt", "node"], { atMost: 5 }),
  row("prison", "100,000 runs of `prison` on 2 workers", "seconds", ["prison"], { atMost: 30 }),
  row("wumpus", "100,000 runs of `wumpus` on 2 workers", "seconds", ["wumpus"], { atMost: 30 }),
];
