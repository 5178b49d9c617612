import { createReadStream, openSync } from "node:fs";
import type { Readable } from "node:stream";
import { InputError } from "../core/errors.js";
import { fileError } from "../host/files.js";
import { stdio } from "../host/stdio.js";
import { type Decoder, decoderFor, LOST_LETTER, notText } from "./text.js";

const SNIFF_BYTES = 512;
const PIECE_LENGTH = 64 * 1024;
const STANDARD_INPUT = "standard input";
/** A whole world may stand on one line. This is enough for the largest, and less than a string can hold. */
export const MAX_LINE_LENGTH: number = 480 * 1024 * 1024;

/** Stands in for a line that is longer than the reader allows. */
export const OVERLONG: unique symbol = Symbol("overlong");

/**
 * The lines of a file or a pipe, which may end in LF, CRLF or CR. It reads only when asked, so a world and the commands
 * after it can come down one pipe.
 */
export class LineSource {
  /** The number of the line that was returned last, from 1. */
  lineNumber = 0;
  /** Whether the input stopped in the middle of the line that was returned last. */
  unterminated = false;
  /** Whether `nextPiece` last returned only a part of a line. */
  continues = false;
  private lines: string[] = [];
  private cursor = 0;
  private partial = "";
  private afterCarriageReturn = false;
  private skipping = false;
  private ended = false;
  private decoder: Decoder | undefined;
  /** Tells a letter that was lost in decoding from a U+FFFD that the text really holds. */
  private strictDecoder: Decoder | undefined;
  private hasLostLetters = false;

  constructor(
    private readonly stream: Readable,
    readonly name: string,
  ) {
    // An error is found in `stream.errored`. With no listener it would end the process.
    stream.on("error", () => {});
  }

  /** "-" is standard input. */
  static of(path: string): LineSource {
    if (path === "-") return new LineSource(stdio.stdin, STANDARD_INPUT);
    try {
      return new LineSource(createReadStream("", { fd: openSync(path, "r"), highWaterMark: 1 << 18 }), path);
    } catch (error) {
      throw fileError("read", path, error);
    }
  }

  get isStandardInput(): boolean {
    return this.name === STANDARD_INPUT;
  }

  /** The next line, if it has been read already. It spares a promise for each of a huge world's lines. */
  buffered(): string | undefined {
    if (this.cursor === this.lines.length) return undefined;
    this.lineNumber++;
    return this.lines[this.cursor++];
  }

  /** The next line, or undefined at the end. A line longer than `maxLength` is dropped, and never held whole. */
  async next(maxLength: number): Promise<string | typeof OVERLONG | undefined> {
    for (;;) {
      const line = this.buffered();
      if (line !== undefined) return line.length > maxLength ? OVERLONG : line;
      if (this.partial.length > maxLength) {
        this.partial = "";
        this.skipping = true;
        this.lineNumber++;
        return OVERLONG;
      }
      if (this.ended) return undefined;
      this.take(await this.read());
    }
  }

  /** As `next`, but a long line comes in pieces. The last piece is long enough to hold any command that ends the line. */
  async nextPiece(): Promise<string | undefined> {
    if (this.continues) this.lineNumber--;
    for (;;) {
      const line = this.buffered();
      this.continues = line === undefined && this.partial.length > 2 * PIECE_LENGTH;
      if (this.continues) {
        const piece = this.partial.slice(0, -PIECE_LENGTH);
        this.partial = this.partial.slice(-PIECE_LENGTH);
        this.lineNumber++;
        return piece;
      }
      if (line !== undefined || this.ended) return line;
      this.take(await this.read());
    }
  }

  /** The start of the first line that `wanted` accepts, which stays to be read. It looks through `maxLength` at most. */
  async peek(wanted: RegExp, maxLength: number): Promise<string | undefined> {
    for (let from = this.cursor, seen = 0; seen <= maxLength; ) {
      for (; from < this.lines.length; seen += this.lines[from++].length + 1) {
        if (wanted.test(this.lines[from])) return this.lines[from];
      }
      if (this.partial.length > SNIFF_BYTES && wanted.test(this.partial)) return this.partial;
      if (this.ended || this.partial.length > maxLength) break;
      from -= this.cursor;
      this.take(await this.read());
    }
    return undefined;
  }

  /** Puts lines back, to be read next. */
  unread(lines: readonly string[]): void {
    this.lines = [...lines, ...this.lines.slice(this.cursor)];
    this.cursor = 0;
    this.lineNumber -= lines.length;
  }

  /** Whether some text from here has lost a letter, because the bytes were in another encoding. */
  isGarbled(text: string): boolean {
    return this.hasLostLetters && text.includes(LOST_LETTER);
  }

  close(): void {
    this.stream.destroy();
  }

  private async read(): Promise<Buffer | undefined> {
    const chunk = await this.readChunk();
    // It takes two bytes to tell the encoding. A lone line break is a whole line, and its writer may be waiting.
    if (this.decoder !== undefined || chunk?.length !== 1 || chunk[0] === 0x0a) return chunk;
    return Buffer.concat([chunk, (await this.readChunk()) ?? Buffer.alloc(0)]);
  }

  private async readChunk(): Promise<Buffer | undefined> {
    const { stream } = this;
    for (;;) {
      const chunk: Buffer | null = stream.read();
      if (chunk !== null) return chunk;
      if (stream.errored) throw fileError("read", this.name, stream.errored);
      if (stream.readableEnded || stream.destroyed) return undefined;
      await new Promise<void>((resolve) => {
        const events = ["readable", "end", "close", "error"];
        const wake = (): void => {
          for (const event of events) stream.off(event, wake);
          resolve();
        };
        for (const event of events) stream.on(event, wake);
      });
    }
  }

  private decode(chunk: Buffer | undefined): string {
    const isFirst = this.decoder === undefined && chunk !== undefined;
    if (isFirst) {
      this.decoder = decoderFor(chunk);
      this.strictDecoder = decoderFor(chunk, { fatal: true });
    }
    const options = { stream: chunk !== undefined };
    try {
      if (!this.hasLostLetters) this.strictDecoder?.decode(chunk, options);
    } catch {
      this.hasLostLetters = true;
    }
    const text = this.decoder?.decode(chunk, options) ?? "";
    if (isFirst && text.slice(0, SNIFF_BYTES).includes("\0")) throw new InputError(notText(this.name));
    return text;
  }

  private take(chunk: Buffer | undefined): void {
    const decoded = this.decode(chunk);
    const text = this.afterCarriageReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    if (decoded !== "") this.afterCarriageReturn = decoded.endsWith("\r");
    const pieces = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    pieces[0] = this.partial + pieces[0];
    this.partial = pieces.pop() as string;
    if (this.skipping && pieces.shift() === undefined) this.partial = "";
    else this.skipping = false;
    if (chunk === undefined) {
      this.ended = true;
      this.unterminated = this.partial !== "";
      if (this.unterminated) pieces.push(this.partial);
      this.partial = "";
    }
    this.lines = this.cursor === this.lines.length ? pieces : this.lines.slice(this.cursor).concat(pieces);
    this.cursor = 0;
  }
}
