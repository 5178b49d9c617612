import { CsvError, type Options, parse } from "csv-parse/sync";
import { LineError } from "../../core/errors.js";
import { grouped, listed, quote } from "../../core/words.js";

export const MAX_CELLS = 4_000_000;
const SEPARATORS: Readonly<Record<string, string>> = { ",": "commas", ";": "semicolons", "\t": "tabs" };
const SAMPLED_ROWS = 200;
/** Excel takes a first line of this form for the name of the separator. */
const SEPARATOR_LINE = /^"?sep=([^\n"])"?[,;\t]*(?=\n)/i;
/** What a formula that failed leaves in its cell: `#N/A`, `#REF!`, `#NAME?` and their like, in several languages. */
const ERROR_VALUE = /^(#(N\/[ABD]|NV|[¡¿]?\p{Lu}[\p{Lu}\d/_]{2,}[!?])|Err:\d{3})$/u;

/** The cells of a CSV file, with no spaces around them. Rows may differ in length, and a blank line is none. */
export interface Sheet {
  readonly rows: readonly string[][];
  readonly separator: string;
  /** The line on which a row ends. It is slow, so it is for errors. */
  lineOf(row: number): number;
}

export function readSheet(whole: string): Sheet {
  const plain = whole.normalize().replace(/\r+\n?/g, "\n");
  const text = plain.replace(SEPARATOR_LINE, "");
  const separator = SEPARATOR_LINE.exec(plain)?.[1] ?? separatorOf(text);
  if (countOf(separator, text) + countOf("\n", text) > MAX_CELLS) throw tooManyCells();
  const options = dialect(separator);
  const lineOf = (row: number): number => {
    const [last] = parse(text, { ...options, info: true, from: row + 1, to: row + 1 });
    return (last as unknown as { info: { lines: number } } | undefined)?.info.lines ?? 1;
  };
  try {
    const rows = parse(text, options).map((cells) => cells.map((cell) => cell.trim()));
    return { rows, separator, lineOf };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const rowsRead = Number(error.records);
    throw new LineError(
      rowsRead === 0 ? 1 : lineOf(rowsRead - 1) + 1,
      "This is not valid CSV. A cell with a double quote in it must be in double quotes, and have its own doubled.",
    );
  }
}

export function tooManyCells(): LineError {
  return new LineError(1, `The file has more than ${grouped(MAX_CELLS)} cells, the limit for a data file.`);
}

/** A cell that a game is to be given. It is empty if its row ends before it. */
export function cellAt({ rows, lineOf }: Sheet, row: number, column: number): string {
  const cell = rows[row][column] ?? "";
  if (!ERROR_VALUE.test(cell)) return cell;
  throw new LineError(lineOf(row), `${quote(cell)} is a spreadsheet's error value. Mend its formula, and save again.`);
}

/** The same with one plain space for any white space, so that names which look alike are equal. */
export function textAt(sheet: Sheet, row: number, column: number): string {
  return cellAt(sheet, row, column).replace(/\s+/g, " ");
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell !== "";
}

function dialect(delimiter: string): Options {
  return { delimiter, record_delimiter: "\n", trim: true, skip_empty_lines: true, relax_column_count: true };
}

/** The one that divides the most rows. */
function separatorOf(text: string): string {
  const present = Object.keys(SEPARATORS).filter((separator) => text.includes(separator));
  if (present.length < 2) return present[0] ?? ",";
  const counts = present.map((separator) => rowsDividedBy(separator, text));
  const most = Math.max(...counts);
  const best = present.filter((_, at) => counts[at] === most);
  if (best.length === 1 || most === 0) return best[0];
  const either = listed(
    best.map((separator) => SEPARATORS[separator]),
    "or",
  );
  throw new LineError(1, `Either ${either} may divide these cells. Say which with a first line such as sep=;`);
}

function rowsDividedBy(separator: string, text: string): number {
  try {
    return parse(text, { ...dialect(separator), to: SAMPLED_ROWS }).filter((cells) => cells.length > 1).length;
  } catch {
    // A quote in the middle of a cell shows that this is not the separator.
    return 0;
  }
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
