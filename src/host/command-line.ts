import { relative } from "node:path";
import { shellWord } from "../core/words.js";

interface Shaping {
  readonly set?: readonly string[];
  readonly load?: readonly string[];
}

/** A `warren` command that can be pasted into a shell, with the `--set` and `--load` flags that shaped this one. */
export function commandLine(words: readonly (string | number)[], { set = [], load = [] }: Shaping): string {
  const nearby = (path: string): string => (relative(".", path).startsWith("..") ? path : relative(".", path));
  const flags = [...set.flatMap((text) => ["--set", text]), ...load.flatMap((path) => ["--load", nearby(path)])];
  return ["warren", ...words.map(String), ...flags].map(shellWord).join(" ");
}

/** A command in two parts, between which `--seed N` goes. */
export function aroundSeed(
  words: readonly string[],
  flags: readonly (string | number)[],
  shaping: Shaping,
): [before: string, after: string] {
  return [commandLine(words, {}), commandLine(flags, shaping).slice("warren".length)];
}
