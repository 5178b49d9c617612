import { csvCell, csvLine } from "../../../core/words.js";
import type { Naming } from "../summary/legend.js";
import type { RowFormat } from "../trial.js";

const OWN_COLUMNS = ["run", "seed", "outcome", "ticks", "digest"];

/** What follows a row's own five cells: the scenario if there are several, each swept value, and the metrics. */
interface Columns extends Partial<Pick<Naming, "scenario" | "options">> {
  /** With `--ablate`. It is "" for the scenario as it is. */
  readonly ablated?: string;
  readonly metrics?: readonly string[];
}

export function rowFormat(kind: RowFormat["kind"], { scenario, options, ablated, metrics = [] }: Columns): RowFormat {
  if (kind === "jsonl") {
    const fields = JSON.stringify({ scenario, options, ablated: ablated || undefined }).slice(1, -1);
    return { kind, header: "", labels: fields && `,${fields}`, metrics };
  }
  const cells = [
    ...(scenario === undefined ? [] : [["scenario", scenario] as const]),
    ...Object.entries(options ?? {}),
    ...(ablated === undefined ? [] : [["ablated", ablated] as const]),
  ];
  const names = [...OWN_COLUMNS, ...cells.map(([name]) => name)];
  const measured = metrics.map((name) => (names.includes(name) ? `metrics.${name}` : name));
  const labels = cells.map(([, value]) => `,${csvCell(value)}`).join("");
  return { kind, header: csvLine([...names, ...measured]), labels, metrics };
}

/** Room for a row's numbers, digest and punctuation. */
const FIXED_BYTES = 160;
const ZERO = 48;
const BILLION = 1e9;

/**
 * Gathers one batch's rows as bytes. Joining strings took as long as the runs themselves, and V8 keeps the strings of
 * numbers in its old space, which made memory grow.
 */
export class RowBuffer {
  private bytes = Buffer.alloc(1 << 16);
  private length = 0;
  private readonly beforeRun: Buffer;
  private readonly beforeSeed: Buffer;
  private readonly beforeDigest: Buffer;
  private readonly ending: Buffer;
  /** By outcome: all that stands between the seed and the ticks. */
  private readonly middles = new Map<string, Buffer>();

  constructor(private readonly format: RowFormat) {
    const { kind, labels, metrics } = format;
    const close = metrics.length > 0 ? "" : kind === "csv" ? "\n" : "}\n";
    const joints =
      kind === "csv" ? ["", ",", ",", labels + close] : ['{"run":', ',"seed":', ',"digest":"', `"${labels}${close}`];
    [this.beforeRun, this.beforeSeed, this.beforeDigest, this.ending] = joints.map((text) => Buffer.from(text));
  }

  add(run: number, seed: number, outcome: string, ticks: number, digest: string): void {
    const middle = this.middles.get(outcome) ?? this.spell(outcome);
    this.makeRoom(FIXED_BYTES + middle.length + this.ending.length);
    this.put(this.beforeRun);
    this.putNumber(run);
    this.put(this.beforeSeed);
    this.putNumber(seed);
    this.put(middle);
    this.putNumber(ticks);
    this.put(this.beforeDigest);
    for (let i = 0; i < digest.length; i++) this.bytes[this.length++] = digest.charCodeAt(i);
    this.put(this.ending);
  }

  /** Ends the row with the value of each of the format's metrics, if it has any. */
  addMetrics(values: readonly number[]): void {
    const { kind, metrics } = this.format;
    const text =
      kind === "csv"
        ? `,${values.map((value) => (Number.isFinite(value) ? value : ""))}\n`
        : `,"metrics":${JSON.stringify(Object.fromEntries(metrics.map((name, at) => [name, values[at]])))}}\n`;
    this.makeRoom(3 * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  /** The rows so far, which are then forgotten. */
  take(): string {
    const rows = this.bytes.toString("utf8", 0, this.length);
    this.length = 0;
    return rows;
  }

  private makeRoom(bytes: number): void {
    if (this.length + bytes > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + bytes));
  }

  private put(text: Buffer): void {
    for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text[i];
  }

  /** In two parts, so that the digits come from 32-bit arithmetic. */
  private putNumber(whole: number): void {
    const low = whole % BILLION;
    const first = whole < BILLION ? low : (whole - low) / BILLION;
    let digits = 1;
    for (let limit = 10; first >= limit; limit *= 10) digits++;
    this.putDigits(first, digits);
    if (whole >= BILLION) this.putDigits(low, 9);
  }

  private putDigits(value: number, digits: number): void {
    for (let at = digits - 1, rest = value | 0; at >= 0; at--, rest = (rest / 10) | 0) {
      this.bytes[this.length + at] = ZERO + (rest % 10);
    }
    this.length += digits;
  }

  private spell(outcome: string): Buffer {
    const text =
      this.format.kind === "csv" ? `,${csvCell(outcome)},` : `,"outcome":${JSON.stringify(outcome)},"ticks":`;
    const middle = Buffer.from(text);
    this.middles.set(outcome, middle);
    return middle;
  }
}
