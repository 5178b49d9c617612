/** A use of something that no seed decides. */
export interface Trip {
  /** "Math.random()" */
  readonly source: string;
  /** The file that called it, if the stack tells. */
  readonly file: string | undefined;
}

type Listener = (trip: Trip) => void;

/** xstate stamps each `after` with the time and a random id, and Node times its own work. Neither reaches a decision. */
const INNOCENT = /^node:|[\\/]xstate[\\/]dist[\\/]/;

let laid = false;
let listener: Listener | undefined;

/**
 * Makes this thread's random numbers and clocks tell who uses them. They go on working as before. Call it before users'
 * files are loaded, since those may keep the functions that they find.
 */
export function layTripwires(): void {
  if (laid) return;
  laid = true;
  wire(Math, "random", "Math.random()");
  wire(Date, "now", "Date.now()");
  wire(performance, "now", "performance.now()");
  wire(process.hrtime, "bigint", "process.hrtime.bigint()");
  wire(process, "hrtime", "process.hrtime()");
  wire(crypto, "getRandomValues", "crypto.getRandomValues()");
  wire(crypto, "randomUUID", "crypto.randomUUID()");
  const construct = (target: DateConstructor, values: unknown[], subclass: NewableFunction): object => {
    if (values.length === 0) trip("new Date()", construct);
    return Reflect.construct(target, values, subclass);
  };
  globalThis.Date = new Proxy<DateConstructor>(Date, { construct, apply: tripping("Date()") });
}

/** Runs `action`, and tells `onTrip` of each use while it is being made. */
export function withTripwires<Result>(onTrip: Listener, action: () => Result): Result {
  listener = onTrip;
  try {
    return action();
  } finally {
    listener = undefined;
  }
}

function wire<Key extends string>(owner: Record<Key, CallableFunction>, key: Key, source: string): void {
  Object.defineProperty(owner, key, {
    value: new Proxy(owner[key], { apply: tripping(source) }),
    writable: true,
    configurable: true,
  });
}

function tripping(source: string): (target: CallableFunction, self: unknown, values: unknown[]) => unknown {
  return function apply(target, self, values) {
    trip(source, apply);
    return Reflect.apply(target, self, values);
  };
}

/** `trap` is the last of our own frames on the stack. */
function trip(source: string, trap: CallableFunction): void {
  if (listener === undefined) return;
  const holder = { stack: "" };
  Error.captureStackTrace(holder, trap);
  const file = /^\s+at (?:.*? \()?(?:file:\/\/)?(.+?)(?:\?.*)?:\d+:\d+\)?$/m.exec(holder.stack)?.[1];
  if (file === undefined || !INNOCENT.test(file)) listener({ source, file });
}
