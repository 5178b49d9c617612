import { InvalidArgumentError } from "commander";
import {
  AGENTS_FLAGS,
  AS,
  FORCE,
  flag,
  LISTEN,
  LOCK_FLAGS,
  PORT,
  RUN_FLAGS,
  repeatable,
  SCENARIO,
  seatFlag,
  THREAD_FLAGS,
  type Usage,
  wholeNumber,
} from "../flags.js";

function speed(text: string): number {
  if (text.toLowerCase() === "max") return Number.POSITIVE_INFINITY;
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of ticks a second, above 0, or "max".');
}

const SCREEN = flag("--screen", "the full-screen view, where one key makes a move");
const QUIET = flag("--quiet", "print only the last line");

const VIEW_FLAGS = [
  flag("--speed <n>", 'ticks a second, or "max"', speed),
  flag("--reveal", "show the whole true state"),
  flag("--plain", "scrolling text, and not the full-screen view"),
  flag("--web", "show it in a browser"),
  PORT,
  LISTEN,
  repeatable("--trace <name>", 'print each decision of that creature, or of "all"'),
  flag("--trace-locks", "print who waited for the lock, and who held it"),
  flag("--invariants <when>", "check every tick, even in a huge world").choices(["all"]),
];

const RECORDING_FLAGS = [
  flag("--record <file>", "write a recording"),
  flag("--resume <file>", "go on from a recording"),
  FORCE,
];

export const LIVE_COMMANDS: Record<string, Usage> = {
  play: {
    description: "be the player, while the others act on their own threads",
    arguments: { "[scenario]": SCENARIO },
    flags: [
      AS,
      seatFlag("a person or a program steers that creature", true),
      flag("--realtime", "the clock runs whether or not you type"),
      SCREEN.conflicts(["plain", "json", "web", "trace", "traceLocks"]),
      ...VIEW_FLAGS,
      ...RECORDING_FLAGS,
      ...RUN_FLAGS,
    ],
    examples: {
      "play tutorial": "learn the maze",
      "play tutorial --screen": "play on a map, with one key a move",
      "play prison --realtime --record escape.jsonl": "play against the clock, and record it",
      "play --resume escape.jsonl": "go on from where that stopped",
      "play wumpus --web": "play in a browser",
      "play prison --as warden": "be a guard, and hunt the planner",
      "play race --web --seat B=human --seat T=human": "race a friend, with a page each",
    },
    run: async (scenario, flags) => (await import("../commands/live.js")).live("play", scenario, flags),
  },

  watch: {
    description: "watch everyone act by themselves, in real time",
    arguments: { "[scenario]": SCENARIO },
    flags: [
      seatFlag("a program steers that creature", false),
      flag("--series <file>", "write each metric at each tick, to a .csv file"),
      ...AGENTS_FLAGS,
      QUIET,
      ...VIEW_FLAGS,
      ...RECORDING_FLAGS,
      ...RUN_FLAGS,
      ...LOCK_FLAGS,
    ],
    examples: {
      "watch prison": "watch the planner try to break out",
      "watch race --seed 7 --speed 10": "the same race every time",
      "watch manhunt --trace Cole": "see a guard think",
      "watch race --no-lock": "see what the lock is for",
      "watch swap --locking squares": "see two real threads deadlock",
    },
    run: async (scenario, flags) => (await import("../commands/live.js")).live("watch", scenario, flags),
  },

  replay: {
    description: "show a recording, and verify it",
    arguments: { "<file>": "a recording, from --record or `save`" },
    flags: [flag("--to <tick>", "stop at this tick", wholeNumber(0, 2e9)), QUIET, ...VIEW_FLAGS, ...THREAD_FLAGS],
    examples: {
      "replay escape.jsonl": "watch it again",
      "replay escape.jsonl --quiet": "only verify it",
      "replay escape.jsonl --to 12 --json --reveal": "print the true state up to tick 12",
    },
    run: async (file, flags) => (await import("../commands/live.js")).live("replay", file, { ...flags, set: [] }),
  },
};
