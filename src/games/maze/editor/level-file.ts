import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../../core/errors.js";
import { fileError, writeFile } from "../../../host/files.js";
import { MAX_BYTES, type Syntax, tooLarge } from "../../../scenario/document.js";
import { decoderFor, notText } from "../../../scenario/text.js";
import type { Contents, Saving } from "./protocol.js";

const LINE_END = /\r\n?|\n/g;

/** The one file that an editor writes. It keeps its encoding, its byte-order mark and the end of each line. */
export class LevelFile {
  /** As it was last read. */
  private last = { encoding: "utf-8", mark: "", text: "" };

  constructor(
    readonly path: string,
    readonly syntax: Syntax,
    /** Files that are only read, and that this one must not be. */
    private readonly inputs: readonly string[] = [],
  ) {}

  read(): Contents {
    const { path, syntax } = this;
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats === undefined) return null;
      if (stats.size > 2 * MAX_BYTES[syntax] + 2) throw tooLarge(path, syntax);
      const bytes = readFileSync(path);
      const decoder = decoderFor(bytes, { fatal: true, ignoreBOM: true });
      const text = decoder.decode(bytes);
      if (text.includes("\0")) throw new InputError(notText(path));
      const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
      this.last = { encoding: decoder.encoding, mark, text: text.slice(mark.length) };
      return this.last.text.replace(LINE_END, "\n");
    } catch (error) {
      if (!(error instanceof TypeError)) throw fileError("read", path, error);
      throw new InputError(`${path} is not in UTF-8, so saving it would lose letters. Save it as UTF-8 first.`);
    }
  }

  /** Writes the text, unless the file is no longer `base`. Returns what the file then holds. */
  save({ text, base }: Saving): Contents {
    const found = this.read();
    if (found === text || (found !== base && found !== null)) return found;
    if (Buffer.byteLength(text) > MAX_BYTES[this.syntax]) throw tooLarge("This level", this.syntax);
    const { encoding, mark, text: before } = this.last;
    const bytes = Buffer.from(mark + withLineEndsOf(before, text), encoding === "utf-8" ? "utf8" : "utf16le");
    writeFile(this.path, encoding === "utf-16be" ? bytes.swap16() : bytes, { overwrite: true, inputs: this.inputs });
    return text;
  }
}

/** A line that `before` has too ends as it did there. Any other ends like the line whose place it takes. */
function withLineEndsOf(before: string, text: string): string {
  const ends: string[] = before.match(LINE_END) ?? ["\n"];
  if (new Set(ends).size === 1) return text.replaceAll("\n", ends[0]);
  const lines = before.split(LINE_END);
  const known = new Set(lines);
  let next = 0;
  return text.replace(/([^\n]*)\n|[^\n]+$/g, (whole, line?: string) => {
    if (line === undefined) return whole;
    // Of several lines that read the same, it is the nearest.
    let away = 0;
    while (known.has(line) && lines[next + away] !== line) away = away < 0 ? -away : -away - 1;
    next += away + 1;
    return line + ends[Math.min(next, ends.length) - 1];
  });
}
