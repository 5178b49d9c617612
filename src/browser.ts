// The library in a browser, where a bundler takes this file in place of index.ts.
import { InputError } from "./core/errors.js";

export * from "./define.js";
export { env } from "./library/env.js";
export { loadScenario } from "./library/load-in-browser.js";
export { start } from "./library/start.js";

function needsThreads(name: string): () => never {
  return () => {
    throw new InputError(`${name}() needs Node's threads. In a browser, use start().`);
  };
}

export const experiment: () => never = needsThreads("experiment");
export const stress: () => never = needsThreads("stress");
export const watch: () => never = needsThreads("watch");
