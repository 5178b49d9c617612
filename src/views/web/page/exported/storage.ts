// A browser may refuse storage, or have no room left. The page then goes on without it.

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Undefined if there is nothing in the `wanted` version. */
export function read<Value>(key: string, wanted: number): Value | undefined {
  try {
    const { version, ...value } = JSON.parse(localStorage.getItem(key) ?? "{}");
    return version === wanted ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the key. False if the browser refuses. */
export function write(key: string, value: object | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
