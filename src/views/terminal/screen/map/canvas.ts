import { cellsOf, graphemesOf, type Line, type Size, type Span } from "../line.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Rect extends Point, Size {}

/** A map in character cells, which may be larger than the screen. */
export interface Drawing {
  readonly bounds: Rect;
  /** Where each place is, by id. */
  readonly rects: ReadonlyMap<number, Rect>;
  /** The cells of each link, where links are drawn as corridors. */
  readonly corridors?: ReadonlyMap<number, readonly Point[]>;
  /** How many links there was no room for. */
  readonly linksLeftOut?: number;
  paint(canvas: Canvas): void;
}

export interface MapPicture extends Size {
  readonly lines: readonly Line[];
  /** What is not in sight, if anything: "more ←↓". */
  readonly caption: string;
}

export function enclosing(rects: readonly Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  const right = Math.max(...rects.map((rect) => rect.x + rect.width));
  const bottom = Math.max(...rects.map((rect) => rect.y + rect.height));
  return { x, y, width: right - x, height: bottom - y };
}

export function cellAt({ x, y }: Point): Rect {
  return { x, y, width: 1, height: 1 };
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
}

export function keyOf({ x, y }: Point): string {
  return `${x},${y}`;
}

const BLANK: Span = { text: " " };
/** The cell under the right half of a wide character. */
const COVERED: Span = { text: "" };

/** A window on a drawing. What is put outside it is dropped. */
export class Canvas {
  /** A span for each cell. */
  readonly lines: Span[][];

  constructor(private readonly window: Rect) {
    this.lines = Array.from({ length: window.height }, () => new Array<Span>(window.width).fill(BLANK));
  }

  put(at: Point, line: Line): void {
    const row = this.lines[at.y - this.window.y];
    if (row === undefined) return;
    let x = at.x - this.window.x;
    for (const { text, tone } of line)
      for (const grapheme of graphemesOf(text)) {
        const cells = cellsOf(grapheme);
        if (cells > 0 && x >= 0 && x + cells <= row.length) {
          // Half a wide character would shift the rest of the row.
          if (row[x] === COVERED) row[x - 1] = BLANK;
          if (row[x + cells] === COVERED) row[x + cells] = BLANK;
          row.fill(COVERED, x, x + cells)[x] = { text: grapheme, tone };
        }
        x += cells;
      }
  }
}
