import wrapAnsi from "wrap-ansi";
import { printable } from "../../core/words.js";
import type { Report } from "../../engine/live/stage.js";
import { clamped, type Line, type Size, span, type Tone } from "./line.js";

interface Entry {
  readonly tick: number;
  readonly paragraphs: readonly { readonly text: string; readonly tone?: Tone }[];
  /** It answers a command that spent no tick, as `help` does. */
  readonly isAnswer: boolean;
  wrapped?: { readonly width: number; readonly lines: readonly Line[] };
}

const MOST_ENTRIES = 500;
const LONGEST_ENTRY = 20_000;

/** The latest events, and how far back the reader has scrolled. */
export class Log {
  private readonly entries: Entry[] = [];
  private tick = -1;
  private linesBack = 0;
  /** The newest entry is yet to be shown, from its first line if it is a long answer. */
  private fresh = false;

  report({ tick, command, ok, text }: Pick<Report, "tick" | "command" | "ok" | "text">): void {
    // After going back, what is told again replaces what was told before.
    const from = command === null ? tick : tick + 1;
    if (tick <= this.tick) while ((this.entries.at(-1)?.tick ?? -1) >= from) this.entries.pop();
    const isAnswer = command !== null && tick === this.tick;
    this.tick = tick;
    const echo = command === null ? [] : [{ text: `> ${command}`, tone: "player" as const }];
    this.add({ tick, isAnswer, paragraphs: [...echo, ...paragraphsOf(text, ok ? undefined : "notice")] });
  }

  /** Words that come from outside the run. */
  note(text: string, tick: number): void {
    this.add({ tick, isAnswer: false, paragraphs: paragraphsOf(text, "notice") });
  }

  private add(entry: Entry): void {
    if (entry.paragraphs.length === 0) return;
    if (this.entries.push(entry) > MOST_ENTRIES) this.entries.shift();
    this.fresh = true;
    // A reader who has scrolled back keeps their place.
    const width = this.entries.at(-2)?.wrapped?.width;
    if (this.linesBack > 0 && width !== undefined) this.linesBack += wrap(entry, width).length;
  }

  /** Positive is towards older lines. */
  scroll(lines: number): void {
    this.linesBack = Math.max(0, this.linesBack + lines);
  }

  /** Whether the newest entry is an answer that a pane of this size cannot show whole. */
  overflows({ width, height }: Size): boolean {
    const last = this.entries.at(-1);
    return last?.isAnswer === true && wrap(last, width).length > height;
  }

  /** What had been told by `tick`, and how many lines lie below those returned. */
  page({ width, height }: Size, tick: number): { lines: Line[]; below: number } {
    const told = this.entries.filter((entry) => entry.tick <= tick);
    const last = told.at(-1);
    if (this.fresh && last?.isAnswer) this.linesBack = Math.max(0, wrap(last, width).length - height);
    this.fresh = false;
    const lines: Line[] = [];
    for (const entry of told.reverse()) {
      if (lines.length >= height + this.linesBack) break;
      lines.unshift(...wrap(entry, width));
    }
    this.linesBack = clamped(this.linesBack, 0, lines.length - height);
    const end = lines.length - this.linesBack;
    return { lines: lines.slice(Math.max(0, end - height), end), below: this.linesBack };
  }
}

function paragraphsOf(text: string, tone: Tone | undefined): Entry["paragraphs"] {
  const kept = text.slice(0, LONGEST_ENTRY).trimEnd();
  return kept === "" ? [] : kept.split("\n").map((line) => ({ text: line, tone }));
}

/** An entry's lines, with its tick in the margin of the first. */
function wrap(entry: Entry, width: number): readonly Line[] {
  if (entry.wrapped?.width === width) return entry.wrapped.lines;
  const margin = `${String(entry.tick).padStart(3)} `;
  const lines = entry.paragraphs
    .flatMap(({ text, tone }) => {
      const safe = printable(text).replaceAll("\t", " ");
      const indent = " ".repeat(Math.min(safe.length - safe.trimStart().length, width >> 1));
      const rows = wrapAnsi(safe.trimStart(), Math.max(2, width - margin.length - indent.length), { hard: true });
      return rows.split("\n").map((row) => span(indent + row, tone));
    })
    .map((row, i) => [span(i === 0 ? margin : " ".repeat(margin.length), "faint"), row]);
  entry.wrapped = { width, lines };
  return lines;
}
