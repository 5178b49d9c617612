import type { Game, Scenario } from "../../core/game.js";
import type { EngineName } from "../../engine/behaviours/compile.js";
import type { AgentsFile } from "./files/agents-file.js";
import type { ShardIndex } from "./files/shard.js";
import type { InvariantChecks, Summary } from "./summary/summary.js";
import type { RunMode } from "./trial.js";

/** A report has a section, with its maps and charts, for this many of the scenarios and combinations. */
export const DETAILED_PARTS = 50;

/** A scenario to experiment on. */
export interface Subject {
  /** What `warren watch` would be given to find it, with these `--set` flags. */
  readonly name: string;
  readonly set?: readonly string[];
  /** What its summaries call it, if not by `name`. */
  readonly title?: string;
  readonly game: Game;
  /** Compiles it with one combination's values, each as `name=value`. */
  resolve(swept: readonly string[]): Scenario | Promise<Scenario>;
}

/** The options that the library offers just as they are. */
export interface CommonOptions {
  readonly runs: number;
  /** One is drawn when it is left out. The summary has it. */
  readonly seed?: number;
  readonly workers?: number;
  readonly engine?: EngineName;
  /** "all" checks every tick of every run. */
  readonly invariants?: InvariantChecks;
  /** As `--out`, `--checkpoint` and `--force`. */
  readonly out?: string;
  readonly checkpoint?: string;
  readonly overwrite?: boolean;
  /** As `--states`: gives each summary its `states`. */
  readonly states?: boolean;
  /** Shrinks the first run that breaks an invariant, and saves it as a recording in the current folder. */
  readonly shrink?: boolean;
  /** Stops the test, whose last summary is then that of the runs so far. */
  readonly signal?: AbortSignal;
  /** Gets the remarks that the command prints on standard error. */
  onNote?(text: string): void;
}

/** Most of these are the flags of `warren stress`, and have their defaults. */
export interface ExperimentOptions extends CommonOptions {
  readonly sweep?: readonly string[];
  /** In place of a sweep: the scenario as it is, and then with each single change that its game offers. */
  readonly ablate?: boolean;
  readonly expect?: readonly string[];
  /** Absolute paths. */
  readonly load?: readonly string[];
  /** The default is "local", or "threaded" for a scenario that needs it. */
  readonly mode?: RunMode;
  readonly patienceMs?: number;
  /** Changes V8's flags for speed. They hold for the whole process, so it must be Warren's own. */
  readonly tunesV8?: boolean;
  readonly agentsFile?: AgentsFile;
  readonly shard?: ShardIndex;
  readonly queue?: { readonly url: string; readonly waitMs: number; readonly version: string };
  /** The metrics whose final values the rows hold. "all" stands for every one. */
  readonly metrics?: readonly string[];
  /** Reads the metrics at every tick: of every run, or of enough runs, ticks and combinations for a report's charts. */
  readonly series?: "all" | "sampled";
  /** The runs done and planned, over all scenarios and combinations, and a way to sum up the present one so far. */
  onProgress?(done: number, total: number, summary: () => Summary): void;
  /** Whole lines, in order: in the format of `out`, or else JSON. The experiment waits for it. */
  onRows?(rows: string): void | Promise<void>;
}
