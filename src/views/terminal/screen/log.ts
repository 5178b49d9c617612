import wrapAnsi from "wrap-ansi";
import { type RepeatedDecision, reasoningOf } from "../../../match/decisions.js";
import type { StoryReport } from "../../../match/protocol.js";
import { clamped, flowed, type Line, oneLine, type Size, span, type Tone, widthOf } from "./line.js";

interface Entry {
  readonly tick: number;
  readonly paragraphs: readonly { readonly text: string; readonly tone?: Tone }[];
  /** It answers a command that spent no tick, as `help` does. */
  readonly isAnswer: boolean;
  /** What stands for it once there is later news. */
  readonly brief?: Entry;
  wrapped?: { readonly pane: Size; readonly lines: readonly Line[] };
}

/** The one creature that a log is to tell of. */
export interface Subject {
  readonly name: string;
  readonly history: readonly RepeatedDecision[];
}

const MOST_ENTRIES = 500;
const LONGEST_ENTRY = 20_000;
/** A row of a drawing or a table of numbers: indented, and without a word in it. */
const DRAWN = /^ {2}(?!.*\p{L}{3})/u;

/** The latest events, and how far back the reader has scrolled. */
export class Log {
  private readonly entries: Entry[] = [];
  private tick = -1;
  private linesBack = 0;
  /** The newest entry is yet to be shown, from its first line if it is a long answer. */
  private fresh = false;
  private dismissed?: Entry;

  report({ tick, command, label, ok, text }: Pick<StoryReport, "tick" | "command" | "label" | "ok" | "text">): void {
    // After going back, what is told again replaces what was told before.
    const from = command === null ? tick : tick + 1;
    if (tick <= this.tick) while ((this.entries.at(-1)?.tick ?? -1) >= from) this.entries.pop();
    const isAnswer = command !== null && tick === this.tick;
    this.tick = tick;
    // A key gives a command by number, and the map shows names.
    const shown = /\d/.test(command ?? "") ? (label ?? command) : command;
    const echo = shown === null ? [] : [{ text: `> ${shown}`, tone: "player" as const }];
    const told = paragraphsOf(text, ok ? undefined : "notice").filter((each) => isAnswer || each.text !== "");
    // Past waits leave out the unchanged surroundings, so that the ticks between footsteps can be counted.
    const [news, surroundings] = text.split("\n\n");
    const brief =
      command === "wait" && !isAnswer && surroundings !== undefined
        ? { tick, isAnswer, paragraphs: [{ text: oneLine(`> wait   ${news}`) }] }
        : undefined;
    this.add({ tick, isAnswer, paragraphs: [...echo, ...told], brief });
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
    const before = this.entries.at(-2);
    const pane = before?.wrapped?.pane;
    if (this.linesBack === 0 || before === undefined || pane === undefined) return;
    const shrinkage = wrap(before, pane).length - wrap(before.brief ?? before, pane).length;
    this.linesBack = Math.max(0, this.linesBack + wrap(entry, pane).length - shrinkage);
  }

  /** Positive is towards older lines. */
  scroll(lines: number): void {
    this.linesBack = Math.max(0, this.linesBack + lines);
  }

  /** Whether the newest entry is an answer, not yet dismissed, that a pane of this size cannot show whole. */
  overflows(pane: Size): boolean {
    const last = this.entries.at(-1);
    if (last?.isAnswer !== true || last === this.dismissed) return false;
    const lines = wrap(last, pane);
    return lines.length > pane.height || lines.some((line) => widthOf(line) > pane.width);
  }

  /** The reader has finished with the newest entry. */
  dismiss(): void {
    this.dismissed = this.entries.at(-1);
    this.linesBack = 0;
  }

  /** What had been told by `tick`, and how many lines lie below those returned. */
  page(pane: Size, tick: number, subject?: Subject): { lines: Line[]; below: number } {
    const { height } = pane;
    const all = this.entries.filter((entry) => entry.tick <= tick);
    const told = subject === undefined ? all : about(subject, all);
    const last = told.at(-1);
    if (this.fresh && last?.isAnswer) this.linesBack = Math.max(0, wrap(last, pane).length - height);
    this.fresh = false;
    const lines: Line[] = [];
    for (const entry of told.reverse()) {
      if (lines.length >= height + this.linesBack) break;
      lines.unshift(...wrap(entry === last ? entry : (entry.brief ?? entry), pane));
    }
    this.linesBack = clamped(this.linesBack, 0, lines.length - height);
    const end = lines.length - this.linesBack;
    return { lines: lines.slice(Math.max(0, end - height), end), below: this.linesBack };
  }
}

/** The creature's decisions, and the sentences that name it. Answers and notices stay, since they were asked for. */
function about({ name, history }: Subject, entries: readonly Entry[]): Entry[] {
  const mention = new RegExp(`(?<![\\p{L}\\d])${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\d])`, "iu");
  const mentions = entries.flatMap((entry): Entry[] => {
    if (entry.isAnswer) return [entry];
    const paragraphs = entry.paragraphs.filter(({ text, tone }) => tone === "notice" || mention.test(text));
    return paragraphs.length === 0 ? [] : [{ tick: entry.tick, isAnswer: false, paragraphs }];
  });
  const decisions = history.map(({ tick, since, ...decision }): Entry => {
    const text = oneLine(`${reasoningOf(decision)}${since === tick ? "" : ` (since tick ${since})`}`);
    return { tick, isAnswer: false, paragraphs: [{ text, tone: "faint" }] };
  });
  return [...decisions, ...mentions].sort((one, other) => one.tick - other.tick);
}

function paragraphsOf(text: string, tone: Tone | undefined): Entry["paragraphs"] {
  const kept = text.slice(0, LONGEST_ENTRY).trimEnd();
  return kept === "" ? [] : kept.split("\n").map((line) => ({ text: oneLine(line), tone }));
}

/** An entry's lines, with its tick in the margin of the first. News too tall for the pane is set side by side. */
function wrap(entry: Entry, pane: Size): readonly Line[] {
  if (entry.wrapped?.pane.width === pane.width && entry.wrapped.pane.height === pane.height) return entry.wrapped.lines;
  const margin = `${String(entry.tick).padStart(3)} `;
  // An answer may have been set for the full width of a terminal.
  const inset = entry.isAnswer ? "" : " ".repeat(margin.length);
  const width = Math.max(2, pane.width - inset.length);
  const rows = entry.paragraphs.flatMap(({ text, tone }) => {
    if (DRAWN.test(text)) return [[span(text, tone)]];
    const indent = " ".repeat(Math.min(text.length - text.trimStart().length, width >> 1));
    const pieces = wrapAnsi(text.trimStart(), width - indent.length, { hard: true }).split("\n");
    return pieces.map((piece) => [span(indent + piece, tone)]);
  });
  const fitting = rows.length > pane.height && !entry.isAnswer ? flowed(rows, width) : rows;
  const lines = fitting.map((row, i) => [span(i === 0 ? margin : inset, "faint"), ...row]);
  entry.wrapped = { pane, lines };
  return lines;
}
