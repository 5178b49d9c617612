import stringWidth from "string-width";
import { printable } from "../../../core/words.js";

/** What a piece of text is. Only `paint.ts` knows which colour that gives it. */
export type NamedTone =
  "faint" | "strong" | "notice" | "door" | "lock" | "exit" | "player" | "friend" | "foe" | "item" | "hazard" | "goal";

export type Colour = `#${string}`;
export type Tone = NamedTone | Colour;

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
  readonly ground?: Colour;
}

export type Line = readonly Span[];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** No screen is this wide, so what lies beyond need not be measured. */
const LONGEST_TEXT = 2000;
const segmenter = new Intl.Segmenter();

/** Text that stays on its line and cannot steer the terminal. */
export function oneLine(text: string): string {
  return printable(text.slice(0, LONGEST_TEXT)).replace(/[\n\t\u2028\u2029]/g, " ");
}

export function span(text: string, tone?: Tone): Span {
  return { text: oneLine(text), tone };
}

/** Latin text, lines, bars and braille: one cell for each code unit. Measuring by graphemes is far slower. */
const NARROW = /^[ -~·…\u2500-\u259f\u2800-\u28ff]*$/;

export function cellsOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function graphemesOf(text: string): string[] {
  return NARROW.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function widthOf(line: Line): number {
  return line.reduce((sum, { text }) => sum + cellsOf(text), 0);
}

/** A line cut to a width, with an ellipsis where something is missing. */
export function clipped(line: Line, width: number): Line {
  if (widthOf(line) <= width) return line;
  const kept: Span[] = [];
  let room = width - 1;
  for (const piece of line) {
    let start = "";
    for (const grapheme of graphemesOf(piece.text)) {
      room -= cellsOf(grapheme);
      if (room < 0) return width < 1 ? [] : [...kept, { ...piece, text: `${start}…` }];
      start += grapheme;
    }
    kept.push(piece);
  }
  return kept;
}

/** A line of exactly this width. */
export function fitted(line: Line, width: number): Line {
  const cut = clipped(line, width);
  return [...cut, span(" ".repeat(Math.max(0, width - widthOf(cut))))];
}

/** Exactly this many lines. */
export function padded(lines: readonly Line[], height: number): Line[] {
  return Array.from({ length: height }, (_, row) => lines[row] ?? []);
}

export function joined(lines: readonly Line[], between: Span): Line {
  return lines.flatMap((line, i) => (i === 0 ? line : [between, ...line]));
}

/** Items side by side, on as many lines as they need. */
export function flowed(items: readonly Line[], width: number): Line[] {
  const gap = span("   ");
  const lines: Line[] = [];
  for (const item of items) {
    const longer = lines.length === 0 ? undefined : [...lines[lines.length - 1], gap, ...item];
    if (longer !== undefined && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines;
}

/** "─ Title ─────" */
export function rule(title: string, width: number): Line {
  const start = [span("─", "faint"), span(title === "" ? "" : ` ${title} `)];
  return [...start, span("─".repeat(Math.max(0, width - widthOf(start))), "faint")];
}

export function clamped(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
