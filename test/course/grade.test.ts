import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { endingsOf } from "../../src/course/endings.js";
import { jsonLines, scratch, warren } from "../support/warren.js";
import { MISTAKES } from "./mistakes.js";
import { compiled, faults, few, graded, packOf } from "./solutions.js";

const SOLUTIONS = { maze: compiled("maze"), wumpus: compiled("wumpus") };
const PACKS = { maze: await packOf("maze"), wumpus: await packOf("wumpus") };
const { maze, wumpus } = SOLUTIONS;

describe.each(["maze", "wumpus"])("the C solution of %s", (game) => {
  test("has every mistake that is listed, and no other", () => {
    const source = readFileSync(join(import.meta.dirname, `${game}.c`), "utf8");
    const planted = [...source.matchAll(/MISTAKE\([^)]*\)/g)].flatMap(
      ([call]) => call.match(/(?<=")[\w-]+(?=")/g) ?? [],
    );
    expect(new Set(planted)).toEqual(new Set(Object.keys(MISTAKES[game])));
  });

  test.each([1, 2, 3])("passes every case of seed %i", async (seed) => {
    expect(await graded(await packOf(game, { seed }), SOLUTIONS[game])).toMatchObject({ failures: [], unheard: [] });
  });

  test.each(Object.entries(MISTAKES[game]))("with the mistake %s fails %s", async (mistake, name) => {
    const cases = PACKS[game].cases.filter((one) => one.name === name);
    const got = faults(await graded({ ...PACKS[game], cases }, `${SOLUTIONS[game]} ${mistake}`));
    expect(got[name]).toMatch(/^(won|lost|playing|no prompt|room \d+, move \d+)$/);
  });
});

test.each([
  ["recall=room", { set: ["recall=room", "lives=2"], count: "without-player" }],
  ["recall=world", { set: ["recall=world", "leadership=3"], exit: "outside" }],
])("a course that plays %s passes its own reading, and fails the usual one", async (reading, fitting) => {
  const pack = few(await packOf("maze", fitting), /^(lives|recall|bystanders)/);
  const program = `${maze} ${fitting.set.join(" ")} count=${fitting.count}`;
  expect(faults(await graded(pack, program))).toEqual({});
  const { failures } = await graded(pack, program.replace(reading, ""));
  expect(failures.length).toBeGreaterThan(1);
});

test.each([
  [
    "maze",
    "won",
    [
      "You win!",
      "> YOU WON",
      "You have escaped.",
      "Congratulations, you escaped the maze",
      "*** WON ***",
      "You are free!",
      "Victory",
    ],
  ],
  [
    "maze",
    "lost",
    ["You lose.", "you've lost the game", "You lost your last life", "Game over", "Result: LOST", "No lives left."],
  ],
  [
    "maze",
    "playing",
    [
      "You won't get far",
      "You lose a life.",
      "You lost your followers",
      "You escaped the guard",
      "If you win, tell us",
      "You are free to go on",
      "Caught! 4 lives left",
      "window",
    ],
  ],
  ["wumpus", "won", ["You killed the Wumpus!", "You won."]],
  ["wumpus", "lost", ["You fell into a pit", "The Wumpus ate you", "You just shot yourself", "You died."]],
  [
    "wumpus",
    "playing",
    ["You lost the arrow", "Congratulations, you found the arrow", "You escaped the Wumpus", "You shot an arrow"],
  ],
])("in %s, these lines mean %s by default: %j", (game, ending, lines) => {
  const { won, lost } = endingsOf(PACKS[game].course, {});
  for (const line of lines)
    expect([won.test(line), lost.test(line)], line).toEqual([ending === "won", ending === "lost"]);
});

describe("a program's own words", () => {
  const pack = few(PACKS.maze, /^lives-last/);
  const french = `${maze} | sed 's/You win!/Gagné/; s/You lose\\./PERDU/; 1d'`;

  test("are asked for when it never prints an ending, and nothing is passed", async () => {
    const marks = await graded(pack, french);
    expect([marks.unheard, marks.failures.length]).toEqual([["won", "lost"], pack.cases.length]);
    expect((await graded(pack, french, { won: "gagné" })).unheard).toEqual(["lost"]);
  });

  test("ignore letter case unless they have a capital", async () => {
    expect(faults(await graded(pack, french, { won: "gagné$", lost: "perdu" }))).toEqual({});
    expect(faults(await graded(pack, french, { won: "Gagné", lost: "Perdu" }))).toEqual({
      "lives-last-catch": "playing",
    });
  });

  test("may come in colour, with CRLF, before a farewell that matches too, and with any status", async () => {
    const program = `${maze} | sed 's/win!/\x1b[1mwin\x1b[0m\r/'; echo Game over; exit 1`;
    expect(faults(await graded(pack, program, { won: "you win$" }))).toEqual({});
  });

  test("may share a line with any number of prompts", async () => {
    const prompting = `awk '/^Room/ { printf "%s> ", $0; next } { print } END { print "Room 0.> Game over" }'`;
    const walks = few(PACKS.maze, /^(lives-last|exit-other-door)/);
    const cases = walks.cases.filter(({ name }) => name !== "idle-show");
    expect(faults(await graded({ ...walks, cases }, `${maze} | ${prompting}`))).toEqual({});
  });

  test("earn nothing by being printed every time", async () => {
    const got = faults(await graded(pack, "echo You win"));
    expect(got).toEqual({ "quit-at-once": "won", "idle-show": "won", "lives-last-catch": "won" });
  });
});

test("a wrong prompt fails a case whose ending is right, and a prompt that is said twice does not", async () => {
  const pack = few(PACKS.wumpus, /^arrow-wasted/);
  const { failures } = await graded(pack, `${wumpus} empty-shot-is-free`);
  expect(failures).toMatchObject([{ expected: expect.stringMatching(/^room \d+, move 2$/), got: "no prompt" }]);
  expect(failures[0].detail).toContain("line 2 (S)");
  expect(faults(await graded(few(PACKS.wumpus, /^bad-shot/), `sed '1!s/^/?/' | ${wumpus}`))).toEqual({});
});

describe("trouble in one case", () => {
  const pack = few(PACKS.maze, /^(lock-locked-already|lives-last)/);
  const inOneCase = (trouble) => `input=$(cat); case $input in *lock*) ${trouble};; esac; echo "$input" | ${maze}`;
  const isAlive = (pid) => /^\d+ \(.*\) [^Z]/.test(tryRead(`/proc/${pid}/stat`));

  test.each([
    ["kill -SEGV $$", "crash"],
    ["sh -c 'kill -ABRT $$'; exit", "crash"],
    ["echo Traceback >&2; exit 1", "crash"],
    ["yes", "flood"],
    ["yes | tr -d '\\n' >&2", "flood"],
    ["no-such-program; exit", "unstarted"],
  ])("costs that case alone: %s", async (trouble, got) => {
    expect(faults(await graded(pack, inOneCase(trouble)))).toEqual({ "lock-locked-already": got });
  });

  test.each(["trap '' TERM; sleep 60", "kill -STOP 0"])(
    "%s is cut short, and no case leaves a process",
    async (wait) => {
      const pids = scratch()("pids");
      const program = `sleep 60 & echo $! >> ${pids}; ${inOneCase(wait)}`;
      expect(faults(await graded(pack, program, { timeoutMs: 1500 }))).toEqual({ "lock-locked-already": "timeout" });
      const started = readFileSync(pids, "utf8").trim().split("\n");
      expect(started).toHaveLength(pack.cases.length);
      await expect.poll(() => started.filter(isAlive)).toEqual([]);
    },
  );

  test("every case is run, however many have timed out before it", async () => {
    const cases = PACKS.maze.cases.slice(0, 16);
    const { failures } = await graded({ ...PACKS.maze, cases }, "sleep 60", { timeoutMs: 50, workers: 4 });
    expect(failures.map(({ detail }) => detail)).toEqual(cases.map(() => expect.stringContaining("had not ended")));
  });

  test("a crash in every world with no keys hides neither the banner nor the usual status", async () => {
    const program = `input=$(cat); set -- $input; [ $3 = 0 ] && kill -SEGV $$; echo "$input" | ${maze}; exit 3`;
    expect(faults(await graded(few(PACKS.maze, /^lock-(exit|keeps-key)/), program))).toEqual({
      "quit-at-once": "crash",
      "exit-wins": "crash",
    });
  });
});

function tryRead(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

describe("warren grade", () => {
  // Without these commands the pack is small.
  const SMALL = ["grade", "wumpus", "--seed", 1, "--words", "S=,M="];

  test("says what failed, where its input is, and how a class did", async () => {
    const csv = scratch()("marks.csv");
    const programs = [wumpus, "--program", `${wumpus} wrong-guess-forgiven`, "--program", "=1,2"];
    const { status, stdout } = await warren([...SMALL, ...programs, "--out", csv]);
    expect(status).toBe(1);
    const [, input] =
      /failed guess-wrong\n +Rule: +guess: G wins.*\n.*\n +Input: +(.*)\n +Expected: +lost\n +Got: +playing/.exec(
        stdout,
      );
    expect(readFileSync(input, "utf8")).toMatch(/^R( -?\d+){7}\nG \d+\nX\n$/);
    expect(stdout).toContain("    | Exiting Program ...");
    expect(stdout).toMatch(/\| +guess\n.*\nCases +7 +2 +4 +1\n.*wumpus +7 +\. +\. +\.\n.*forgiven +5 +\. +2 +\.\n/);
    expect(readFileSync(csv, "utf8").split("\n")).toEqual([
      "program,passed,failed,percent,quit (of 2),guess (of 4),show (of 1),seed",
      `${wumpus},7,0,100,2,4,1,1`,
      `${wumpus} wrong-guess-forgiven,5,2,71.4,2,2,1,1`,
      `"'=1,2",0,7,0,0,0,0,1`,
      "",
    ]);
  });

  test("prints a JSON line for each program, and exits 0 only if all pass", async () => {
    const right = await warren([...SMALL, "--program", wumpus, "--json"]);
    expect([right.status, jsonLines(right.stdout)]).toEqual([
      0,
      [{ program: wumpus, passed: 7, failed: 0, failures: [], seed: 1 }],
    ]);
    const { status, stdout, stderr } = await warren([...SMALL, "--program", wumpus, "--lost", "perdu", "--json"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("--lost may be wrong")]);
    expect(jsonLines(stdout)[0].failures[0]).toMatchObject({ case: "guess-wrong", expected: "lost", got: "playing" });
  });

  test.each([
    [[], "Name a program"],
    [["--program", "true", "--won", "("], "--won: Invalid regular expression"],
    [["--program", "true", "--lost", "a|"], "matches an empty line"],
    [["--program", `${wumpus} x`, "--out", wumpus, "--force"], "one of this command's inputs"],
  ])("refuses %j", async (flags, message) => {
    expect(await warren([...SMALL, ...flags])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});
