import { printable } from "../../core/words.js";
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

/** Gathers one batch's rows outside the heap, where they would be copied by every collection until the batch ends. */
export class RowBuffer {
  private bytes = Buffer.allocUnsafe(1 << 16);
  private length = 0;
  private readonly spelled = new Map<string, string>();

  constructor(private readonly format: RowFormat) {}

  add(run: number, seed: number, outcome: string, ticks: number, digest: string): void {
    const { kind, ending } = this.format;
    const cell = this.spell(outcome);
    const row =
      kind === "csv"
        ? `${run},${seed},${cell},${ticks},${digest}${ending}`
        : `{"run":${run},"seed":${seed},"outcome":${cell},"ticks":${ticks},"digest":"${digest}"${ending}`;
    const room = this.length + row.length * 3;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], room * 2);
    this.length += this.bytes.write(row, this.length);
  }

  /** The rows so far, which are then forgotten. */
  take(): string {
    const rows = this.bytes.toString("utf8", 0, this.length);
    this.length = 0;
    return rows;
  }

  private spell(outcome: string): string {
    let cell = this.spelled.get(outcome);
    if (cell === undefined) {
      cell = this.format.kind === "csv" ? csvCell(outcome) : JSON.stringify(outcome);
      this.spelled.set(outcome, cell);
    }
    return cell;
  }
}

/** A spreadsheet takes text that starts with = + - or @ for a formula, unless an apostrophe comes first. */
function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = printable(value).replace(/^(?=\s*[=+\-@]|\t)/, "'");
  return /[",;\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
