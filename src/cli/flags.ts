// The flags that several commands have, and the means to declare a command.
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.js";
import { grouped } from "../core/words.js";
import type { EngineName } from "../engine/behaviours/compile.js";
import type { Locking } from "../engine/disciplines/own-moves.js";

const DEFAULT_JITTER_MS = 1;
export const DEFAULT_MAX_REFUSALS = 20;

export interface Usage {
  readonly description: string;
  /** Each argument's help, by its name in commander's notation: "<needed>", "[optional]" or "<several...>". */
  readonly arguments?: Readonly<Record<string, string>>;
  readonly flags: readonly Option[];
  /** What each command line does. They are written without "warren". */
  readonly examples: Readonly<Record<string, string>>;
  /** Takes the arguments, and then the flags. It imports the command's code, so that no other command waits for that. */
  readonly run: Parameters<Command["action"]>[0];
}

/** On every command. */
export interface CommonFlags {
  readonly json?: boolean;
  /** Absolute paths. */
  readonly load: readonly string[];
  readonly patienceMs?: number;
}

export interface ThreadFlags extends CommonFlags {
  readonly workers?: number;
  readonly engine?: EngineName;
}

export interface ScenarioFlags extends CommonFlags {
  readonly seed?: number;
  readonly set: readonly string[];
}

export type RunFlags = ScenarioFlags & ThreadFlags;

/** What a search may spend: seconds, and MiB. */
export interface BudgetFlags {
  readonly time: number;
  readonly memory: number;
}

export interface LockFlags {
  /** False with `--no-lock`. */
  readonly lock?: boolean;
  /** The names given to `--locking`. */
  readonly locking?: readonly string[];
  readonly jitter?: number;
}

/** A seat, and the shell command of its bot unless it is a person's. */
export interface SeatFlag {
  readonly name: string;
  readonly command?: string;
}

export function flag<Value>(name: string, help: string, parse?: (text: string, earlier: Value) => Value): Option {
  return parse === undefined ? new Option(name, help) : new Option(name, help).argParser(parse);
}

/** A flag that can be given many times. Its value is always a list. */
export function repeatable(name: string, help: string, parse = (text: string): string => text): Option {
  return flag<string[]>(name, `${help} (repeatable)`, (text, earlier) => [...earlier, parse(text)]).default([], "none");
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

/** For a flag that may be repeated, or given a list with commas. */
export function names(text: string, earlier: readonly string[] = []): string[] {
  return [...new Set([...earlier, ...text.split(",").map((name) => name.trim())])];
}

export function lockingFlag(help: string): Option {
  return flag(
    "--locking <name>",
    `${help}: none, split, mutex, squares, ordered, turns, turns-if, turns-one, or your own`,
    names,
  );
}

/** `--seat`, for a command that seats people too, or only bots. */
export function seatFlag(help: string, takesHumans: boolean): Option {
  const forms = takesHumans ? "NAME=human or NAME=bot:COMMAND" : "NAME=bot:COMMAND";
  const parse = (text: string, earlier: readonly SeatFlag[]): SeatFlag[] => {
    const [, name, command] = /^(.+?)=(?:human|bot:(.*\S.*))$/is.exec(text) ?? [];
    if (name !== undefined && (takesHumans || command !== undefined)) return [...earlier, { name, command }];
    const advice = name === undefined ? "" : " A person takes a seat in `warren play`.";
    throw new InvalidArgumentError(`It must be ${forms}, such as "T=bot:python3 bot.py".${advice}`);
  };
  return flag<SeatFlag[]>("--seat <name=who>", `${forms}: ${help} (repeatable)`, parse).default([], "none");
}

/** The help for a scenario argument. */
export const SCENARIO = 'a built-in name, a file, or "-" for standard input';

export const SEED: Option = flag(
  "--seed <n>",
  "0 to 2^53-1; one is drawn, and shown, when it is left out",
  wholeNumber(0, Number.MAX_SAFE_INTEGER),
);
export const AGENTS_FLAGS: readonly Option[] = [
  flag("--agents <file>", "write each creature's state and values at the last tick, to a .csv file"),
  flag("--every <n>", "with --agents, also write them at the start and at every n-th tick", wholeNumber(1, 2e9)),
];

export const FORCE: Option = flag("--force", "overwrite an output file that exists");
export const PORT: Option = flag("--port <n>", "the port for --web (default: any free one)", wholeNumber(0, 65_535));
export const LISTEN: Option = flag(
  "--listen <host>",
  "with --web, serve other machines too, at this address of this one",
);
export const AS: Option = flag("--as <name>", "steer this creature, and leave the usual player to its behaviour");

const PATIENCE = flag(
  "--patience <seconds>",
  "how long that code may take to load, or a behaviour to decide (default: 5)",
  (text) => decimal(0.1, 86_400)(text) * 1000,
);
PATIENCE.attributeName = () => "patienceMs";

export const COMMON_FLAGS: readonly Option[] = [
  flag("--json", "print only JSON, one object a line"),
  repeatable("--load <file>", "your own behaviours, invariants or games, in .ts or .js", (path) => resolve(path)),
  PATIENCE,
];

export const THREAD_FLAGS: readonly Option[] = [
  ...COMMON_FLAGS,
  flag("--workers <n>", "how many worker threads; it never changes a result", wholeNumber(1, 256)),
  flag("--engine <name>", "how machines are run; it never changes a result").choices(["actors", "tables"]),
];

export const RUN_FLAGS: readonly Option[] = [
  SEED,
  repeatable("--set <name=value>", "an option, or one thing in the scenario: creatures.warden.room=yard"),
  ...THREAD_FLAGS,
];

export const LOCK_FLAGS: readonly Option[] = [
  lockingFlag("each creature's thread applies its own move, under this discipline"),
  flag("--no-lock", "the same as --locking none"),
  flag(
    "--jitter <ms>",
    `with --locking, the longest pause before a thread applies its move or takes another lock (default: ${DEFAULT_JITTER_MS})`,
    decimal(0, 1000),
  ),
];

/** One for each discipline that is named. There is none when the coordinator applies the moves. */
export function lockings({ lock, locking: named = [], jitter }: LockFlags): Required<Locking>[] {
  if (lock === false && named.some((name) => name !== "none")) {
    throw new InputError("--no-lock means --locking none, so it cannot go with another discipline.");
  }
  const disciplines = lock === false ? ["none"] : named;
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
