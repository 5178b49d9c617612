import { runSeed } from "../../core/dice.js";
import { messageOf, RunFailure } from "../../core/errors.js";
import { counted, grouped } from "../../core/words.js";
import { WITHIN_CAPACITY } from "../../engine/failures.js";
import { drawSecretSeed, drawSeed } from "../../engine/seeds.js";
import { namesIn } from "../../host/shell.js";
import { Auditor, START_BUDGET_MS } from "../../plugins/audit/auditor.js";
import { ProgressFiles } from "./files/progress-files.js";
import { type ShardPart, shardRange } from "./files/shard.js";
import { mathsOf } from "./identity.js";
import type { ExperimentOptions, Subject } from "./options.js";
import { type Part, type Plan, planExperiment, planSequel } from "./plan.js";
import { withDifference } from "./summary/difference.js";
import { legendOf } from "./summary/legend.js";
import { summarise } from "./summary/summarise.js";
import type { Summary } from "./summary/summary.js";
import { Accumulator } from "./summary/totals.js";
import { titleOf } from "./text/figures.js";
import { type BatchSource, botCommands, type Range } from "./trial.js";

/** On the threaded path each stress thread has creature workers of its own, so one a core would be too many. */
const MAX_DEFAULT_COORDINATORS = 8;

/** Each further scenario or combination begins with an audit this long. */
const PART_AUDIT_MS = 5;
/** A long test can meet what a short sample does not. So it is audited again, for this share of the time that it took. */
const AUDIT_SHARE = 0.02;

/** What came of one scenario with one combination of the sweep. */
export interface Result {
  readonly part: Part;
  readonly summary: Summary;
  /** What `merge` needs. Its totals hold the series, if the options ask for one. */
  readonly shardPart: ShardPart;
}

/**
 * Plays the same seeds in each scenario, with each combination of the sweep, and yields each result as it is ready.
 * The command, the library, `check` and the editor all come through here.
 */
export async function* experiment(subjects: readonly Subject[], options: ExperimentOptions): AsyncGenerator<Result> {
  const { runs, shard, signal = new AbortController().signal } = options;
  const range = shard === undefined ? { from: 0, to: runs } : shardRange(shard, runs);
  const files = new ProgressFiles(options, inputsOf(subjects, options));
  const auditor = new Auditor(options);
  let source: BatchSource | undefined;
  let ended = false;
  try {
    const saved = await files.read();
    const givenSeed = options.seed ?? saved?.identity.seed;
    const hasSeats = options.mode?.kind === "bot" && options.mode.seats !== undefined;
    const plan = await (saved === undefined
      ? planExperiment(subjects, options, givenSeed ?? (hasSeats ? drawSecretSeed() : drawSeed()))
      : planSequel(subjects, options, saved.identity));
    if (plan === undefined) return;
    const startedMs = performance.now();
    source = await openSource(plan, range, options, givenSeed === undefined);
    const maths = mathsOf(plan.identity, saved?.identity);
    const identity = { ...plan.identity, seed: source.seed ?? plan.identity.seed, maths };
    const rows = options.out === undefined ? undefined : plan.parts[0].trial.rows;
    const test = {
      identity,
      range,
      out: rows?.kind,
      metrics: rows?.metrics,
      series: options.series === "all",
      states: options.states,
    };
    files.begin(test, saved, rows?.header ?? "");
    yield* playParts({ ...plan, identity }, { range, source, auditor, files, startedMs }, { ...options, signal });
    ended = !signal.aborted;
  } finally {
    files.close();
    await Promise.all([source?.close(ended), auditor.close()]);
  }
}

/** The names of what an experiment reads, and so must never write. */
export function inputsOf(subjects: readonly Subject[], { load = [], mode }: ExperimentOptions): string[] {
  return [...subjects.map(({ name }) => name), ...load, ...botCommands(mode).flatMap(namesIn)];
}

/** What an experiment has opened for its parts. */
interface Means {
  readonly range: Range;
  readonly source: BatchSource;
  readonly auditor: Auditor;
  readonly files: ProgressFiles;
  readonly startedMs: number;
}

async function* playParts(
  { parts, identity }: Plan,
  { range, source, auditor, files, startedMs }: Means,
  options: ExperimentOptions & { readonly signal: AbortSignal },
): AsyncGenerator<Result> {
  const { signal, onProgress, onRows, onNote, agentsFile } = options;
  const runs = range.to - range.from;
  const total = runs * parts.length;
  const resumed = files.parts.reduce((sum, { totals }) => sum + totals.runs, 0);
  if (resumed > 0)
    onNote?.(`Going on from ${options.checkpoint}: ${grouped(resumed)} of ${counted(total, "run")} are done.`);
  let shrinks = options.shrink;
  let clockMs = startedMs;
  let first: Summary | undefined;
  for (const [index, part] of parts.entries()) {
    const trial = { ...part.trial, scenario: await part.scenario(), seed: identity.seed, maths: identity.maths };
    const legend = legendOf(part.game, trial, part.naming);
    const earlier = files.parts.at(index);
    const sum = Accumulator.of(earlier ? [earlier.totals] : []);
    let elapsedMs = earlier?.elapsedMs ?? 0;
    const soFar = (): ShardPart["result"] => ({ totals: sum.totals(), elapsedMs });
    const audit = (run: number, budgetMs: number): Promise<void> =>
      auditor.audit(part.game, trial.scenario, runSeed(trial.seed, run), budgetMs);
    try {
      await audit(range.from, index === 0 ? START_BUDGET_MS : PART_AUDIT_MS);
      const ordered = { ...trial, agents: agentsFile?.orderFor(part, parts) };
      const left = { from: range.from + sum.runs, to: range.to };
      for await (const { totals, rows, agents } of source.play(ordered, left, signal)) {
        if (agents !== undefined) await agentsFile?.take(agents);
        files.rows?.append(rows);
        await onRows?.(rows);
        sum.add(totals);
        const nowMs = performance.now();
        [elapsedMs, clockMs] = [elapsedMs + nowMs - clockMs, nowMs];
        onProgress?.(index * runs + sum.runs, total, () => summarise(legend, soFar(), runs));
        if (files.isDue) files.save(index, soFar());
      }
      const againMs = AUDIT_SHARE * (elapsedMs - (earlier?.elapsedMs ?? 0));
      if (againMs > START_BUDGET_MS / 2 && !signal.aborted) await audit(range.to - 1, againMs);
    } catch (error) {
      // A seed is not enough to find a run again when there are several scenarios or combinations.
      const several = parts.length > 1 && (error as Error).name === "RunFailure";
      throw several ? new RunFailure(`In ${titleOf(part.naming)}: ${messageOf(error)}`) : error;
    }
    const result = soFar();
    files.save(index, result, signal.aborted || index === parts.length - 1);
    let summary = withDifference(summarise(legend, result, runs), first);
    first ??= summary;
    // An overflow has a remedy and no cause to look for. Without the lock the cause is timing, which no recording holds.
    const faults = result.totals.broken.filter(({ invariant }) => invariant !== WITHIN_CAPACITY);
    if (shrinks && faults.length > 0 && !legend.unlocked && !signal.aborted) {
      shrinks = false;
      const { shrinkFirst } = await import("./faults/shrink.js");
      const shrunk = await shrinkFirst(part.game, trial, faults, options).catch((error) => {
        const first = Math.min(...faults.map(({ run }) => run));
        onNote?.(`Note: Run ${first} could not be shrunk: ${messageOf(error).replace(/\.$/, "")}.`);
        return undefined;
      });
      summary = { ...summary, shrunk };
    }
    const shardPart = { identity, part: index, parts: parts.length, legend, result };
    yield { part, summary, shardPart };
    if (signal.aborted) return;
  }
}

async function openSource(plan: Plan, range: Range, options: ExperimentOptions, drawn: boolean): Promise<BatchSource> {
  const { queue, onNote = () => {} } = options;
  if (queue !== undefined) {
    const { Dispatcher } = await import("./queue/dispatcher.js");
    const { identity, parts } = plan;
    return Dispatcher.open({ ...queue, identity, drawn, range, trials: parts.length, note: onNote });
  }
  const { Pool } = await import("./pool/pool.js");
  const crowded = options.workers === undefined && !["local", "bot"].includes(plan.parts[0].trial.mode.kind);
  return new Pool(options, Math.min(range.to - range.from, crowded ? MAX_DEFAULT_COORDINATORS : Infinity));
}
