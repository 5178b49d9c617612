import type { Command } from "commander";
import type { Dialect } from "../core/authoring.js";
import { withDialectFlags } from "./design-flags.js";
import {
  type CommonFlags,
  decimal,
  type RunFlags,
  repeatable,
  seedOption,
  wholeNumber,
  withCommonFlags,
  withExamples,
  withForceFlag,
} from "./flags.js";

/** The flags that shape a pack of cases. */
export interface PackFlags extends CommonFlags, Dialect, Pick<RunFlags, "seed" | "set"> {
  readonly words: readonly string[];
  readonly force?: boolean;
}

export interface CasesFlags extends PackFlags {
  readonly out: string;
}

export interface GradeFlags extends PackFlags {
  readonly program: readonly string[];
  readonly won?: string;
  readonly lost?: string;
  /** In seconds. */
  readonly timeout: number;
  readonly workers?: number;
  readonly out?: string;
}

function withPackFlags(command: Command): Command {
  command
    .addOption(seedOption())
    .addOption(repeatable("--set <name=value>", "the course's reading of the rules: lives=3"))
    .addOption(repeatable("--words <list>", "the course's verbs: pass=go,pickup=take. With wait= it has no wait"));
  return withCommonFlags(withForceFlag(withDialectFlags(command, "room")));
}

export function addCourseCommands(program: Command): void {
  const cases = program
    .command("cases")
    .description("write test cases for students' programs")
    .argument("<game>", "maze or wumpus")
    .requiredOption("--out <folder>", "where to write each case's input and explanation");
  withExamples(withPackFlags(cases), [
    ["cases maze --seed 1 --out pack", "cases to hand out"],
    ["cases maze --out pack --set lives=3 --words pass=go,pickup=take", "for a course with its own rules and verbs"],
  ]);

  const grade = program
    .command("grade")
    .description("run the test cases on students' programs, with your own rights")
    .argument("<game>", "maze or wumpus")
    .argument("[executables...]", "programs that need no arguments")
    .addOption(repeatable("--program <command>", "a shell command that plays the game on standard input"))
    .option("--won <regex>", 'what a program prints when the game is won (default: "you win" and the like)')
    .option("--lost <regex>", 'what it prints when the game is lost (default: "you lose" and the like)')
    .option("--timeout <seconds>", "how long a program may take over one case", decimal(0.1, 86_400), 5)
    .option("--workers <n>", "how many cases run at once (default: one for each core)", wholeNumber(1, 256))
    .option("--out <file>", "write the marks as CSV, a row for each program");
  withExamples(withPackFlags(grade), [
    ["grade maze --program ./a.out", "where one program departs from the rules"],
    ["grade wumpus --program 'python3 wumpus.py' --won hooray --lost 'too bad'", "one that has its own words"],
    ["grade maze bin/* --seed 1 --out marks.csv", "a whole class"],
  ]);
}
