import { aligned, listed } from "../../core/words.js";

const TABLE_WIDTH = 78;
const NARROWEST_COLUMN = 20;

/** One step of one thread, in words. */
export interface TraceStep {
  readonly thread: string;
  readonly step: "check" | "apply" | "lock" | "unlock";
  /** What it read, what it wrote, or which lock. */
  readonly detail: string;
  /** Set where things went wrong: why. A `lock` that has it was never granted. */
  readonly wrong?: string;
  /** Its thread had no part in the failure. */
  readonly bystander?: true;
}

/** A thread in the cycle of a deadlock. */
export interface LockWait {
  readonly thread: string;
  readonly holds: readonly string[];
  readonly waitsFor: string;
  readonly heldBy: string;
}

export function describeWait({ thread, holds, waitsFor, heldBy }: LockWait): string {
  return `${thread} holds ${listed(holds)} and waits for ${waitsFor}, which ${heldBy} holds`;
}

/** "lock [1,0]", "check: [1,0] is free" */
export function describeStep({ step, detail }: TraceStep): string {
  return `${step}${step === "check" || step === "apply" ? ":" : ""} ${detail}`;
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
