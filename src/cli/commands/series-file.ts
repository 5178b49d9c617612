import { InputError } from "../../core/errors.js";
import { csvLine, quote } from "../../core/words.js";
import { HELD_COLUMNS, SERIES_COLUMNS } from "../../engine/metrics.js";
import { OutputFile, type WriteOptions, writeText } from "../../host/files.js";
import type { SeriesPoint, Summary } from "../../tools/stress/summary/summary.js";

/** A long series is written in pieces of about this many characters. */
const PIECE_LENGTH = 8192;

/** Takes the file of `--series`, if one is given. */
export function claimSeries(path: string | undefined, options: WriteOptions): OutputFile | undefined {
  if (path === undefined) return undefined;
  if (/\.csv$/i.test(path)) return new OutputFile(path, options);
  throw new InputError(`--series needs a file that ends in .csv, but found ${quote(path)}.`);
}

/** The columns that tell one summary's rows from another's, beside those of a sweep. */
interface Labels {
  readonly scenario: boolean;
  readonly ablated: boolean;
}

/** Gathers the series of each scenario and combination in the file's draft, which the caller commits. */
export function seriesWriter(
  file: OutputFile,
  labels: Labels,
): (summary: Summary, series: Iterable<SeriesPoint>) => void {
  let descriptor: number | undefined;
  return ({ scenario, options, ablated = "" }, series) => {
    const own = { ...(labels.scenario && { scenario }), ...options, ...(labels.ablated && { ablated }) };
    let text = descriptor === undefined ? csvLine([...SERIES_COLUMNS, ...Object.keys(own), ...HELD_COLUMNS]) : "";
    descriptor ??= file.startDraft();
    for (const point of series) {
      const held = HELD_COLUMNS.map((column) => point[column] ?? "");
      text += csvLine([...SERIES_COLUMNS.map((column) => point[column]), ...Object.values(own), ...held]);
      if (text.length < PIECE_LENGTH) continue;
      writeText(descriptor, file.path, text);
      text = "";
    }
    writeText(descriptor, file.path, text);
  };
}
