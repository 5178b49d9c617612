import { InputError } from "../../core/errors.js";
import { csvLine, quote } from "../../core/words.js";
import { SERIES_COLUMNS } from "../../engine/metrics.js";
import { OutputFile, type WriteOptions, writeText } from "../../host/files.js";
import type { SeriesPoint, Summary } from "../../tools/stress/summary/summary.js";

/** Takes the file of `--series`, if one is given. */
export function claimSeries(path: string | undefined, options: WriteOptions): OutputFile | undefined {
  if (path === undefined) return undefined;
  if (/\.csv$/i.test(path)) return new OutputFile(path, options);
  throw new InputError(`--series needs a file that ends in .csv, but found ${quote(path)}.`);
}

/**
 * Gathers the series of each scenario and combination in the file's draft, which the caller commits. `named` adds a
 * column for the scenario.
 */
export function seriesWriter(
  file: OutputFile,
  named: boolean,
): (summary: Summary, series: readonly SeriesPoint[]) => void {
  let descriptor: number | undefined;
  return ({ scenario, options }, series) => {
    const own = { ...(named && { scenario }), ...options };
    const header = descriptor === undefined ? csvLine([...SERIES_COLUMNS, ...Object.keys(own)]) : "";
    const rows = series.map((point) =>
      csvLine([...SERIES_COLUMNS.map((column) => point[column]), ...Object.values(own)]),
    );
    descriptor ??= file.startDraft();
    writeText(descriptor, file.path, header + rows.join(""));
  };
}
