import { InputError } from "../../core/errors.js";
import { LineSource, MAX_LINE_LENGTH, OVERLONG } from "../../scenario/line-source.js";
import { notUtf8 } from "../../scenario/text.js";
import { parseExpectation, throwFindings } from "../../tools/stress/expect.js";
import { mergeShards, type PlacedShard, readShard } from "../../tools/stress/files/merge.js";
import { VIOLATION } from "../../tools/stress/summary/totals.js";
import { isAblation } from "../../tools/stress/text/figures.js";
import { summaryText } from "../../tools/stress/text/table.js";
import type { CommonFlags } from "../flags.js";
import { print, printJson } from "../output.js";
import { claimSeries, seriesWriter } from "./series-file.js";

export interface MergeFlags extends CommonFlags {
  readonly expect: readonly string[];
  readonly series?: string;
  readonly force?: boolean;
}

export async function merge(files: readonly string[], flags: MergeFlags): Promise<void> {
  const seriesFile = claimSeries(flags.series, { overwrite: flags.force, inputs: files });
  let shards: PlacedShard[] = [];
  for (const file of files) {
    const lines = LineSource.of(file);
    shards = shards.concat(await shardsIn(lines).finally(() => lines.close()));
  }
  const legends = shards.map(({ legend }) => legend);
  const labels = { scenario: new Set(legends.map(({ scenario }) => scenario)).size > 1, ablated: isAblation(legends) };
  const summaries = mergeShards(shards, seriesFile && seriesWriter(seriesFile, labels));
  const failures = summaries.flatMap((summary, part) => {
    const names = Object.keys(summary.outcomes).filter((outcome) => outcome !== VIOLATION);
    const context = { compares: summaries.length > 1 };
    const checks = flags.expect.map((text) =>
      parseExpectation(text, names, Object.keys(summary.metrics ?? {}), context),
    );
    return checks.flatMap((check) => check(summary, part > 0 ? summaries[0] : undefined));
  });
  seriesFile?.commitDraft();
  if (flags.json) for (const summary of summaries) await printJson(summary);
  else await print(summaryText(summaries));
  throwFindings(summaries, failures);
}

/**
 * Summaries stand one to a line, or indented over many as `jq` leaves them. Lines that start no JSON are passed over,
 * because a scheduler's log holds notes and banners too.
 */
async function shardsIn(lines: LineSource): Promise<PlacedShard[]> {
  const shards: PlacedShard[] = [];
  for (let line = await nextLine(lines); line !== undefined; line = await nextLine(lines)) {
    if (!/^\s*(\{|\[\s*(\{|$))/.test(line)) continue;
    const start = lines.lineNumber;
    const place = `${lines.name}, line ${start}`;
    let text = line;
    if (/^\s*[{[]\s*$/.test(line)) {
      const end = line.trimEnd().replace("{", "}").replace("[", "]");
      for (let more = line; more.trimEnd() !== end && text.length <= MAX_LINE_LENGTH; text += more) {
        more = (await nextLine(lines)) ?? end;
      }
    }
    if (lines.isGarbled(text)) throw new InputError(notUtf8(lines.name, start));
    for (const value of [parse(text, place)].flat()) shards.push(readShard(value, place));
  }
  if (shards.length > 0) return shards;
  throw new InputError(`${lines.name} holds no summary. It should be the output of stress --shard I/N --json.`);
}

async function nextLine(lines: LineSource): Promise<string | undefined> {
  const line = await lines.next(MAX_LINE_LENGTH);
  if (line === OVERLONG)
    throw new InputError(`${lines.name}, line ${lines.lineNumber}: this is too long for a summary.`);
  return line;
}

function parse(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${place}: this is not whole JSON. It was cut short or edited, so run that shard again.`);
  }
}
