import { LineError } from "../../../core/errors.js";
import type { TextReader } from "../../../core/format.js";
import { counted, grouped, quote } from "../../../core/words.js";
import type { Layout } from "../setup.js";
import { LabNumbers, type Placed } from "./lab-numbers.js";

const COMMENT = /#|\/\//;
const SEPARATOR = /[\s,;"\u200b]/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const [ZERO, NINE, SPACE] = [48, 57, 32];
const MAX_NUMBER_LENGTH = 1000;

/**
 * Reads a lab world as a stream of numbers, however they are spread over lines. The lines matter in two ways: they tell
 * early whether the header counted the player, and they show a record that lacks a number.
 */
export class LabReader implements TextReader<Layout> {
  private readonly numbers = new LabNumbers();
  /** The numbers after the creatures that the header promised: three, or six if one more creature comes first. */
  private readonly ending: Placed[] = [];
  private readonly rest: string[] = [];
  private lastLine = 1;
  /** How many numbers the last line that had any held. */
  private lastWidth = 0;
  /** Whether each line so far has been exactly one record. */
  private tidy = true;
  private tidyUpToEnding = false;
  /** A tidy world's line that ended in the middle of its record. It is a fault unless the next line completes it. */
  private short: { readonly missing: number; readonly error: LineError } | undefined;

  /** Of the line being read: how many numbers it has had, and how things stood when it began. */
  private readonly line = { width: 0, recordSize: 4, isFull: false, inComment: false, unfinishedWord: "" };

  feed(piece: string, lineNumber: number, continues = false): boolean {
    const { line, numbers } = this;
    if (line.width === 0) {
      line.recordSize = numbers.recordSize;
      line.isFull = numbers.isFull;
    }
    if (this.takeNumbers(this.wholeWords(piece, continues), lineNumber)) return true;
    if (continues) return false;
    const { width, recordSize, isFull } = line;
    line.width = 0;
    if (width === 0) return false;
    const settled = this.ending.length === 6 || (this.ending.length === 3 && this.shapeSaysWhole(width));
    this.short = this.tidy && !isFull && width < recordSize ? this.shortLine(recordSize, width, lineNumber) : undefined;
    this.tidy &&= width === recordSize;
    if (!isFull) this.tidyUpToEnding = this.tidy;
    this.lastWidth = width;
    return settled;
  }

  end(): { parsed: Layout; notes: string[]; rest: string[] } {
    if (!this.isWhole) {
      const found = this.lastWidth === 0 ? "The world is empty" : "The world stops short";
      throw new LineError(this.lastLine, `${found}: expected ${this.expected}.`);
    }
    const { layout, notes } = this.numbers.finish(this.ending);
    // A world that was cut off after its last creature looks just like this.
    const doubtful = this.tidyUpToEnding && this.ending.length === 3 && this.lastWidth === 3;
    const doubt = `Line ${this.lastLine} was read as the capacity, the leadership and the exit. If it is a creature, those are missing.`;
    return { parsed: layout, notes: doubtful ? [...notes, doubt] : notes, rest: this.rest };
  }

  /** A piece of a line, less its comment and any word that goes on in the next piece. */
  private wholeWords(piece: string, continues: boolean): string {
    const { line } = this;
    const text = line.inComment ? "#" : line.unfinishedWord + piece;
    const comment = text.search(COMMENT);
    line.inComment = continues && comment >= 0;
    line.unfinishedWord = "";
    if (comment >= 0) return text.slice(0, comment);
    if (!continues) return text;
    let end = text.length;
    while (end > 0 && !isSeparator(text, end - 1)) end--;
    if (text.length - end > MAX_NUMBER_LENGTH) return text;
    line.unfinishedWord = text.slice(end);
    return text.slice(0, end);
  }

  /** True if it comes to a command, which shows that the world is over. */
  private takeNumbers(text: string, lineNumber: number): boolean {
    for (let at = 0; at < text.length; ) {
      let value = 0;
      let end = at;
      // Reading past the end of a string would put V8 on a slow path for every character.
      for (; end < text.length; end++) {
        const code = text.charCodeAt(end);
        if (code < ZERO || code > NINE) break;
        value = value * 10 + code - ZERO;
      }
      if (end - at > MAX_NUMBER_LENGTH || (end < text.length && !isSeparator(text, end))) {
        while (end < text.length && !isSeparator(text, end)) end++;
        const word = text.slice(at, end).replace(/^[\u2212\u2013]/, "-");
        if (!NUMBER.test(word) && this.isWhole) {
          this.rest.push(text.slice(at).trim());
          return true;
        }
        value = this.wholeNumber(word, lineNumber);
      }
      if (end > at) this.take(value, lineNumber, ++this.line.width);
      at = end + 1;
    }
    return false;
  }

  private get isWhole(): boolean {
    return this.ending.length === 3 || this.ending.length === 6;
  }

  private get expected(): string {
    if (!this.numbers.isFull) return this.numbers.expected;
    return ["the capacity and the leadership", "the leadership", "the exit (a door's id)"][this.ending.length % 3];
  }

  private take(value: number, line: number, nthOnLine: number): void {
    if (this.short !== undefined && nthOnLine > this.short.missing) throw this.short.error;
    this.lastLine = line;
    if (!this.numbers.isFull) this.numbers.take(value, line);
    else if (this.ending.push({ value, line }) > 6) {
      throw new LineError(line, `The number ${value} comes after the end of the world. Check the header's counts.`);
    }
  }

  private wholeNumber(word: string, line: number): number {
    if (word.length > MAX_NUMBER_LENGTH) {
      const limit = `A number may have up to ${grouped(MAX_NUMBER_LENGTH)} characters.`;
      throw new LineError(line, `${quote(word)} is too long. ${limit} Expected ${this.expected}.`);
    }
    if (NUMBER.test(word) && Number.isInteger(Number(word))) return Number(word);
    const what = NUMBER.test(word) ? "a whole number" : "a number";
    throw new LineError(line, `${quote(word)} is not ${what}. Expected ${this.expected}.`);
  }

  /** With three numbers of the ending in, the last on a line of `width`: whether they cannot be one more creature. */
  private shapeSaysWhole(width: number): boolean {
    const wholeWorldOnThisLine = this.lastWidth === 0;
    const exitOnItsOwnLine = width === 1 && this.lastWidth === 2;
    if (wholeWorldOnThisLine || exitOnItsOwnLine) return true;
    // Three on a line of their own may be a creature with a fault, which deserves its error.
    return width !== 3 && !this.numbers.couldBeCreature(this.ending);
  }

  private shortLine(recordSize: number, width: number, line: number): typeof this.short {
    const message = `This line has ${counted(width, "number")}. Expected ${recordSize} for ${this.expected}.`;
    return { missing: recordSize - width, error: new LineError(line, message) };
  }
}

function isSeparator(text: string, at: number): boolean {
  return text.charCodeAt(at) === SPACE || SEPARATOR.test(text[at]);
}
