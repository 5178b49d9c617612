import { InputError } from "../core/errors.js";
import type { CommonOptions } from "../tools/stress/options.js";
import type { Summary, SweptOptions } from "../tools/stress/summary/summary.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
import { contentsOf, type Scenario } from "./scenario.js";

/** One run, as a line of `--out FILE.jsonl`. */
export interface Row {
  readonly run: number;
  readonly seed: number;
  readonly outcome: string;
  readonly ticks: number;
  readonly digest: string;
  /** When there are several scenarios. */
  readonly scenario?: string;
  /** In a sweep. */
  readonly options?: SweptOptions;
  /** With `ablate`, where a thing was changed. */
  readonly ablated?: string;
  /** With the option `metrics`. Null is no value. */
  readonly metrics?: Readonly<Record<string, number | null>>;
}

export interface StressOptions extends CommonOptions {
  /** The metrics whose final values the rows hold. */
  readonly metrics?: readonly string[] | "all";
  /** Gives each summary its `series`. */
  readonly series?: boolean;
  onProgress?(done: number, total: number): void;
  /** Called for each run, in order. If it returns a promise, the test waits for it. */
  onRow?(row: Row): unknown;
}

export interface ExperimentOptions extends StressOptions {
  /** By name, as for `set`: the values to try, as a list or as the text of `--sweep`, such as "0.1..0.5:0.1". */
  readonly sweep?: Readonly<Record<string, string | readonly (string | number | boolean)[]>>;
  /** As `--ablate`. The summaries come in the game's order, and each one's `difference` is the effect. */
  readonly ablate?: boolean;
}

/** Plays seeded runs on worker threads, and sums them up as `warren stress --json` does. */
export async function stress(scenario: Scenario, options: StressOptions): Promise<Summary> {
  for (const option of ["sweep", "ablate"]) {
    if (option in Object(options)) throw new InputError(`stress() gives one summary. To ${option}, use experiment().`);
  }
  const summaries: Summary[] = [];
  for await (const summary of experiment(scenario, options)) summaries.push(summary);
  return summaries[0];
}

/** The same for each scenario and each combination of a sweep. Each summary comes as soon as it is ready. */
export async function* experiment(
  scenarios: Scenario | readonly Scenario[],
  options: ExperimentOptions,
): AsyncGenerator<Summary> {
  checkWhole("runs", options?.runs ?? 0, 1);
  const { runs, seed, workers, engine, invariants, out, checkpoint, overwrite, shrink, signal, onRow } = options;
  warnOfSlips(options, [
    ...(["runs", "seed", "workers", "engine", "invariants", "out", "checkpoint", "overwrite", "shrink"] as const),
    ...(["signal", "metrics", "series", "states", "sweep", "ablate", "onNote", "onProgress", "onRow"] as const),
  ]);
  checkWhole("seed", seed, 0);
  checkWhole("workers", workers, 1);
  if (typeof options.sweep === "string") throw new InputError('sweep must be an object, such as { lives: "1..3" }.');
  if (onRow && out !== undefined && !/\.jsonl$/i.test(out))
    throw new InputError("With onRow, out must be a .jsonl file.");
  const subjects = [scenarios].flat().map(contentsOf);
  if (subjects.length === 0) throw new InputError("An experiment needs a scenario.");
  const [{ load }] = subjects;
  if (subjects.some((other) => String(other.load) !== String(load))) {
    throw new InputError("The scenarios of one experiment must all be given the same `load`.");
  }
  const results = (await import("../tools/stress/experiment.js")).experiment(subjects, {
    runs,
    seed,
    workers,
    engine,
    invariants,
    out,
    checkpoint,
    overwrite,
    shrink,
    signal,
    load,
    metrics: options.metrics && [options.metrics].flat(),
    series: options.series ? "all" : undefined,
    states: options.states,
    ablate: options.ablate,
    sweep: Object.entries(options.sweep ?? {}).map(([name, values]) => `${name}=${sweepText(values)}`),
    onNote: options.onNote,
    onProgress: (done, total) => options.onProgress?.(done, total),
    onRows:
      onRow &&
      (async (rows) => {
        for (const line of rows.split("\n")) if (line !== "") await onRow(JSON.parse(line));
      }),
  });
  const { seriesOf } = await import("../tools/stress/summary/series.js");
  for await (const { summary, shardPart } of results) {
    yield options.series ? { ...summary, series: [...seriesOf(shardPart.result.totals)] } : summary;
  }
}

function sweepText(values: NonNullable<ExperimentOptions["sweep"]>[string]): string {
  if (!Array.isArray(values)) return String(values);
  // Quotes keep a name with a comma in it whole. Text in brackets is a list, as it is for `set`.
  return values.map((value) => (/^[^[{"].*[,"[\]{}]/s.test(value) ? JSON.stringify(value) : value)).join(",");
}
