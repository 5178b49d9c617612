import { InputError } from "../../core/errors.js";
import type { Cast, Game, Maths, Scenario } from "../../core/game.js";
import type { EngineName } from "../../engine/behaviours/compile.js";
import { findDiscipline } from "../../engine/disciplines/disciplines.js";
import { requirePlayer } from "../../engine/failures.js";
import type { AgentsOrder } from "./runs/agents-recorder.js";
import type { InvariantChecks } from "./summary/summary.js";
import type { Totals } from "./summary/totals.js";

/** How each run is played. `runs/batch-player.ts` has a runner for each kind. */
export type RunMode =
  { readonly kind: "local" } | { readonly kind: "threaded" } | UnlockedMode | { readonly kind: "chaos" } | BotMode;

/** Each creature's thread applies its own move. */
export interface UnlockedMode {
  readonly kind: "unlocked";
  readonly jitterMs: number;
  /** Absent for "none", as it is in the checkpoints that know no other. */
  readonly discipline?: string;
}

/** Users' programs steer the player, or else some seats. */
export interface BotMode {
  readonly kind: "bot";
  /** The shell command of `--bot`. */
  readonly command?: string;
  readonly seats?: readonly BotSeat[];
  /** A game is forfeited when more commands than this are refused between two ticks. */
  readonly maxRefusals: number;
}

export interface BotSeat {
  readonly name: string;
  /** A shell command. */
  readonly command: string;
}

export function botCommands(mode: RunMode | undefined): string[] {
  if (mode?.kind !== "bot") return [];
  return mode.seats?.map(({ command }) => command) ?? [mode.command as string];
}

export function unlockedMode(jitterMs: number, discipline: string): UnlockedMode {
  return { kind: "unlocked", jitterMs, ...(discipline !== "none" && { discipline }) };
}

/** All that decides a test's runs, as plain data. Run `i` has the seed `runSeed(seed, i)`. */
export interface Trial {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly engine: EngineName;
  readonly invariants: InvariantChecks;
  readonly mode: RunMode;
  /** Set when the test goes on from a checkpoint, whose runs must all be of one kind. */
  readonly maths?: Maths;
  readonly agents?: AgentsOrder;
  /** Set when a row is wanted for each run. */
  readonly rows?: RowFormat;
  /** Set when metrics are wanted at every tick: of the runs with an index below `runs`, up to the tick `ticks`. */
  readonly series?: { readonly runs: number; readonly ticks: number };
  /** Set when the states in which decisions end are to be counted. */
  readonly states?: boolean;
}

export interface RowFormat {
  readonly kind: "csv" | "jsonl";
  /** The file's first line, or "" for none. */
  readonly header: string;
  /** The cells that tell this trial from the others in the file, each after a comma. */
  readonly labels: string;
  /** The metrics whose final values end each row. The game need not have them all. */
  readonly metrics: readonly string[];
}

/** Run indexes from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** What came of a range of runs. */
export interface Batch {
  readonly totals: Totals;
  readonly rows: string;
  /** The path of a file that holds their rows for `--agents`. */
  readonly agents?: string;
}

/** Whoever plays the runs: this machine's threads, or the workers of a queue. */
export interface BatchSource {
  /**
   * Batches that cover the range, in order. Each one's series holds only until the next is asked for. It ends early, and
   * quietly, when `signal` aborts.
   */
  play(trial: Trial, range: Range, signal: AbortSignal): AsyncIterable<Batch>;
  /** `ended` is false after a failure or an interruption. */
  close(ended: boolean): Promise<void>;
  /** Set when it has picked up a stopped test, whose seed replaces the one that was drawn. */
  readonly seed?: number;
}

/** The flags with which `warren watch` plays a run in this mode. */
export function modeFlags(mode: RunMode): (string | number)[] {
  if (mode.kind === "bot")
    return mode.seats?.flatMap(({ name, command }) => ["--seat", `${name}=bot:${command}`]) ?? [];
  if (mode.kind !== "unlocked") return [];
  return [
    ...(mode.discipline === undefined ? ["--no-lock"] : ["--locking", mode.discipline]),
    "--jitter",
    mode.jitterMs,
  ];
}

/** Refuses a scenario that cannot be played in the trial's mode. */
export function checkMode(game: Game, cast: Cast, mode: RunMode): void {
  if (mode.kind === "unlocked") findDiscipline(game, mode.discipline ?? "none");
  if (mode.kind === "bot" && mode.seats === undefined) requirePlayer({ game, cast });
  if (mode.kind === "threaded" || mode.kind === "unlocked" || !cast.byArrival) return;
  const remedy = {
    local: "Add --threaded.",
    chaos: "No run has to match another, so --chaos has nothing to check. Use --threaded.",
    bot: "A bot has no such thread. Choose another order.",
  }[mode.kind];
  throw new InputError(`This scenario orders moves by which real thread answers first. ${remedy}`);
}
