import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.js";
import { grouped } from "../core/words.js";
import type { EngineName } from "../engine/behaviours/compile.js";
import type { Locking } from "../engine/locking/own-moves.js";

const MAX_WORKERS = 256;
const DEFAULT_JITTER_MS = 1;

/** The help for a scenario argument. */
export const SCENARIO = 'a built-in name, a file, or "-" for standard input';

/** On every command. */
export interface CommonFlags {
  readonly json?: boolean;
  /** Absolute paths. */
  readonly load: readonly string[];
}

/** On every command that runs a scenario. */
export interface RunFlags extends CommonFlags {
  readonly seed?: number;
  readonly set: readonly string[];
  readonly workers?: number;
  readonly engine?: EngineName;
  /** In seconds. */
  readonly patience?: number;
}

export interface LockFlags {
  /** False with `--no-lock`. */
  readonly lock?: boolean;
  /** The names given to `--locking`. */
  readonly locking?: readonly string[];
  readonly jitter?: number;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const digits = text.replace(/(?<=\d)[_,](?=\d{3})/g, "");
    const value = /^\d+(e\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${grouped(min)} to ${grouped(max)}.`);
  };
}

export function decimal(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** A flag that can be given many times. Its value is always a list. */
export function repeatable(flags: string, help: string, parse = (text: string): string => text): Option {
  return new Option(flags, `${help} (repeatable)`)
    .argParser((text, earlier: string[]) => [...earlier, parse(text)])
    .default([], "none");
}

export function seedOption(): Option {
  return new Option("--seed <n>", "0 to 2^53-1; one is drawn, and shown, when it is left out").argParser(
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
  );
}

export function withCommonFlags(command: Command): Command {
  return command
    .option("--json", "print only JSON, one object a line")
    .addOption(
      repeatable("--load <file>", "your own behaviours, invariants or games, in .ts or .js", (path) => resolve(path)),
    );
}

export function withThreadFlags(command: Command): Command {
  return withCommonFlags(command)
    .option("--workers <n>", "how many worker threads; it never changes a result", wholeNumber(1, MAX_WORKERS))
    .addOption(
      new Option("--engine <name>", "how machines are run; it never changes a result").choices(["actors", "tables"]),
    )
    .option("--patience <seconds>", "how long a behaviour may take to decide (default: 5)", decimal(0.1, 86_400));
}

/** The common flags too. */
export function withRunFlags(command: Command): Command {
  return withThreadFlags(
    command
      .addOption(seedOption())
      .addOption(
        repeatable("--set <name=value>", "an option, or one thing in the scenario: creatures.warden.room=yard"),
      ),
  );
}

/** It may be repeated, or given a list with commas. */
export function lockingOption(help: string): Option {
  return new Option("--locking <name>", `${help}: none, split, mutex, squares, ordered, or your own`).argParser(
    (text, earlier: string[] = []) => [...new Set([...earlier, ...text.split(",").map((name) => name.trim())])],
  );
}

export function withLockFlags(command: Command): Command {
  return command
    .addOption(lockingOption("each creature's thread applies its own move, under this discipline"))
    .option("--no-lock", "the same as --locking none")
    .option(
      "--jitter <ms>",
      `with --locking, the longest pause before a thread applies its move or takes another lock (default: ${DEFAULT_JITTER_MS})`,
      decimal(0, 1000),
    );
}

export function withForceFlag(command: Command): Command {
  return command.option("--force", "overwrite an output file that exists");
}

/** Each example is a command line without "warren", and what it does. */
export function withExamples(command: Command, examples: readonly (readonly [line: string, does: string])[]): Command {
  const lines = examples.map(([line, does]) => `  # ${does}\n  warren ${line}`);
  return command.addHelpText("after", `\nExamples:\n${lines.join("\n")}`);
}

/** One for each discipline that is named. There is none when the coordinator applies the moves. */
export function lockings({ lock, locking: names = [], jitter }: LockFlags): Required<Locking>[] {
  if (lock === false && names.some((name) => name !== "none")) {
    throw new InputError("--no-lock means --locking none, so it cannot go with another discipline.");
  }
  const disciplines = lock === false ? ["none"] : names;
  if (jitter !== undefined && disciplines.length === 0) {
    throw new InputError("--jitter only has an effect with --no-lock or --locking.");
  }
  return disciplines.map((discipline) => ({ discipline, jitterMs: jitter ?? DEFAULT_JITTER_MS }));
}

/** For a command that takes one discipline at most. */
export function locking(flags: LockFlags): Required<Locking> | undefined {
  const [first, second] = lockings(flags);
  if (second !== undefined)
    throw new InputError("--locking takes one discipline here. `warren stress` compares several.");
  return first;
}

export function patienceMs({ patience }: Pick<RunFlags, "patience">): number | undefined {
  return patience === undefined ? undefined : patience * 1000;
}
