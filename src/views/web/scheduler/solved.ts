// The titles of the challenges that have been solved in this browser. If it refuses storage, a reload forgets them.

const KEY = "warren-scheduler";
const VERSION = 1;

export function readSolved(): ReadonlySet<string> {
  try {
    const { version, solved } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return new Set(version === VERSION ? solved : []);
  } catch {
    return new Set();
  }
}

/** Adds to what is stored, which another tab may have added to, and returns them all. */
export function keepSolved(titles: readonly string[]): ReadonlySet<string> {
  const solved = new Set([...readSolved(), ...titles]);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, solved: [...solved] }));
  } catch {
    // The page still has them.
  }
  return solved;
}
