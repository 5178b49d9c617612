// A table whose columns are found by their headings.
import { LineError } from "../../core/errors.js";
import type { ColumnTypes } from "../../core/options.js";
import { listed, quote, unknownName } from "../../core/words.js";
import { isFilled, type Sheet, textAt } from "./sheet.js";

/** A title and a few remarks may stand above the header. */
const MAX_HEADER_ROW = 20;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** Its mark may be a decimal one, or may group thousands. */
const DOUBTFUL = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Where some headings stand. */
export interface Header {
  readonly row: number;
  readonly columns: readonly number[];
}

/** Letter case does not count. */
export function findHeader({ rows, lineOf }: Sheet, headings: readonly string[]): Header | undefined {
  for (const [row, cells] of rows.slice(0, MAX_HEADER_ROW).entries()) {
    const written = cells.map((cell) => cell.toLowerCase());
    const columns = headings.map((heading) => written.indexOf(heading.toLowerCase()));
    if (columns.includes(-1)) continue;
    const twice = columns.find((column) => written.lastIndexOf(written[column]) > column);
    if (twice !== undefined) throw new LineError(lineOf(row), `Two columns are headed ${quote(cells[twice])}.`);
    return { row, columns };
  }
  return undefined;
}

/** The numbers of the rows below a header, but for those that are empty or repeat it. */
export function rowsBelow({ rows, lineOf }: Sheet, header: Header): number[] {
  const headings = rows[header.row];
  const below: number[] = [];
  for (let row = header.row + 1; row < rows.length; row++) {
    const cells = rows[row];
    if (cells.findLastIndex(isFilled) >= headings.length)
      throw new LineError(lineOf(row), "This row has more cells than the header. Put text with a comma in quotes.");
    if (cells.some(isFilled) && header.columns.some((column) => cells[column] !== headings[column])) below.push(row);
  }
  return below;
}

export function recordsIn(sheet: Sheet, types: ColumnTypes): Record<string, string | number>[] {
  const names = Object.keys(types);
  const header = findHeader(sheet, names);
  if (header === undefined) throw noHeader(sheet, names);
  const below = rowsBelow(sheet, header);
  const columns = names.map((name, at) => {
    const cells = below.map((row) => textAt(sheet, row, header.columns[at]));
    if (types[name] === "text") return cells;
    return numbersIn(cells, sheet.separator, (index, why) => {
      throw new LineError(sheet.lineOf(below[index]), `${name} ${why}`);
    });
  });
  return below.map((_, index) => Object.fromEntries(names.map((name, at) => [name, columns[at][index]])));
}

function noHeader(sheet: Sheet, names: readonly string[]): LineError {
  const partial = names.map((name) => findHeader(sheet, [name])).find((header) => header !== undefined);
  const needed = `The file needs a header that names the columns ${listed(names.map(quote))}.`;
  if (partial === undefined) return new LineError(1, needed);
  const written = sheet.rows[partial.row].filter(isFilled);
  const unwanted = written.filter((cell) => !names.some((name) => name.toLowerCase() === cell.toLowerCase()));
  const missing = names.find((name) => !written.some((cell) => cell.toLowerCase() === name.toLowerCase()));
  return new LineError(sheet.lineOf(partial.row), `${needed} ${unknownName("column", String(missing), unwanted)}`);
}

/** The decimal mark is the one that the column's own numbers show, or else the point in a file divided by commas. */
function numbersIn(cells: readonly string[], separator: string, fail: (index: number, why: string) => never): number[] {
  const markOf = (cell = ""): string | undefined => /[.,]/.exec(cell)?.[0];
  const shown = markOf(cells.find((cell) => markOf(cell) !== undefined && !DOUBTFUL.test(cell)));
  const mark = shown ?? (separator === "," ? "." : undefined);
  return cells.map((cell, index) => {
    const number = Number(cell.replace(",", ".")) + 0;
    if (!NUMBER.test(cell) || !Number.isFinite(number))
      fail(index, `must be a plain number, but found ${quote(cell)}.`);
    if (DOUBTFUL.test(cell) && markOf(cell) !== mark)
      fail(index, `is ${quote(cell)}, which can be read in two ways. Write ${cell.replace(/[.,]/, "")} or ${cell}0.`);
    return number;
  });
}
