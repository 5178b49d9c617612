// What a game gets from a CSV file, by the `rows` of its option.
import { LineError } from "../../core/errors.js";
import type { FileOption, Rows } from "../../core/options.js";
import { linksIn } from "./links.js";
import { recordsIn } from "./records.js";
import { cellAt, isFilled, MAX_CELLS, readSheet, type Sheet, tooManyCells } from "./sheet.js";

/** Throws a `LineError` at the first fault. */
export function rowsOf(text: string, { rows }: FileOption, onNote: (line: number, remark: string) => void): Rows {
  const isPlain = rows === undefined;
  const sheet = readSheet(text);
  if (!sheet.rows.some((cells) => isPlain || cells.some(isFilled))) throw new LineError(1, "The file is empty.");
  if (isPlain) return cellsIn(sheet);
  return rows === "links" ? linksIn(sheet, onNote) : recordsIn(sheet, rows);
}

/** A rectangle of all the cells that are written. Empty ones may be open floor, and nothing tells them from padding. */
function cellsIn(sheet: Sheet): string[][] {
  const { rows } = sheet;
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  if (width * rows.length > MAX_CELLS) throw tooManyCells();
  return rows.map((_, row) => Array.from({ length: width }, (_, column) => cellAt(sheet, row, column)));
}
