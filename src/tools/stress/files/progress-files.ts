import { InputError } from "../../../core/errors.js";
import { OutputFile } from "../../../host/files.js";
import { hashOf, identityMismatch } from "../identity.js";
import type { ExperimentOptions } from "../options.js";
import type { TimedTotals } from "../summary/summarise.js";
import type { Checkpoint, CheckpointedTest } from "./checkpoint.js";
import { withStoredTotals } from "./stored-totals.js";

const SAVE_EVERY_MS = 500;
/** Saving takes at most one part in this many of the time. */
const SAVE_SHARE = 50;
const TAIL_BYTES = 1024;

/** The files of `--out` and `--checkpoint`. Writes are synchronous, so a slow disk slows the test and nothing piles up. */
export class ProgressFiles {
  rows: OutputFile | undefined;
  /** With a checkpoint: the totals of each scenario and combination that has been started. */
  readonly parts: TimedTotals[] = [];
  private readonly checkpoint: OutputFile | undefined;
  private test!: CheckpointedTest;
  private saveAtMs = 0;

  constructor(
    private readonly options: Pick<ExperimentOptions, "out" | "checkpoint" | "overwrite">,
    private readonly inputs: readonly string[],
  ) {
    if (options.checkpoint !== undefined)
      this.checkpoint = new OutputFile(options.checkpoint, { overwrite: true, inputs });
  }

  get isDue(): boolean {
    return this.checkpoint !== undefined && performance.now() >= this.saveAtMs;
  }

  /** What an earlier attempt left in the checkpoint. */
  async read(): Promise<Checkpoint | undefined> {
    return this.checkpoint && (await import("./checkpoint.js")).readCheckpoint(this.checkpoint.path);
  }

  /** Refuses files that are not this test's, before either is touched. Rows past the checkpoint's will come again. */
  begin(test: CheckpointedTest, saved: Checkpoint | undefined, header: string): void {
    const { out, overwrite } = this.options;
    const made = saved && mismatch(saved, test);
    if (made) {
      const remedy = "Give the same command to go on, or delete it to start afresh.";
      throw new InputError(`The checkpoint ${this.options.checkpoint} was made with ${made}. ${remedy}`);
    }
    if (out !== undefined) {
      this.rows = new OutputFile(out, {
        overwrite: overwrite || saved !== undefined,
        appends: true,
        inputs: this.inputs,
      });
      if (this.checkpoint && !this.rows.isOrdinary)
        throw new InputError(`--checkpoint cannot go on in ${out}, which is no ordinary file.`);
      if (saved !== undefined) checkRows(this.rows, saved, header, overwrite);
      this.rows.truncate(saved?.rows?.bytes ?? 0);
    }
    this.test = test;
    this.parts.push(...(saved?.parts ?? []));
    // The checkpoint comes first, so that no kill can leave rows that the same command would refuse to go on with.
    this.write();
    if (!saved?.rows?.bytes) this.rows?.append(header);
  }

  /** Takes note of a part's totals, and writes the checkpoint if it is time to. */
  save(part: number, totals: TimedTotals, now: boolean = this.isDue): void {
    if (this.checkpoint === undefined) return;
    const startedMs = performance.now();
    this.parts[part] = totals;
    if (!now) return;
    this.write();
    this.saveAtMs = startedMs + Math.max(SAVE_EVERY_MS, (performance.now() - startedMs) * SAVE_SHARE);
  }

  close(): void {
    this.rows?.close();
    this.checkpoint?.close();
  }

  private write(): void {
    const { checkpoint, rows, test } = this;
    if (checkpoint === undefined) return;
    const parts = this.parts.map(withStoredTotals);
    rows?.flush();
    const mark = rows && { bytes: rows.size, tail: tailOf(rows, rows.size) };
    checkpoint.replace(`${JSON.stringify({ format: "warren-checkpoint", version: 1, ...test, parts, rows: mark })}\n`);
  }
}

/** How the checkpoint's test differs, in words that follow "it was made with". */
function mismatch(
  saved: CheckpointedTest,
  { identity, range, out, metrics = [], series, states }: CheckpointedTest,
): string | undefined {
  const other = identityMismatch(saved.identity, identity);
  if (other !== undefined) return other;
  if (saved.range.from !== range.from || saved.range.to !== range.to) return "another --shard";
  if (saved.out !== out) return saved.out === undefined ? "no --out" : `--out to a .${saved.out} file`;
  if (String(saved.metrics ?? []) !== String(metrics))
    return saved.metrics?.length ? `--metrics ${saved.metrics}` : "no --metrics";
  if (Boolean(saved.states) !== Boolean(states)) return `${states ? "no " : ""}--states`;
  return Boolean(saved.series) === series ? undefined : `${series ? "no " : ""}--series`;
}

function checkRows(file: OutputFile, { rows }: Checkpoint, header: string, overwrite = false): void {
  // Before a checkpoint has noted any rows, a file is its own if it begins as ours do.
  const opening = header || '{"run":';
  const isOwn = rows?.bytes
    ? tailOf(file, rows.bytes) === rows.tail
    : overwrite || opening.startsWith(file.read(0, Buffer.byteLength(opening)).toString());
  if (isOwn) return;
  throw new InputError(
    `${file.path} does not hold the rows that the checkpoint has written. ` +
      "Put the right file back, or delete the checkpoint to start afresh.",
  );
}

function tailOf(file: OutputFile, end: number): string {
  return hashOf(file.read(Math.max(0, end - TAIL_BYTES), end).toString("latin1"));
}
