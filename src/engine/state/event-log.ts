import { mix } from "../../core/dice.js";
import { InputError } from "../../core/errors.js";
import type { EventKinds, GameEvent, Tally } from "../../core/events.js";
import { quote, unknownName } from "../../core/words.js";
import { privateWords } from "./column-store.js";

const EVENT_WORDS = 4;
const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** By table, because `toString(16)` on a whole word is slow, and `--out` needs a digest for every run. */
function hex(word: number): string {
  return (
    HEX_BYTES[word >>> 24] + HEX_BYTES[(word >>> 16) & 255] + HEX_BYTES[(word >>> 8) & 255] + HEX_BYTES[word & 255]
  );
}

function stir(high: number, word: number): number {
  return Math.imul(high ^ word, 0x85ebca6b);
}

function nextLow(low: number, word: number, stirred: number): number {
  const product = Math.imul(low ^ word, 0x9e3779b1);
  return (((product << 15) | (product >>> 17)) + stirred) | 0;
}

function nextHigh(low: number, stirred: number): number {
  return (((stirred << 13) | (stirred >>> 19)) + low + 0x27d4eb2f) | 0;
}

/** One tally's part in counting one kind of event. */
interface TallyRule {
  readonly start: number;
  readonly size: number;
  /** The place of the counted field among the event's three. */
  readonly field: number;
  readonly only: number | undefined;
}

/** Takes a run's events: folds each into the digest, counts it if asked to, and keeps it if someone is looking. */
export class EventLog {
  /** The two halves of the digest's state. */
  low = 0;
  high = 0;
  /** Whether `decode` will be wanted. */
  keeping = false;
  /** It has no value before `countInto`, because V8 compiles in a field that is assigned only once. */
  private counts!: Float64Array;
  /** By code. The commonest case, one tally of the first field, is kept in `tallyStart` and `tallySize` for speed. */
  private readonly counters: TallyRule[][];
  private readonly counterCount: Int32Array;
  /** By code: where that tally lies in `counts`. An event with no such tally has one of size 0. */
  private readonly tallyStart: Int32Array;
  private readonly tallySize: Int32Array;
  private words = new Int32Array(16);
  private length = 0;

  constructor(private readonly kinds: EventKinds) {
    this.tallyStart = privateWords(Object.keys(kinds).length);
    this.tallySize = privateWords(this.tallyStart.length);
    this.counterCount = privateWords(this.tallyStart.length);
    this.counters = Object.keys(kinds).map(() => []);
  }

  /** From now on, counts events into `counts`, which holds the tallies end to end. Call it once. */
  countInto(tallies: readonly Tally[], counts: Float64Array): void {
    let start = 0;
    for (const { name, size, field, only } of tallies) {
      for (const [code, [type, { fields, tally }]] of Object.entries(this.kinds).entries()) {
        if (![tally].flat().includes(name)) continue;
        if (field !== undefined && !fields.includes(field)) {
          throw new InputError(
            `The tally ${quote(name)} counts ${quote(type)}. ${unknownName("field", field, fields)}`,
          );
        }
        const counter = { start, size, field: field === undefined ? 0 : fields.indexOf(field), only };
        if (counter.field === 0 && only === undefined && this.tallySize[code] === 0) {
          this.tallyStart[code] = start;
          this.tallySize[code] = size;
        } else this.counterCount[code] = this.counters[code].push(counter);
      }
      start += size;
    }
    this.counts = counts;
  }

  /** For playing again what has been counted already. Returns the function that goes on counting. */
  pauseCounting(): () => void {
    const sizes = this.tallySize.slice();
    const counterCounts = this.counterCount.slice();
    this.tallySize.fill(0);
    this.counterCount.fill(0);
    return () => {
      this.tallySize.set(sizes);
      this.counterCount.set(counterCounts);
    };
  }

  add(code: number, first: number, second: number, third: number): void {
    this.fold((first << 8) ^ code, (second + Math.imul(third, 0x01000193)) | 0);
    if (first >= 0 && first < this.tallySize[code]) this.counts[this.tallyStart[code] + first]++;
    if (this.counterCount[code] > 0) this.count(code, first, second, third);
    if (this.keeping) this.keep(code, first, second, third);
  }

  fold(one: number, other: number): void {
    const stirred = stir(this.high, other);
    this.low = nextLow(this.low, one, stirred);
    this.high = nextHigh(this.low, stirred);
  }

  /** Folds each word with its place. The halves are held in variables meanwhile, since each step waits for the last. */
  foldColumns(columns: readonly Int32Array[]): void {
    let { low, high } = this;
    for (const column of columns) {
      for (let i = 0; i < column.length; i++) {
        const stirred = stir(high, i);
        low = nextLow(low, column[i], stirred);
        high = nextHigh(low, stirred);
      }
    }
    this.low = low;
    this.high = high;
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    const high = mix(this.high + mix(this.low));
    return hex(high) + hex(mix(this.low ^ high));
  }

  /** Drops the kept events. */
  clear(): void {
    this.length = 0;
  }

  /** The kept events as words, for `addAll` on another thread. */
  raw(): Int32Array {
    return this.words.slice(0, this.length);
  }

  addAll(raw: Int32Array): void {
    for (let i = 0; i < raw.length; i += EVENT_WORDS) this.add(raw[i], raw[i + 1], raw[i + 2], raw[i + 3]);
  }

  decode(): GameEvent[] {
    const kinds = Object.entries(this.kinds);
    const events: GameEvent[] = [];
    for (let at = 0; at < this.length; at += EVENT_WORDS) {
      const code = this.words[at];
      if (kinds[code] === undefined)
        throw new InputError(`The game emitted the code ${code}, but its \`events\` have none in that place.`);
      const [type, { fields }] = kinds[code];
      const event: { type: string; [field: string]: string | number } = { type };
      for (let i = 0; i < fields.length; i++) event[fields[i]] = this.words[at + 1 + i];
      events.push(event);
    }
    return events;
  }

  private count(code: number, first: number, second: number, third: number): void {
    for (const { start, size, field, only } of this.counters[code]) {
      if (only !== undefined && only !== first) continue;
      const value = field === 0 ? first : field === 1 ? second : third;
      if (value >= 0 && value < size) this.counts[start + value]++;
    }
  }

  private keep(code: number, first: number, second: number, third: number): void {
    const at = this.length;
    const words = at < this.words.length ? this.words : this.grow();
    words[at] = code;
    words[at + 1] = first;
    words[at + 2] = second;
    words[at + 3] = third;
    this.length = at + EVENT_WORDS;
  }

  private grow(): Int32Array {
    const larger = new Int32Array(this.words.length * 2);
    larger.set(this.words);
    this.words = larger;
    return larger;
  }
}
