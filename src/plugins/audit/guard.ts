// Columns and methods that check each use. They are many times slower than plain ones, so only the audit plays with them.
import type { Columns } from "../../core/columns.js";
import { thrownAt } from "../../core/errors.js";
import type { Population } from "../../core/population.js";
import { quote, shown } from "../../core/words.js";
import type { LocalRun } from "../../engine/local-run.js";
import { checkCalls, intercept, type Method } from "./calls.js";
import { Percentages } from "./percentages.js";
import { CREATURE, DICE, GRID, NETWORK, POPULATION, SELF, STATES, TICK } from "./signatures.js";

type Column = Int32Array | Float64Array;

/** A function of the user's, by the name that a message gives it. */
export interface Caller {
  readonly name: string;
  /** Only the rules may write. */
  readonly writes?: boolean;
}

/** Something that the user's code must not do. Its message ends with the cure. */
export class Fault extends Error {
  constructor(what: string, cure: string) {
    super(what);
    this.message = `${what}${thrownAt(this)}. ${cure}`;
  }
}

export class OutOfTime extends Error {}

export const OPEN: Caller = { name: "`open`" };

const CHANGING_METHODS: readonly unknown[] = ["fill", "set", "sort", "reverse", "copyWithin"];
const USES_BETWEEN_LOOKS = 4096;

export class Guard {
  readonly percentages: Percentages = new Percentages();
  /** Why the user's code was stopped. It is kept here, since that code may catch it. */
  private stopped: Fault | OutOfTime | undefined;
  private caller: Caller = OPEN;
  private uses = 0;

  /** `isOutOfTime` is asked now and then in the middle of the user's code. */
  constructor(private readonly isOutOfTime: () => boolean) {}

  throwIfStopped(): void {
    if (this.stopped !== undefined) throw this.stopped;
  }

  during<Result>(caller: Caller, act: () => Result): Result {
    const outer = this.caller;
    this.caller = caller;
    try {
      return act();
    } finally {
      this.caller = outer;
    }
  }

  columns(plain: Columns): Columns {
    return {
      fixed: (name, length, fill) => {
        let isFilled = false;
        const guarded = (column: Int32Array): Int32Array => this.column(column, name, () => !isFilled);
        const column = plain.fixed(name, length, (empty) => fill(guarded(empty)));
        isFilled = true;
        return guarded(column);
      },
      rules: (name, length) => this.column(plain.rules(name, length), name),
      derived: (name, length) => this.column(plain.derived(name, length), name),
      told: (name, length) => this.column(plain.told(name, length), name),
      real: (name, length) => this.column(plain.real(name, length), name),
      grid: (shape) => checkCalls(plain.grid(shape), GRID, this),
      network: (shape) => checkCalls(plain.network(shape), NETWORK, this),
      population: (kind, space) => this.population(plain.population(kind, space)),
      states: () => plain.states(),
    };
  }

  /** Checks the calls of all that a run hands to users' code, apart from what its columns hand out. */
  calls(run: LocalRun): void {
    const { self } = run.source;
    for (const dice of [run.dice, self]) intercept(dice, "chance", ([value]) => this.percentages.note(value));
    checkCalls(run, TICK, this);
    checkCalls(run.dice, DICE, this);
    checkCalls(run.states, STATES, this);
    checkCalls(self, SELF, this);
    intercept(run, "emit", ([code, ...values]) => {
      const wrong = [code, ...values.filter((value) => value !== undefined)].filter((value) => !isWhole(value));
      if (wrong.length === 0) return;
      this.fail(`put ${shown(wrong[0])} in an event`, "An event holds whole numbers of 32 bits, so round or scale it.");
    });
  }

  /** Checks what a game's `hearing.hearers` has returned. */
  hearers(listed: readonly number[]): readonly number[] {
    for (const hearer of listed) {
      if (!CREATURE.accepts(hearer))
        this.fail(`listed ${shown(hearer)} as a hearer`, `Each must be ${CREATURE.words}.`);
    }
    return listed;
  }

  use(): void {
    if (++this.uses % USES_BETWEEN_LOOKS === 0 && this.isOutOfTime()) this.stop(new OutOfTime());
  }

  fail(what: string, cure: string): never {
    this.stop(new Fault(`${this.caller.name} ${what}`, cure));
  }

  /** `isOpen` is given for a fixed column, and says whether it is still being filled. */
  private column<Kind extends Column>(plain: Kind, name: string, isOpen?: () => boolean): Kind {
    const subject = `the column ${quote(name)}`;
    const store = (index: number, value: unknown): void => {
      this.checkValue(plain, value, subject);
      if (Object.is(plain[index], Number(value))) return;
      if (isOpen === undefined) this.checkWriter(subject);
      else if (!isOpen()) this.fail(`changed ${subject}, which is fixed`, "Open it with columns.rules.");
      plain[index] = Number(value);
    };
    const methodOf = (key: PropertyKey, method: Method): Method => {
      if (key === "subarray") return (...range) => this.column(method.apply(plain, range) as Kind, name, isOpen);
      if (key === "map") return this.checkedMap(plain, subject);
      if (!CHANGING_METHODS.includes(key)) return method.bind(plain);
      return (...values) => {
        // Real numbers keep whatever a column of whole ones would lose.
        const changed = new Float64Array(plain);
        method.apply(changed, values);
        for (let index = 0; index < changed.length; index++)
          if (changed[index] !== plain[index]) store(index, changed[index]);
        return key === "set" ? undefined : guarded;
      };
    };
    const guarded: Kind = new Proxy(plain, {
      get: (_, key) => {
        const index = this.indexIn(plain, key, "read", subject);
        if (index !== undefined) return plain[index];
        const member = Reflect.get(plain, key);
        return typeof member === "function" && key !== "constructor" ? methodOf(key, member as Method) : member;
      },
      set: (_, key, value) => {
        const index = this.indexIn(plain, key, "wrote to", subject);
        if (index === undefined) return Reflect.set(plain, key, value);
        store(index, value);
        return true;
      },
    });
    return guarded;
  }

  /** `map` makes a column of the same kind, which drops fractions as quietly. */
  private checkedMap(plain: Column, subject: string): Method {
    return (change, self) =>
      plain.map((...item) => {
        const value = (change as Method).apply(self, item);
        this.checkValue(plain, value, `a \`map\` of ${subject}`, "Map a list: Array.from(column).map(...).");
        return value as number;
      });
  }

  private population(population: Population): Population {
    for (const name of ["add", "remove", "moveTo"])
      intercept(population, name, () => this.checkWriter(`the ${population.kind} population`));
    return checkCalls(population, POPULATION, this);
  }

  /** Undefined for a key that is no index, such as "length". */
  private indexIn(column: Column, key: string | symbol, verb: string, subject: string): number | undefined {
    if (typeof key === "symbol") return undefined;
    this.use();
    const index = Number(key);
    if (index >>> 0 === index && index < column.length) return index;
    if (Number.isNaN(index) && !/^(NaN|undefined|null|true|false)$|^\d+,/.test(key)) return undefined;
    const places = column.length === 1 ? "only the place 0" : `the places 0 to ${column.length - 1}`;
    const cure =
      index >= column.length
        ? "Check the index, or give the column a length: with none, it has a place for each creature."
        : "Check the index first.";
    return this.fail(`${verb} place ${key} of ${subject}, which has ${column.length === 0 ? "none" : places}`, cure);
  }

  private checkValue(column: Column, value: unknown, subject: string, cureForFraction?: string): void {
    if (isWhole(value) || (typeof value === "number" && column instanceof Float64Array)) return;
    const what = `stored ${shown(value)} in ${subject}`;
    if (typeof value !== "number") this.fail(what, "A column holds only numbers.");
    if (Number.isNaN(value))
      this.fail(`${what}, which turns it into 0`, "Look for 0 / 0, the mean of nobody, or a value that is undefined.");
    if (Number.isInteger(value) || !Number.isFinite(value))
      this.fail(`${what}, which holds up to 2,147,483,647`, "Open it with columns.real, or add `| 0` to wrap round.");
    this.fail(
      `${what}, which holds whole numbers`,
      cureForFraction ?? "Open it with columns.real, or round the value.",
    );
  }

  private checkWriter(subject: string): void {
    if (this.caller.writes) return;
    const cure =
      this.caller === OPEN
        ? "Each run begins by clearing it, so do that in `start`."
        : "It may only read. Work on a copy, such as column.slice(), and leave changes to the rules.";
    this.fail(`changed ${subject}`, cure);
  }

  private stop(reason: Fault | OutOfTime): never {
    this.stopped ??= reason;
    throw this.stopped;
  }
}

function isWhole(value: unknown): boolean {
  return typeof value === "boolean" || (typeof value === "number" && (value | 0) === value);
}
