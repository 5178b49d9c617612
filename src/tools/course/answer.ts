import type { PrintedPrompt } from "../../core/course.js";
import { printable } from "../../core/words.js";
import type { Endings, Warnings } from "./endings.js";
import type { Pack, PackedCase } from "./pack.js";
import { execute, type Mishap } from "./program.js";

const TAIL_LINES = 6;
const TAIL_WIDTH = 200;

export interface Grading {
  readonly endings: Endings;
  readonly warnings: Warnings;
  readonly timeoutMs: number;
  /** How many programs run at once. */
  readonly workers: number;
}

/** A line that matches an ending's pattern. */
export interface Announcement {
  readonly gist: string;
  /** The part that matches. */
  readonly words: string;
}

export interface HeardPrompt extends PrintedPrompt {
  /** The line before it that gave the case's warning, if one did. */
  readonly warningLine?: string;
}

/** The little that is kept of one execution. */
export interface Answer {
  readonly mishap?: Mishap;
  readonly status: number | null;
  readonly won: readonly Announcement[];
  readonly lost: readonly Announcement[];
  /** From the second on, since the first comes before the pieces are placed. Only a baseline keeps `before`. */
  readonly prompts: readonly HeardPrompt[];
  /** The last lines of standard output, and of standard error. */
  readonly tail: readonly string[];
  readonly errors: readonly string[];
}

export async function attempt({ course }: Pack, one: PackedCase, program: string, grading: Grading): Promise<Answer> {
  const { stdout, stderr, status, mishap } = await execute(program, one.input, grading.timeoutMs);
  const text = mishap?.kind === "flood" ? "" : stdout;
  const [won, lost] = [grading.endings.won, grading.endings.lost].map((pattern) => announcements(text, pattern));
  const warning = one.warning === undefined ? undefined : grading.warnings[one.warning];
  const prompts = (course.prompts?.read(text) ?? []).slice(1).map(({ prompt, before }) => ({
    prompt,
    before: one.isBaseline ? before : "",
    warningLine: warning && firstMatching(before, warning),
  }));
  return { mishap, status, won, lost, prompts, tail: tailOf(stdout), errors: tailOf(stderr) };
}

function announcements(text: string, pattern: RegExp): Announcement[] {
  return text.split("\n").flatMap((line) => {
    const match = pattern.exec(line.trimEnd());
    return match === null ? [] : [{ gist: gist(line), words: match[0] }];
  });
}

function firstMatching(text: string, pattern: RegExp): string | undefined {
  const line = text.split("\n").find((line) => pattern.test(line.trimEnd()));
  return line?.trim().slice(0, TAIL_WIDTH);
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
