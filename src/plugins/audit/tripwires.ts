import { thrownAt } from "../../core/errors.js";

/** A use of something that no seed decides. */
export interface Trip {
  /** "Math.random()" */
  readonly source: string;
  /** " (at /home/me/guard.ts:12)", or nothing if the caller is not in a user's file. */
  readonly place: string;
}

/** It returns true to have the caller given a wild answer. */
type Listener = (trip: Trip) => unknown;

/** xstate stamps each `after` with the time and a random id, and Node times its own work. Neither reaches a decision. */
const INNOCENT = /^\s+at (.*\()?node:|[\\/]xstate[\\/]dist[\\/]/;
/** Every threshold lies between the first two. */
const WILD_CHANCES = [0, 1 - Number.EPSILON, undefined, undefined];
const LONGEST_LEAP_MS = 1e9;

const { random } = Math;
let laid = false;
let listener: Listener | undefined;
let leapedMs = 0;

/**
 * Makes this thread's random numbers and clocks tell who uses them. Call it before users' files are loaded, since those
 * may keep the functions that they find.
 */
export function layTripwires(): void {
  if (laid) return;
  laid = true;
  const { now } = Date;
  wire(Math, "random", "Math.random()", (value: number) => WILD_CHANCES[Math.floor(random() * 4)] ?? value);
  wire(Date, "now", "Date.now()", leap);
  wire(performance, "now", "performance.now()", leap);
  wire(process.hrtime, "bigint", "process.hrtime.bigint()", (ns: bigint) => ns + BigInt(leap(0)) * 1_000_000n);
  wire(process, "hrtime", "process.hrtime()");
  wire(crypto, "getRandomValues", "crypto.getRandomValues()");
  wire(crypto, "randomUUID", "crypto.randomUUID()");
  const construct = (target: DateConstructor, values: unknown[], subclass: NewableFunction): object => {
    const isWild = values.length === 0 && trip("new Date()", construct);
    return Reflect.construct(target, isWild ? [leap(now())] : values, subclass);
  };
  globalThis.Date = new Proxy<DateConstructor>(Date, { construct, apply: tripping("Date()") });
}

/** From now on, `onTrip` is told of each use while it is being made. */
export function listenForTrips(onTrip: Listener | undefined): void {
  listener = onTrip;
}

/** The clock never runs backwards, but leaps by days between any two looks at it. */
function leap(ms: number): number {
  leapedMs += Math.floor(random() * LONGEST_LEAP_MS);
  return ms + leapedMs;
}

function wire<Key extends string, Value>(
  owner: Record<Key, CallableFunction>,
  key: Key,
  source: string,
  wild?: (value: Value) => Value,
): void {
  Object.defineProperty(owner, key, {
    value: new Proxy(owner[key], { apply: tripping(source, wild) }),
    writable: true,
    configurable: true,
  });
}

function tripping<Value>(
  source: string,
  wild: (value: Value) => Value = (value) => value,
): (target: CallableFunction, self: unknown, values: unknown[]) => Value {
  return function apply(target, self, values) {
    const isWild = trip(source, apply);
    const value = Reflect.apply(target, self, values);
    return isWild ? wild(value) : value;
  };
}

/** `trap` is the last of our own frames on the stack. */
function trip(source: string, trap: CallableFunction): boolean {
  if (listener === undefined) return false;
  const holder = new Error();
  Error.captureStackTrace(holder, trap);
  const caller = holder.stack?.split("\n")[1] ?? "";
  return !INNOCENT.test(caller) && listener({ source, place: thrownAt(holder) }) === true;
}
