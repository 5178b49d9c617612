import { Readable } from "node:stream";
import { adviceOn } from "./advice.js";
import { type Answer, attempt, type Grading } from "./answer.js";
import type { Pack, PackedCase } from "./pack.js";
import { type RuleMarks, ruleMarks, scoreOf } from "./score.js";
import { type Fault, judge } from "./verdicts.js";

export interface Failure extends Fault {
  readonly case: PackedCase;
  /** The end of what it printed. */
  readonly output: readonly string[];
}

/** All that is known of one program. Reports are made from this alone. */
export interface Marks {
  readonly program: string;
  /** From 0 to 100. */
  readonly score: number;
  readonly passed: number;
  readonly rules: readonly RuleMarks[];
  readonly failures: readonly Failure[];
  /** Sentences that follow the program's name, on flags that may be wrong for it. */
  readonly advice: readonly string[];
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

function mark(pack: Pack, program: string, answers: readonly Answer[]): Marks {
  const verdicts = judge(pack, answers);
  const failures = verdicts.flatMap(({ case: one, answer, fault }) =>
    fault === undefined ? [] : [{ ...fault, case: one, output: [...answer.tail, ...answer.errors] }],
  );
  const rules = ruleMarks(pack.cases, new Set(failures.map((failure) => failure.case)));
  const passed = pack.cases.length - failures.length;
  return { program, score: scoreOf(rules), passed, rules, failures, advice: adviceOn(pack, verdicts) };
}
