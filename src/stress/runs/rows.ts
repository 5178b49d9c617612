import { csvCell } from "../../core/words.js";
import type { Naming } from "../summary/legend.js";
import type { RowFormat } from "../trial.js";

type Kind = RowFormat["kind"];

/** The cells that tell trials apart in one file: the scenario if there are several, and each swept value. */
type Distinction = Partial<Pick<Naming, "scenario" | "options">>;

export function rowHeader(kind: Kind, { scenario, options = {} }: Distinction): string {
  const own = [...(scenario === undefined ? [] : ["scenario"]), ...Object.keys(options)];
  return kind === "csv" ? `${["run", "seed", "outcome", "ticks", "digest", ...own].map(csvCell).join(",")}\n` : "";
}

export function rowFormat(kind: Kind, { scenario, options }: Distinction): RowFormat {
  if (kind === "jsonl") {
    const rest = JSON.stringify({ scenario, options }).slice(1);
    return { kind, ending: `${rest === "}" ? "" : ","}${rest}\n` };
  }
  const own = [...(scenario === undefined ? [] : [scenario]), ...Object.values(options ?? {})];
  return { kind, ending: `${own.map((cell) => `,${csvCell(cell)}`).join("")}\n` };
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
    const joints =
      format.kind === "csv"
        ? ["", ",", ",", format.ending]
        : ['{"run":', ',"seed":', ',"digest":"', `"${format.ending}`];
    [this.beforeRun, this.beforeSeed, this.beforeDigest, this.ending] = joints.map((text) => Buffer.from(text));
  }

  add(run: number, seed: number, outcome: string, ticks: number, digest: string): void {
    const middle = this.middles.get(outcome) ?? this.spell(outcome);
    const room = this.length + FIXED_BYTES + middle.length + this.ending.length;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], room * 2);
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

  /** The rows so far, which are then forgotten. */
  take(): string {
    const rows = this.bytes.toString("utf8", 0, this.length);
    this.length = 0;
    return rows;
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
