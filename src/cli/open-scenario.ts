import { stdio } from "../host/stdio.js";
import { readSource, type Source } from "../scenario/source.js";
import type { CommonFlags } from "./flags.js";
import { note } from "./output.js";

/** Reads a command's SCENARIO, and passes on any remarks about how it was understood. */
export async function openSource(argument: string, { load }: CommonFlags, keepCommands = false): Promise<Source> {
  if (argument === "-" && stdio.stdin.isTTY) note("Type or paste a world in lab format.");
  const passOn = (remark: string): void => note(`Note: ${remark}`);
  const source = await readSource(argument, load, keepCommands, passOn);
  for (const remark of source.notes) passOn(remark);
  return source;
}
