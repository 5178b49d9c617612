import { Readable } from "node:stream";
import type { Ending } from "../core/course.js";
import { counted, printable } from "../core/words.js";
import type { Endings } from "./endings.js";
import type { Pack, PackedCase } from "./pack.js";
import { type Execution, execute, type Mishap } from "./program.js";

const TAIL_LINES = 6;
const TAIL_WIDTH = 200;
/** A program that runs out of time in this many cases, and has ended in none, is not given the rest. */
const HOPELESS = 10;

export interface Grading {
  readonly endings: Endings;
  readonly timeoutMs: number;
  /** How many programs run at once. */
  readonly workers: number;
}

export interface Failure {
  readonly case: PackedCase;
  readonly expected: string;
  readonly got: string;
  readonly detail?: string;
  /** The end of what it printed. */
  readonly output: readonly string[];
}

export interface Marks {
  readonly program: string;
  readonly failures: readonly Failure[];
  /** Endings that some case has, and that the program never announced, though it ran. */
  readonly unheard: readonly ("won" | "lost")[];
}

/** The little that is kept of one execution. */
interface Answer {
  readonly mishap?: Mishap;
  readonly status: number | null;
  /** The lines that match an ending's pattern, without their numbers. */
  readonly won: readonly string[];
  readonly lost: readonly string[];
  readonly prompts: readonly string[];
  readonly tail: readonly string[];
}

/** Runs every case on every program, and yields each program's marks in turn. */
export async function* gradeAll(pack: Pack, programs: readonly string[], grading: Grading): AsyncIterable<Marks> {
  const jobs = programs.flatMap((program) => {
    const attempt = attempts(pack, program, grading);
    return pack.cases.map((one) => () => attempt(one));
  });
  // The high-water mark lets other jobs go on while the earliest is still running.
  const limits = { concurrency: grading.workers, highWaterMark: jobs.length };
  let answers: Answer[] = [];
  let graded = 0;
  for await (const answer of Readable.from(jobs).map((job) => job(), limits)) {
    if (answers.push(answer) < pack.cases.length) continue;
    yield mark(pack, programs[graded++], answers);
    answers = [];
  }
}

function attempts(pack: Pack, program: string, { endings, timeoutMs }: Grading): (one: PackedCase) => Promise<Answer> {
  let timeouts = 0;
  let hasEnded = false;
  const detail = `It was not run, because the first ${counted(HOPELESS, "case")} all ran out of time.`;
  const skipped: Execution = { stdout: "", stderr: "", status: null, mishap: { kind: "timeout", detail } };
  return async ({ input }) => {
    const isHopeless = timeouts >= HOPELESS && !hasEnded;
    const { stdout, stderr, status, mishap } = isHopeless ? skipped : await execute(program, input, timeoutMs);
    if (mishap?.kind === "timeout") timeouts++;
    else hasEnded = true;
    const text = mishap?.kind === "flood" ? "" : stdout;
    const matching = (pattern: RegExp): string[] =>
      text.split("\n").flatMap((line) => (pattern.test(line.trimEnd()) ? line.replace(/\d+/g, "0") : []));
    const announced = { won: matching(endings.won), lost: matching(endings.lost) };
    const prompts = pack.course.prompts?.read(text) ?? [];
    return { mishap, status, ...announced, prompts, tail: [...tailOf(stdout), ...tailOf(stderr)] };
  };
}

function tailOf(text: string): string[] {
  const lines = text
    .trimEnd()
    .split("\n")
    .filter((line) => line.trim() !== "");
  return lines
    .slice(-TAIL_LINES)
    .map((line) => printable(line.length > TAIL_WIDTH ? `...${line.slice(-TAIL_WIDTH)}` : line));
}

function mark({ cases }: Pack, program: string, answers: readonly Answer[]): Marks {
  // A banner, a menu or a farewell may match a pattern. It is known by being printed where nothing has happened.
  const baselines = answers.filter((_, i) => cases[i].isBaseline);
  const chatter = new Set(baselines.flatMap(({ won, lost }) => [...won, ...lost]));
  const isNews = (line: string): boolean => !chatter.has(line);
  const hasNews = answers.some(({ won, lost }) => [...won, ...lost].some(isNews));
  const counts = hasNews ? isNews : (): boolean => true;
  // A win may be followed by "Game over", so it outranks a loss.
  const heard = answers.map(
    ({ won, lost }): Ending => (won.some(counts) ? "won" : lost.some(counts) ? "lost" : "playing"),
  );
  const isMute = heard.every((ending) => ending === "playing");

  const failures = cases.flatMap((one, i): Failure[] => {
    const { mishap, status, prompts, tail } = answers[i];
    const failure = (got: string, detail?: string, expected: string = one.ending): Failure[] => [
      { case: one, expected, got, detail, output: tail },
    ];
    if (mishap !== undefined) return failure(mishap.kind, mishap.detail);
    // A status may tell the ending, or be the program's habit. Otherwise it is how an exception looks.
    if (heard[i] === "playing" && status !== 0 && (isMute || status !== baselines[0]?.status))
      return failure("crash", `It exited with status ${status}.`);
    const slip = wrongPrompt(one, prompts);
    if (heard[i] !== one.ending)
      return failure(heard[i], slip && `${slip.detail} Expected ${slip.due}; got ${slip.got}.`);
    if (slip !== undefined) return failure(slip.got, slip.detail, slip.due);
    return isMute ? failure("silent", "It never prints an ending, so its silence here shows nothing.") : [];
  });
  const ran = answers.some(({ mishap, status }) => mishap === undefined && (status === 0 || !isMute));
  const unheard = (["won", "lost"] as const).filter(
    (ending) => ran && !heard.includes(ending) && cases.some((one) => one.ending === ending),
  );
  return { program, failures, unheard };
}

/** The first prompt that is not as it should be. A prompt that is merely said again, or not said again, is no fault. */
function wrongPrompt(
  { turns }: PackedCase,
  prompts: readonly string[],
): Record<"due" | "got" | "detail", string> | undefined {
  const changes = [...turns.keys()].filter((i) => turns[i].prompt !== turns[i - 1]?.prompt);
  // The first prompt comes before the pieces are placed.
  const said = prompts.slice(1).filter((prompt, i, all) => prompt !== all[i - 1]);
  const at = changes.findIndex((line, i) => turns[line].prompt !== said[i]);
  if (at < 0) return undefined;
  const { command, prompt: due = "no prompt" } = turns[changes[at]];
  const got = said[at] ?? "no prompt";
  return { due, got, detail: `The prompts differ after line ${changes[at] + 1} (${command}).` };
}
