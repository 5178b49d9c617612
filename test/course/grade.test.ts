import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { endingsOf } from "../../src/tools/course/endings.js";
import { jsonLines, scratch, warren } from "../support/warren.js";
import { MISTAKES } from "./mistakes.js";
import { compiled, faults, few, graded, packOf } from "./solutions.js";

const SOLUTIONS = { maze: compiled("maze"), wumpus: compiled("wumpus") };
const PACKS = { maze: await packOf("maze", { strict: true }), wumpus: await packOf("wumpus", { strict: true }) };
const { maze, wumpus } = SOLUTIONS;

describe.each(["maze", "wumpus"])("the C solution of %s", (game) => {
  test("has every mistake that is listed, and no other", () => {
    const source = readFileSync(join(import.meta.dirname, `${game}.c`), "utf8");
    const planted = [...source.matchAll(/MISTAKE\([^)]*\)/g)].flatMap(
      ([call]) => call.match(/(?<=")[\w-]+(?=")/g) ?? [],
    );
    expect(new Set(planted)).toEqual(new Set(Object.keys(MISTAKES[game])));
  });

  test("passes every case, the strict ones too", async () => {
    expect(await graded(PACKS[game], SOLUTIONS[game])).toMatchObject({ score: 100, failures: [], advice: [] });
  });

  test.each(Object.entries(MISTAKES[game]))("with the mistake %s fails %s", async (mistake, name) => {
    const cases = PACKS[game].cases.filter((one) => one.name === name);
    const marks = await graded({ ...PACKS[game], cases }, `${SOLUTIONS[game]} same-dice ${mistake}`);
    expect(faults(marks)[name]).toMatch(/^(won|lost|playing|no prompt|room \d+(, move \d+)?|(the|no) \w+ warning)$/);
    expect(marks.rules).toMatchObject([{ rule: cases[0].rule.name, marks: 0 }]);
  });
});

describe("a right Wumpus program with habits of its own", () => {
  test("scores 100 with no flag", async () => {
    const habits = "eager trusting warns-first own-prompt drops-anywhere same-dice reads-line-feeds player-hit-first";
    expect(await graded(await packOf("wumpus", { seed: 2 }), `${wumpus} ${habits}`)).toMatchObject({
      score: 100,
      failures: [],
    });
  });

  test.each([
    ["four-rooms", "player,wumpus,pit1,pit2"],
    ["four-rooms terse", "player,wumpus,pit1,pit2"],
    ["backwards", "arrow,bats2,bats1,pit2,pit1,wumpus,player"],
  ])("is told the --reset that fits %s, and passes with it", async (habit, reset) => {
    const sample = /^(reset-mid|bats-(first|second)|pits-second|arrow-picked)/;
    const { advice } = await graded(few(PACKS.wumpus, sample), `${wumpus} ${habit}`);
    expect(advice).toEqual([expect.stringContaining(`--reset ${reset}.`)]);
    const fitted = few(await packOf("wumpus", { reset }), /^(reset-mid|pits-second|arrow-picked|draft.*others)/);
    expect(faults(await graded(fitted, `${wumpus} ${habit}`))).toEqual({});
  });

  test("is told the flags for its own words, and passes with them", async () => {
    const pack = few(PACKS.wumpus, /^(wumpus-(even|odd|sleeps)|pits-first|stench.*(door|far)|bat-warning-bats1)/);
    const program = `${wumpus} own-death own-warnings`;
    const lost = "you lose|chomp \\(twice\\)";
    const advice = (await graded(pack, program)).advice.join("\n");
    for (const flag of [`--lost '${lost}'`, "--warning stench=", "--warning bats="]) expect(advice).toContain(flag);
    expect(faults(await graded(pack, program, { lost, warning: ["stench=reeks", "bat=wings"] }))).toEqual({});
  });

  test("is told once of the warnings that it lacks, and is shown the line that always gives one", async () => {
    const pack = few(PACKS.wumpus, /^(stench.*(door|far)|bat-warning-(bats1|left))/);
    const saying = (words) => `${wumpus} | sed 's/in room [0-9]*\\./& ${words}/'`;
    const notes = async (program) => (await graded(pack, program)).advice.filter((note) => note.includes("--warning"));
    expect(await notes(`${wumpus} own-warnings`)).toEqual([expect.stringContaining("the stench or bats warning")]);
    expect(await notes(saying("To battle!"))).toEqual([expect.stringMatching(/^always .* line ".*To battle!/)]);
    expect(faults(await graded(pack, saying("To combat!")))).toEqual({});
  });

  test("is told how to leave out a command that it lacks", async () => {
    const { advice } = await graded(few(PACKS.wumpus, /^(guess-wrong|move-)/), `${wumpus} no-guess`);
    expect(advice).toContainEqual(expect.stringMatching(/--words G=$/));
  });

  test("may be killed by the first drop of a bat, if another case shows a flight", async () => {
    const cases = PACKS.wumpus.cases.filter(({ name }) => /^bats-(first|second)/.test(name));
    const unlucky = `input=$(cat); [ "$input" = '${cases[0].input.trim()}' ] && fate=bats-kill`;
    // Its dice are fixed, and their first drop is a safe one.
    const program = `${unlucky}; echo "$input" | ${wumpus} same-dice $fate`;
    expect(faults(await graded({ ...PACKS.wumpus, cases }, program))).toEqual({});
  });
});

test.each([
  ["directions-spend-a-move", "show-directions", { line: 3, command: "D", got: expect.stringMatching(/move 3$/) }],
  ["empty-shot-is-free", "arrow-wasted-move", { line: 2, command: "S", got: expect.stringMatching(/move 1$/) }],
  ["walk-anywhere", "move-not-adjacent", { line: 2, command: expect.stringMatching(/^M/) }],
  ["wumpus-sleeps-on", "waking-moves", { line: 4, expected: "lost", got: "playing" }],
  ["bats-heard-for-ever", "bat-warning-left-behind", { expected: "no bats warning", got: "the bats warning" }],
])("the mistake %s is traced to its command", async (mistake, name, failure) => {
  const cases = PACKS.wumpus.cases.filter((one) => one.name === name);
  expect((await graded({ ...PACKS.wumpus, cases }, `${wumpus} ${mistake}`)).failures).toMatchObject([failure]);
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
  [
    "wumpus",
    "lost",
    ["You fell into a pit", "The Wumpus ate you", "You just shot yourself", "You died.", "Your neck is snapped."],
  ],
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
    const doubted = ({ advice }) => advice.join().match(/--\w+(?= may be wrong)/g);
    expect([doubted(marks), marks.failures.length]).toEqual([["--won", "--lost"], pack.cases.length]);
    expect(doubted(await graded(pack, french, { won: "gagné" }))).toEqual(["--lost"]);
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

test.each([
  ["you are in room: 07\n12.Enter your move", { room: "7", move: "12" }],
  ["You are in room 7. 3. Enter your move", { room: "7", move: "3" }],
  ["You are in room 7. Enter your move", { room: "7", move: "untold" }],
  ["No. Please enter your move again.\nYou are in room 7.\n3. Enter your move", { room: "7", move: "3" }],
])("%j is read as one prompt", (output, prompt) => {
  expect(PACKS.wumpus.course.prompts.read(output)).toMatchObject([{ prompt }]);
});

test("a prompt that is said twice is no fault", async () => {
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
      /failed guess-wrong\n +Rule: +guess: G wins.*\n.*\n +Input: +(.*)\n +Astray: +at line 2 \(G \d+\)\n +Expected: +lost\n +Got: +playing/.exec(
        stdout,
      );
    expect(readFileSync(input, "utf8")).toMatch(/^R( -?\d+){7}\nG \d+\nX\n$/);
    expect(stdout).toContain("    | Exiting Program ...");
    expect(stdout).toMatch(/\| +guess\nCases +1 +4\n.*wumpus +100\.0 +\. +\.\n.*forgiven +20\.0 +\. +2\n/);
    expect(readFileSync(csv, "utf8").split("\n")).toEqual([
      "program,passed,failed,percent,quit (of 1),guess (of 4),seed",
      `${wumpus},5,0,100,1,4,1`,
      `${wumpus} wrong-guess-forgiven,3,2,20,1,0,1`,
      `"'=1,2",0,5,0,0,0,1`,
      "",
    ]);
  });

  test("prints a JSON line for each program, and exits 0 only if all pass", async () => {
    const right = await warren([...SMALL, "--program", wumpus, "--json"]);
    expect([right.status, jsonLines(right.stdout)]).toMatchObject([
      0,
      [{ program: wumpus, score: 100, passed: 5, failed: 0, failures: [], seed: 1 }],
    ]);
    const { status, stdout, stderr } = await warren([...SMALL, "--program", wumpus, "--lost", "perdu", "--json"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("--lost may be wrong")]);
    expect(jsonLines(stdout)[0].failures[0]).toMatchObject({ case: "guess-wrong", expected: "lost", got: "playing" });
  });

  test("gives a file's name as it is, and not as the shell needs it", async () => {
    const path = scratch();
    symlinkSync(wumpus, path("José O'Neil"));
    await warren([...SMALL, path("José O'Neil"), "--out", path("marks.csv")]);
    expect(readFileSync(path("marks.csv"), "utf8")).toContain(`\n${path("José O'Neil")},5,0,100,`);
  });

  test("keeps only the cases that the reference passes, and lists the rest", async () => {
    const trusting = `${wumpus} trusting`;
    const flags = ["--strict", "--reference", trusting, "--program", trusting, "--json"];
    const { status, stdout, stderr } = await warren([...SMALL, ...flags]);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/fails 1 of 6 cases:\n +guess-no-such-room +Expected/)]);
    expect(jsonLines(stdout)).toMatchObject([
      { score: 100, passed: 5, leftOut: expect.arrayContaining(["guess-no-such-room"]) },
    ]);
  });

  test.each([
    [["--program", "true", "--reference", "./no-such-solution"], "could not find it"],
    [["--program", "true", "--reference", wumpus, "--out", wumpus, "--force"], "one of this command's inputs"],
    [["--program", "true", "--warning", "stink=x"], 'There is no warning "stink"'],
    [["--program", "true", "--warning", "smell"], "as in stench=words"],
    [["--program", "true", "--warning", "draft="], "matches an empty line"],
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
