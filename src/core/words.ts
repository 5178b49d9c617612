import { distance } from "fastest-levenshtein";

/** The known name nearest to a mistyped one, if any is near enough to be what was meant. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = typed.slice(0, 80).toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.ceil(wanted.length / 3)) + 1;
  for (const name of known) {
    const candidate = name.toLowerCase();
    const gap = wanted.length > 1 && candidate.startsWith(wanted) ? 1 : distance(wanted, candidate);
    if (gap < least && gap < Math.max(wanted.length, candidate.length)) [best, least] = [name, gap];
  }
  return best;
}

/** `There is no option "lifes". Did you mean "lives"?`, or the known names when none is near. */
export function unknownName(what: string, typed: string, known: Iterable<string>): string {
  const names = [...known];
  const guess = nearest(typed, names);
  const missing = `There is no ${what} ${quote(typed)}.`;
  if (guess !== undefined) return `${missing} Did you mean ${quote(guess)}?`;
  if (names.length === 0) return missing;
  const choices = names.length > 13 ? [...names.slice(0, 12), `${grouped(names.length - 12)} more`] : names;
  return `${missing} Choose from ${listed(choices, "or")}.`;
}

/** A user's text in quotes, cut short and with its control characters escaped. */
export function quote(text: string): string {
  return printable(JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text));
}

/** Text that cannot steer a terminal: of the control characters, only line feeds and tabs are left. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** A word as a shell must be given it. Windows' shells take only double quotes, and read more signs as their own. */
export function shellWord(word: string): string {
  const onWindows = (globalThis as { process?: { platform: string } }).process?.platform === "win32";
  if (onWindows) return /^[\w+=:./\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** "a, b and c" */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "5,000,000". `toLocaleString` would load locale data, which slows start-up. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 key", "2 keys" */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Rows as lines of aligned columns. The columns whose indexes are in `right` align to the right. */
export function aligned(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const pad = (cell: string, i: number): string =>
    right.includes(i) ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** A spreadsheet takes text that starts with = + - or @ for a formula, unless an apostrophe comes first. */
export function csvCell(value: string | number): string {
  // `String` leaves each number's text in V8's old space, where those of a long file pile up.
  if (typeof value === "number") return Number.isFinite(value) ? JSON.stringify(value) : String(value);
  const text = printable(value).replace(/^(?=\s*[=+\-@]|\t)/, "'");
  return /[",;\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLine(cells: readonly (string | number)[]): string {
  return `${cells.map(csvCell).join(",")}\n`;
}

/** A value of the user's, as a message gives it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
