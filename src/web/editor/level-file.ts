import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { fileError, writeFile } from "../../host/files.js";
import { MAX_BYTES, type Syntax, tooLarge } from "../../scenario/document.js";
import { encodingOf } from "../../scenario/line-source.js";
import type { Contents, Saving } from "./protocol.js";

/** The one file that an editor writes. It keeps its encoding, its byte-order mark and its kind of line end. */
export class LevelFile {
  private style = { encoding: "utf-8", mark: "", lineEnd: "\n" };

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
      const encoding = encodingOf(bytes, path);
      const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
      const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
      this.style = { encoding, mark, lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n" };
      return text.slice(mark.length).replace(/\r\n?/g, "\n");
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
    const { encoding, mark, lineEnd } = this.style;
    const bytes = Buffer.from(mark + text.replaceAll("\n", lineEnd), encoding === "utf-8" ? "utf8" : "utf16le");
    writeFile(this.path, encoding === "utf-16be" ? bytes.swap16() : bytes, { overwrite: true, inputs: this.inputs });
    return text;
  }
}
