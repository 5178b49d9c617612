import { relative } from "node:path";
import type { RunFlags } from "./flags.js";

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A `warren` command that can be pasted into a shell, with the `--set` and `--load` flags that shaped this one. */
export function commandLine(words: readonly (string | number)[], { set = [], load = [] }: Partial<RunFlags>): string {
  const nearby = (path: string): string => (relative(".", path).startsWith("..") ? path : relative(".", path));
  const flags = [...set.flatMap((text) => ["--set", text]), ...load.flatMap((path) => ["--load", nearby(path)])];
  return ["warren", ...words.map(String), ...flags].map(shellWord).join(" ");
}
