import { type Command, Option } from "commander";
import type { Dialect } from "../core/authoring.js";
import {
  type CommonFlags,
  decimal,
  type RunFlags,
  repeatable,
  SCENARIO,
  seedOption,
  wholeNumber,
  withCommonFlags,
  withExamples,
  withRunFlags,
} from "./flags.js";

export interface CheckFlags extends RunFlags {
  /** In seconds. */
  readonly time: number;
  /** In MiB. */
  readonly memory: number;
  readonly runs: number;
}

/** The flags of generate and convert. */
export interface WritingFlags extends CommonFlags, Dialect, Pick<RunFlags, "seed" | "set"> {
  readonly format?: "lab" | "yaml";
}

export type GenerateFlags = WritingFlags & Partial<Record<"rooms" | "keys" | "guards" | "escapees", number>>;

/** The flags for the two points on which courses write the lab format differently. */
export function withDialectFlags(command: Command, defaultExit: string): Command {
  const count = "in the lab format, whether the number of creatures includes the player (default: with-player)";
  const exit = `in the lab format, whether the exit leads to a room or to -1 (default: ${defaultExit})`;
  return command
    .addOption(new Option("--count <how>", count).choices(["with-player", "without-player"]))
    .addOption(new Option("--exit <where>", exit).choices(["room", "outside"]));
}

function withWritingFlags(command: Command, byDefault: string): Command {
  const format = new Option("--format <name>", `what to print; --json prints JSON (default: ${byDefault})`);
  return withCommonFlags(
    withDialectFlags(command.addOption(format.choices(["lab", "yaml"])), "as the world has it")
      .addOption(seedOption())
      .addOption(repeatable("--set <name=value>", "change an option, or one thing, first")),
  );
}

export function addDesignCommands(program: Command): void {
  const check = program
    .command("check")
    .description("is a scenario valid, can it be won, and how?")
    .argument("<scenario>", SCENARIO)
    .option("--time <seconds>", "how long the search may take", decimal(0.01, 86_400), 30)
    .option("--memory <MiB>", "how much the search may keep", decimal(0.001, 4096), 256)
    .option("--runs <n>", "how many runs the bot plays for its win rate, or 0 for none", wholeNumber(0, 1e9), 1000);
  withExamples(withRunFlags(check), [
    ["check tutorial", "the shortest way out"],
    ["check prison --seed 7", "a way past the patrols of one seed, and how often the planner wins"],
    ["check tutorial --set leadership=0", "why it cannot be won"],
  ]);

  const size = wholeNumber(0, Number.MAX_SAFE_INTEGER);
  const generate = program
    .command("generate")
    .description("print a new world that can be won")
    .argument("<game>", "maze")
    .option("--rooms <n>", "from 5 to 1,000,000 (default: 24)", size)
    .option("--keys <n>", "how many keys (default: it grows with the rooms)", size)
    .option("--guards <n>", "how many guards (default: likewise)", size)
    .option("--escapees <n>", "how many escapees besides the player (default: likewise)", size);
  withExamples(withWritingFlags(generate, "lab"), [
    ["generate maze --seed 1 --format yaml > level.yaml", "a level to start from"],
    ["generate maze --rooms 10000 --keys 200 | warren check -", "a big one, and the way out"],
  ]);

  const convert = program
    .command("convert")
    .description("print a maze in the other format")
    .argument("<scenario>", SCENARIO);
  withExamples(withWritingFlags(convert, "the one that it is not in"), [
    ["convert classic > classic.yaml", "a lab world as YAML, ready to be given names"],
    ["convert tutorial", "a YAML world in the lab format"],
    ["convert classic --count without-player --exit room", "a lab world as another course writes it"],
    ["convert labyrinth --seed 7 --format yaml", "the world that one seed makes"],
  ]);
}
