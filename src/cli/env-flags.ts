import type { Command } from "commander";
import { type CommonFlags, repeatable, seedOption, wholeNumber, withCommonFlags, withExamples } from "./flags.js";

export interface EnvFlags extends CommonFlags {
  readonly copies: number;
  readonly seed?: number;
  readonly set: readonly string[];
}

export function addEnvCommand(program: Command): void {
  const env = program
    .command("env")
    .description("step many runs together for a learning agent, over standard input and output")
    .argument("<scenario>", "a built-in name, or a file")
    .option("--copies <n>", "how many runs", wholeNumber(1, 65_536), 1)
    .addOption(seedOption())
    .addOption(repeatable("--set <name=value>", "an option, or one thing in the scenario"));
  withExamples(withCommonFlags(env), [
    ["env wumpus --copies 256", "what the Python package warren_gym starts; docs/agents.md has the protocol"],
    ["env tutorial --json", "only describe the observation and the actions"],
  ]);
}
