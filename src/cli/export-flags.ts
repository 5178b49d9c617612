import type { Command } from "commander";
import { type RunFlags, repeatable, seedOption, withCommonFlags, withExamples, withForceFlag } from "./flags.js";

export interface ExportFlags extends Pick<RunFlags, "json" | "load" | "seed" | "set"> {
  readonly out: string;
  readonly force?: boolean;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write one HTML file that plays in any browser, offline")
    .argument(
      "[scenario]",
      'a built-in name, a file, "-" or a recording (default: a gallery of all built-in scenarios)',
    )
    .requiredOption("--out <file>", "the HTML file to write")
    .addOption(seedOption())
    .addOption(repeatable("--set <name=value>", "an option, or one thing in the scenario"));
  withExamples(withCommonFlags(withForceFlag(command)), [
    ["export prison --out prison.html", "a level to send to a friend"],
    ["export wumpus --seed 5 --out cave.html", "the same cave for a whole class"],
    ["export escape.jsonl --out escape.html", "a recording, to scrub through"],
    ["export --out gallery.html", "every built-in scenario"],
  ]);
}
