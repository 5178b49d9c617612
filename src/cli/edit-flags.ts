import type { Command } from "commander";
import { type RunFlags, seedOption, wholeNumber, withExamples, withThreadFlags } from "./flags.js";

export interface EditFlags extends Omit<RunFlags, "set"> {
  readonly port?: number;
  readonly runs: number;
}

export function addEditCommand(program: Command): void {
  const edit = program
    .command("edit")
    .description("build a maze in the browser, and see whether and how often it can be won")
    .argument("<file>", "a maze's file, which need not exist yet, or a built-in maze to start from")
    .option(
      "--port <n>",
      "the port to serve on (default: a free one, the same each time for a file)",
      wholeNumber(0, 65_535),
    )
    .option("--runs <n>", "how many runs measure the win rate after each change", wholeNumber(1, 1e9), 10_000)
    .addOption(seedOption());
  withExamples(withThreadFlags(edit), [
    ["edit vault.yaml", "start a new level, or go on with one"],
    ["edit prison", "start from a copy of a built-in level"],
  ]);
}
