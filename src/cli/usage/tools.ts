import type { Option } from "commander";
import {
  AS,
  COMMON_FLAGS,
  decimal,
  FORCE,
  flag,
  LISTEN,
  lockingFlag,
  PORT,
  RUN_FLAGS,
  repeatable,
  SCENARIO,
  SEED,
  THREAD_FLAGS,
  type Usage,
  wholeNumber,
} from "../flags.js";

const SET = repeatable("--set <name=value>", "an option, or one thing in the scenario");
const size = wholeNumber(0, Number.MAX_SAFE_INTEGER);

function budgetFlags(defaultSeconds: number, mostMiB: number): Option[] {
  return [
    flag("--time <seconds>", "how long the search may take", decimal(0.01, 86_400)).default(defaultSeconds),
    flag("--memory <MiB>", "how much the search may keep", decimal(0.001, mostMiB)).default(256),
  ];
}

/** The flags for the two points on which courses write the lab format differently. */
function dialectFlags(defaultExit: string): Option[] {
  const count = "in the lab format, whether the number of creatures includes the player (default: with-player)";
  const exit = `in the lab format, whether the exit leads to a room or to -1 (default: ${defaultExit})`;
  return [
    flag("--count <how>", count).choices(["with-player", "without-player"]),
    flag("--exit <where>", exit).choices(["room", "outside"]),
  ];
}

function writingFlags(defaultFormat: string): Option[] {
  return [
    flag("--format <name>", `what to print; --json prints JSON (default: ${defaultFormat})`).choices(["lab", "yaml"]),
    ...dialectFlags("as the world has it"),
    SEED,
    repeatable("--set <name=value>", "change an option, or one thing, first"),
    ...COMMON_FLAGS,
  ];
}

const PACK_FLAGS = [
  SEED,
  repeatable("--set <name=value>", "the course's reading of the rules: lives=3"),
  repeatable("--words <list>", "the course's verbs: pass=go,pickup=take. With wait= it has no wait"),
  flag("--reset <pieces>", "what the course's R takes, in order: player,wumpus,pit1,pit2"),
  ...dialectFlags("room"),
  flag("--strict", "add the cases on points that the assignment leaves open, such as refusing bad input"),
  flag("--reference <command>", "the course's own solution: keep only the cases that it passes"),
  repeatable("--warning <name=regex>", "what a program prints for a warning: stench=smell"),
  flag("--won <regex>", 'what a program prints when the game is won (default: "you win" and the like)'),
  flag("--lost <regex>", 'what it prints when the game is lost (default: "you lose" and the like)'),
  flag("--timeout <seconds>", "how long a program may take over one case", decimal(0.1, 86_400)).default(5),
  flag("--workers <n>", "how many cases run at once (default: one for each core)", wholeNumber(1, 256)),
  FORCE,
  ...COMMON_FLAGS,
];

export const TOOL_COMMANDS: Record<string, Usage> = {
  check: {
    description: "is a scenario valid, can it be won, and how?",
    arguments: { "<scenario>": SCENARIO },
    flags: [
      ...budgetFlags(30, 4096),
      flag("--runs <n>", "how many runs the bot plays for its win rate, or 0 for none", wholeNumber(0, 1e9)).default(
        1000,
      ),
      ...RUN_FLAGS,
    ],
    examples: {
      "check tutorial": "the shortest way out",
      "check prison --seed 7": "a way past the patrols of one seed, and how often the planner wins",
      "check tutorial --set leadership=0": "why it cannot be won",
    },
    run: async (scenario, flags) => (await import("../commands/check.js")).check(scenario, flags),
  },

  generate: {
    description: "print a new world that can be won",
    arguments: { "<game>": "maze" },
    flags: [
      flag("--rooms <n>", "from 5 to 1,000,000 (default: 24)", size),
      flag("--keys <n>", "how many keys (default: it grows with the rooms)", size),
      flag("--guards <n>", "how many guards (default: likewise)", size),
      flag("--escapees <n>", "how many escapees besides the player (default: likewise)", size),
      ...writingFlags("lab"),
    ],
    examples: {
      "generate maze --seed 1 --format yaml > level.yaml": "a level to start from",
      "generate maze --rooms 10000 --keys 200 | warren check -": "a big one, and the way out",
    },
    run: async (game, flags) => (await import("../commands/generate.js")).generate(game, flags),
  },

  convert: {
    description: "print a maze in the other format",
    arguments: { "<scenario>": SCENARIO },
    flags: writingFlags("the one that it is not in"),
    examples: {
      "convert classic > classic.yaml": "a lab world as YAML, ready to be given names",
      "convert tutorial": "a YAML world in the lab format",
      "convert classic --count without-player --exit room": "a lab world as another course writes it",
      "convert labyrinth --seed 7 --format yaml": "the world that one seed makes",
    },
    run: async (scenario, flags) => (await import("../commands/convert.js")).convert(scenario, flags),
  },

  cases: {
    description: "write test cases for students' programs",
    arguments: { "<game>": "maze or wumpus" },
    flags: [
      flag("--out <folder>", "where to write each case's input and explanation").makeOptionMandatory(),
      ...PACK_FLAGS,
    ],
    examples: {
      "cases maze --seed 1 --out pack": "cases to hand out",
      "cases maze --out pack --set lives=3 --words pass=go,pickup=take": "for a course with its own rules and verbs",
    },
    run: async (game, flags) => (await import("../commands/cases.js")).cases(game, flags),
  },

  grade: {
    description: "run the test cases on students' programs, with your own rights",
    arguments: { "<game>": "maze or wumpus", "[executables...]": "programs that need no arguments" },
    flags: [
      repeatable("--program <command>", "a shell command that plays the game on standard input"),
      flag("--out <file>", "write the marks as CSV, a row for each program"),
      flag("--feedback <dir>", "write a folder for each program: its report, failing inputs and Gradescope's results"),
      ...PACK_FLAGS,
    ],
    examples: {
      "grade maze --program ./a.out": "where one program departs from the rules",
      "grade wumpus --program 'python3 wumpus.py' --won hooray --lost 'too bad'": "one that has its own words",
      "grade maze bin/* --seed 1 --out marks.csv": "a whole class",
      "grade maze bin/* --feedback feedback": "a folder to give back to each student",
      "grade wumpus bin/* --reference ./solution": "only on what your own solution gets right",
    },
    run: async (game, paths, flags) => (await import("../commands/grade.js")).grade(game, paths, flags),
  },

  explore: {
    description: "search the threads' interleavings for corruption and deadlock",
    arguments: { "[scenario]": SCENARIO },
    flags: [
      lockingFlag("the discipline to test (default: none)"),
      flag("--ticks <n>", "how many ticks to search", wholeNumber(1, 1_000_000)).default(1),
      flag("--all", "visit every interleaving, with no reduction, and count those that fail"),
      ...budgetFlags(20, 2048),
      flag("--record <file>", "save the failing schedule, for `warren replay`"),
      flag("--web", "be the scheduler yourself, in eight challenges in a browser").conflicts(["all", "record"]),
      PORT,
      LISTEN,
      FORCE,
      ...RUN_FLAGS,
    ],
    examples: {
      "explore --web": "schedule the threads yourself",
      "explore duel --locking none": "how two threads take one carrot",
      "explore swap --locking squares": "how two threads deadlock",
      "explore race --locking ordered --ticks 5 --seed 1": "prove that five ticks of one race are safe",
    },
    run: async (scenario, flags) => (await import("../commands/explore.js")).explore(scenario, flags),
  },

  edit: {
    description: "build a maze in the browser, and see whether and how often it can be won",
    arguments: { "<file>": "a maze's file, which need not exist yet, or a built-in maze to start from" },
    flags: [
      flag(
        "--port <n>",
        "the port to serve on (default: a free one, the same each time for a file)",
        wholeNumber(0, 65_535),
      ),
      flag("--runs <n>", "how many runs measure the win rate after each change", wholeNumber(1, 1e9)).default(10_000),
      SEED,
      ...THREAD_FLAGS,
    ],
    examples: {
      "edit vault.yaml": "start a new level, or go on with one",
      "edit prison": "start from a copy of a built-in level",
    },
    run: async (file, flags) => (await import("../commands/edit.js")).edit(file, flags),
  },

  env: {
    description: "step many runs together for a learning agent, over standard input and output",
    arguments: { "<scenario>": "a built-in name, or a file" },
    flags: [flag("--copies <n>", "how many runs", wholeNumber(1, 65_536)).default(1), SEED, SET, ...COMMON_FLAGS],
    examples: {
      "env wumpus --copies 256": "what the Python package warren_gym starts; docs/agents.md has the protocol",
      "env tutorial --json": "only describe the observation and the actions",
    },
    run: async (scenario, flags) => (await import("../commands/env.js")).env(scenario, flags),
  },

  export: {
    description: "write one HTML file that plays in any browser, offline",
    arguments: {
      "[scenario]": 'a built-in name, a file, "-" or a recording (default: a gallery of all built-in scenarios)',
    },
    flags: [
      flag("--out <file>", "the HTML file to write").makeOptionMandatory(),
      AS,
      SEED,
      SET,
      FORCE,
      ...COMMON_FLAGS,
    ],
    examples: {
      "export prison --out prison.html": "a level to send to a friend",
      "export tutorial --out campaign.html": "a level, and all that follow it",
      "export wumpus --seed 5 --out cave.html": "the same cave for a whole class",
      "export escape.jsonl --out escape.html": "a recording, to scrub through",
      "export --out gallery.html": "every built-in scenario",
    },
    run: async (scenario, flags) => (await import("../commands/export.js")).exportCommand(scenario, flags),
  },

  list: {
    description: "show the built-in scenarios, behaviours and options",
    arguments: { "[game]": "only this game's" },
    flags: [flag("--diagram <behaviour>", "print a behaviour's statechart as Mermaid"), ...COMMON_FLAGS],
    examples: { "list maze": "what a maze can be set to", "list --diagram hunter": "how a hunter thinks" },
    run: async (game, flags) => (await import("../commands/list.js")).list(game, flags),
  },
};
