import { z } from "zod";
import { decodeScenario, encodeScenario } from "../../../engine/state/scenario-data.js";
import { COUNT, TOTALS } from "../files/schemas.js";
import { hashOf, type Identity } from "../identity.js";
import type { ErrorData } from "../pool/task.js";
import type { Batch, Range, Trial } from "../trial.js";

// What a test and its workers tell each other through Redis. It is data only: no code, no path and no command.

/** Every key that Warren makes starts with this and a colon. */
export const PREFIX = "warren";

/** What an abandoned test leaves in Redis is dropped after this long. */
export const KEEP_SECONDS: number = 7 * 24 * 3600;

/** The code that a process plays by. */
export interface Build {
  readonly version: string;
  /** A hash of the files given to `--load` and of what they import, or "" for none. */
  readonly code: string;
}

export function buildOf(version: string, { code, imports = "" }: Pick<Identity, "code" | "imports">): Build {
  return { version, code: code + imports };
}

/** Each build has a queue of its own, so a worker never even sees a job that it might play differently. */
export function queueName({ version, code }: Build): string {
  return `runs-${hashOf([version, code])}`;
}

/** Why one build does not work for another. Undefined when it does. */
export function mismatch(theirs: Build, ours: Build): string | undefined {
  if (theirs.version !== ours.version) return `it runs Warren ${theirs.version}, and this is ${ours.version}`;
  if (theirs.code === ours.code) return undefined;
  if (theirs.code === "") return "it has no --load, and this has";
  return ours.code === ""
    ? "it has code from --load, and this has none"
    : "its --load files, or what they import, differ from these";
}

/** A job: some runs of the trial that is stored under `trialKey(trial)`. */
export interface JobData extends Range {
  readonly trial: string;
}

type JobResult = Batch | { readonly error: ErrorData };

export const JOB_DATA: z.ZodType<JobData> = z.object({ trial: z.string(), from: COUNT, to: COUNT });

export const JOB_RESULT: z.ZodType<JobResult> = z.union([
  z.object({ totals: TOTALS, rows: z.string() }),
  z.object({ error: z.object({ name: z.string(), message: z.string() }) }),
]);

const TRIAL = z.object({
  scenario: z.looseObject({ game: z.string() }),
  seed: COUNT,
  engine: z.enum(["actors", "tables"]),
  invariants: z.enum(["sampled", "all"]),
  maths: z.enum(["portable", "native"]).optional(),
  // A mode that names a program to start must never be listed here.
  mode: z.union([
    z.object({ kind: z.enum(["local", "threaded", "chaos"]) }),
    z.object({ kind: z.literal("unlocked"), jitterMs: z.number().nonnegative(), discipline: z.string().optional() }),
  ]),
  rows: z
    .object({ kind: z.enum(["csv", "jsonl"]), header: z.string(), labels: z.string(), metrics: z.array(z.string()) })
    .optional(),
  series: z.object({ runs: COUNT, ticks: COUNT }).optional(),
  states: z.boolean().optional(),
});

export function trialKey(id: string): string {
  return `${PREFIX}:trial:${id}`;
}

export function encodeTrial(trial: Trial): string {
  return JSON.stringify({ ...trial, scenario: encodeScenario(trial.scenario) });
}

export function decodeTrial(text: string): Trial {
  const trial = TRIAL.parse(JSON.parse(text));
  return { ...trial, scenario: decodeScenario(trial.scenario) };
}
