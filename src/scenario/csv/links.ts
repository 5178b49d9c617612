// A list of links, with a header or without one.
import { LineError } from "../../core/errors.js";
import { namesInLinks } from "../../core/network.js";
import { quote } from "../../core/words.js";
import { findHeader, rowsBelow } from "./records.js";
import { isFilled, type Sheet, textAt } from "./sheet.js";

type OnNote = (line: number, remark: string) => void;

const USUAL_HEADINGS = [
  ["from", "to"],
  ["source", "target"],
];
const ADD_HEADER = 'Head the two columns of names "from" and "to".';

/** Where the links stand. */
interface Extent {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

export function linksIn(sheet: Sheet, onNote: OnNote): string[][] {
  const { rows, columns } = headedExtent(sheet) ?? bareExtent(sheet, onNote);
  if (rows.length === 0) throw new LineError(1, "The file has a header, and no links.");
  const links = rows.map((row) => {
    const link = columns.map((column) => textAt(sheet, row, column));
    if (link.every(isFilled)) return link;
    throw notALink(sheet, row);
  });
  const odd = oddName(namesInLinks(links));
  if (odd !== undefined) {
    const row = rows[links.findIndex((link) => link.includes(odd.name))];
    onNote(sheet.lineOf(row), `${quote(odd.name)} is read as a node of its own, ${odd.remark}.`);
  }
  return links;
}

/** The first name that looks like a slip. Any text can be a name, so it is not refused. */
function oddName(names: readonly string[]): { name: string; remark: string } | undefined {
  const words = names.filter((name) => !/^\d+$/.test(name));
  if (words.length > 0 && words.length <= names.length / 10)
    return { name: words[0], remark: "though nearly all the others are whole numbers" };
  const spellings = new Map<string | number, string>();
  for (const name of names) {
    const meaning = Number.isSafeInteger(Number(name)) ? Number(name) : name.toLowerCase();
    const earlier = spellings.get(meaning);
    if (earlier !== undefined) return { name, remark: `apart from ${quote(earlier)}` };
    spellings.set(meaning, name);
  }
  return undefined;
}

function headedExtent(sheet: Sheet): Extent | undefined {
  for (const headings of USUAL_HEADINGS) {
    const header = findHeader(sheet, headings);
    if (header === undefined) continue;
    // What stands above it is passed over as a title. Links that stood there would be lost.
    const isLink = (cells: string[]): boolean => cells.filter(isFilled).length > 1;
    const stray = sheet.rows.slice(0, header.row).findIndex(isLink);
    if (stray < 0) return { rows: rowsBelow(sheet, header), columns: header.columns };
    throw new LineError(sheet.lineOf(stray), "This row stands above the header. Move it below, or remove it.");
  }
  return undefined;
}

/** With no usual header, there must be just two columns. */
function bareExtent(sheet: Sheet, onNote: OnNote): Extent {
  const rows = [...sheet.rows.keys()].filter((row) => sheet.rows[row].some(isFilled));
  const first = sheet.rows[rows[0]];
  const columns = [...first.keys()].filter((column) => isFilled(first[column]));
  if (columns.length < 2) throw notALink(sheet, rows[0]);
  const wide = rows.find((row) => sheet.rows[row].filter(isFilled).length > 2);
  if (wide !== undefined) throw new LineError(sheet.lineOf(wide), `This row has more than two cells. ${ADD_HEADER}`);
  return { rows: startsWithHeader(sheet, rows, onNote) ? rows.slice(1) : rows, columns };
}

/** Words above nothing but numbers are a header. Numbers above numbers are a link, and so are names that others have too. */
function startsWithHeader(sheet: Sheet, filled: readonly number[], onNote: OnNote): boolean {
  const { rows, lineOf } = sheet;
  const namesIn = (row: number): string[] => rows[row].map((_, at) => textAt(sheet, row, at)).filter(isFilled);
  const first = namesIn(filled[0]);
  const others = new Set(filled.slice(1).flatMap(namesIn));
  const isNumber = (cell: string): boolean => /^-?[\d.]+$/.test(cell);
  const isNumbered = 2 * [...others].filter(isNumber).length >= others.size;
  if (first.every((cell) => (isNumbered && isNumber(cell)) || others.has(cell))) return false;
  if (others.size > 0 && !first.some(isNumber) && [...others].every(isNumber)) return true;
  const names = first.map(quote).join(" and ");
  if (others.size > 0 && !first.some((cell) => others.has(cell)))
    throw new LineError(lineOf(filled[0]), `${names} may be a header or a link. ${ADD_HEADER}`);
  onNote(lineOf(filled[0]), `${names} are read as a link. If they are a header, change them to "from" and "to".`);
  return false;
}

function notALink({ lineOf }: Sheet, row: number): LineError {
  return new LineError(
    lineOf(row),
    "A link needs two names, with a comma, a semicolon or a tab between them. For a node with no links, give its name twice.",
  );
}
