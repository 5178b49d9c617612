import { InputError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { OutputFile, type WriteOptions } from "../../host/files.js";

export interface AgentsFlags {
  readonly agents?: string;
  readonly every?: number;
}

/** Takes the file of `--agents`, if one is given. */
export function claimAgents({ agents, every }: AgentsFlags, options: WriteOptions): OutputFile | undefined {
  if (agents === undefined && every !== undefined) throw new InputError("--every goes with --agents FILE.csv.");
  if (agents === undefined) return undefined;
  if (/\.csv$/i.test(agents)) return new OutputFile(agents, options);
  throw new InputError(`--agents needs a file that ends in .csv, but found ${quote(agents)}.`);
}
