import { Readable } from "node:stream";
import type { Ending } from "../core/course.js";
import { printable } from "../core/words.js";
import type { Endings } from "./endings.js";
import type { Pack, PackedCase } from "./pack.js";
import { execute, type Mishap } from "./program.js";

const TAIL_LINES = 6;
const TAIL_WIDTH = 200;

interface Grading {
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
  readonly passed: number;
  readonly failures: readonly Failure[];
  /** Endings that some case has, and that the program never announced, though it ran. */
  readonly unheard: readonly ("won" | "lost")[];
}

/** The little that is kept of one execution. */
interface Answer {
  readonly mishap?: Mishap;
  readonly status: number | null;
  /** The gist of each line that matches an ending's pattern. */
  readonly won: readonly string[];
  readonly lost: readonly string[];
  readonly prompts: readonly string[];
  readonly tail: readonly string[];
}

/** Runs every case on every program, and yields each program's marks in turn. */
export async function* gradeAll(pack: Pack, programs: readonly string[], grading: Grading): AsyncIterable<Marks> {
  const jobs = programs.flatMap((program) => pack.cases.map((one) => () => attempt(pack, one, program, grading)));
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

async function attempt({ course }: Pack, { input }: PackedCase, program: string, grading: Grading): Promise<Answer> {
  const { stdout, stderr, status, mishap } = await execute(program, input, grading.timeoutMs);
  const text = mishap?.kind === "flood" ? "" : stdout;
  const lines = text.split("\n").map((line) => line.trimEnd());
  const [won, lost] = [grading.endings.won, grading.endings.lost].map((pattern) =>
    lines.filter((line) => pattern.test(line)).map(gist),
  );
  const prompts = course.prompts?.read(text) ?? [];
  return { mishap, status, won, lost, prompts, tail: [...tailOf(stdout), ...tailOf(stderr)] };
}

/** A line's words, once each and without numbers. Prompts that end in no line feed pile up in front of a farewell. */
function gist(line: string): string {
  return [...new Set(line.match(/\p{L}+|[^\p{L}\d\s]/gu))].sort().join(" ");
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
  const usualStatus = baselines.find(({ mishap }) => mishap === undefined)?.status;
  const isMute = heard.every((ending) => ending === "playing");

  const failures = cases.flatMap((one, i): Failure[] => {
    const { mishap, status, prompts, tail } = answers[i];
    const failure = (got: string, detail?: string, expected: string = one.ending): Failure[] => [
      { case: one, expected, got, detail, output: tail },
    ];
    if (mishap !== undefined) return failure(mishap.kind, mishap.detail);
    // A status may tell the ending, or be the program's habit. Otherwise it is how an exception looks.
    if (heard[i] === "playing" && status !== 0 && (isMute || status !== usualStatus))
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
  return { program, passed: cases.length - failures.length, failures, unheard };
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
