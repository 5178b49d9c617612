import { aligned, listed } from "../../core/words.js";

const TABLE_WIDTH = 78;
const NARROWEST_COLUMN = 20;

/** One step of one thread, in words. */
export interface TraceStep {
  readonly thread: string;
  readonly step: "check" | "apply" | "lock" | "unlock" | "wait" | "pass" | "wake all" | "wake one" | "wake";
  /** Which lock, or else what came of the step. */
  readonly detail: string;
  /** Set where things went wrong: why. A `lock` or a `wake` that has it never happened. */
  readonly wrong?: string;
  /** Its thread had no part in the failure. */
  readonly bystander?: true;
}

/** A thread in a deadlock. */
export interface LockWait {
  readonly thread: string;
  readonly holds: readonly string[];
  readonly waitsFor: string;
  /** Null for a sleeper, which waits for no lock. */
  readonly heldBy: string | null;
  /** For a sleeper: whether it is its turn, so that its wake-up was lost. */
  readonly hasTurn?: boolean;
}

export function describeWait({ thread, holds, waitsFor, heldBy, hasTurn }: LockWait): string {
  const who = holds.length === 0 ? thread : `${thread} holds ${listed(holds)} and`;
  if (heldBy !== null) return `${who} waits for ${waitsFor}, which ${heldBy} holds`;
  return `${who} sleeps ${hasTurn ? "though it is its turn, and nobody is left to wake it" : "until it is woken"}`;
}

/** "lock [1,0]", "check: [1,0] is free" */
export function describeStep({ step, detail }: TraceStep): string {
  return `${step}${step === "lock" || step === "unlock" ? "" : ":"} ${detail}`;
}

/** The threads that have a step in a trace. */
function threadsIn(trace: readonly TraceStep[]): string[] {
  return [...new Set(trace.map(({ thread }) => thread))];
}

/** A column for each thread that had a part, with time running down the page. */
export function traceTable(whole: readonly TraceStep[]): string[] {
  const trace = whole.filter(({ bystander }) => !bystander);
  const threads = threadsIn(trace);
  const width = Math.max(NARROWEST_COLUMN, Math.floor(TABLE_WIDTH / threads.length) - 6);
  const rows = trace.flatMap((step, index) => {
    const wrong = step.wrong === undefined ? [] : wrapped(`!! ${step.wrong}`, width);
    return [...wrapped(describeStep(step), width), ...wrong].map((line, row) => [
      row === 0 ? String(index + 1) : "",
      ...threads.map((thread) => `| ${thread === step.thread ? line : ""}`),
    ]);
  });
  const lines = aligned([["", ...threads.map((thread) => `| thread ${thread}`)], ...rows], [0]);
  const others = threadsIn(whole.filter(({ bystander }) => bystander));
  return others.length === 0 ? lines : [...lines, `The steps of ${listed(others)} have no part in it.`];
}

/** Lines after the first are indented. */
function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < width) lines[last] += ` ${word}`;
    else lines.push(last < 0 ? word : `   ${word}`);
  }
  return lines;
}
