// What a game gets from a CSV file, by the `rows` of its option.
import { LineError } from "../../core/errors.js";
import type { FileOption, Rows } from "../../core/options.js";
import { linksIn } from "./links.js";
import { recordsIn } from "./records.js";
import { isFilled, MAX_CELLS, readSheet, type Sheet, tooManyCells } from "./sheet.js";

/** Throws a `LineError` at the first fault. */
export function rowsOf(text: string, { rows }: FileOption, onNote: (line: number, remark: string) => void): Rows {
  const sheet = readSheet(text);
  if (!sheet.rows.some((cells) => cells.some(isFilled))) throw new LineError(1, "The file is empty.");
  if (rows === undefined) return cellsIn(sheet);
  return rows === "links" ? linksIn(sheet, onNote) : recordsIn(sheet, rows);
}

/** A rectangle, from the first cell to the last row and the last column that hold anything. */
function cellsIn({ rows }: Sheet): string[][] {
  const height = rows.findLastIndex((cells) => cells.some(isFilled)) + 1;
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.findLastIndex(isFilled) + 1), 0);
  if (width * height > MAX_CELLS) throw tooManyCells();
  return rows.slice(0, height).map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ""));
}
