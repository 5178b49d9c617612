// What the editor's page and its server say to each other. Every request carries the token of the page's address.
import type { Ablation, Suggestion } from "../../../core/game.js";
import type { Option } from "../../../core/options.js";
import type { Fault } from "../../../scenario/fault.js";
import type { Rate, TallySummary } from "../../../tools/stress/summary/summary.js";

/** What a file holds, with LF line ends. Null when there is no such file. */
export type Contents = string | null;

/** The answer to GET /level. */
export interface Opening {
  readonly path: string;
  readonly name: string;
  readonly isJson: boolean;
  readonly contents: Contents;
  /** The text to begin with, when the file has none. */
  readonly start: string;
  /** The port was a chance one, so a later editor will not find what the browser keeps for this one. */
  readonly isOnChancePort: boolean;
  readonly seed: number;
  readonly options: Readonly<Record<string, Option>>;
  /** By role. */
  readonly behaviours: Readonly<Record<string, readonly { readonly name: string; readonly summary: string }[]>>;
}

/** POST /save. It is answered with what the file then holds, which is the text unless the file was not `base`. */
export interface Saving {
  readonly text: string;
  readonly base: Contents;
}

/** The answer to POST /next: why the levels that follow the `text` cannot be played, or null if they can. */
export type NextFault = string | null;

export interface WalkStep {
  /** "Pick up the brass key" */
  readonly label: string;
  /** Where the player stands afterwards. */
  readonly room: number;
  readonly caught: boolean;
}

/**
 * POST /examine is answered with a line for each of these, as soon as it is known and whenever it changes. With a
 * `setting` beside its `text`, only the odds are measured, of the level with that change.
 */
export interface Results {
  /** The scenario is encoded, and is there when no fault is. */
  readonly compiled: {
    readonly faults: readonly Fault[];
    readonly scenario?: unknown;
    readonly ablations?: readonly Ablation[];
  };
  readonly check: {
    readonly verdict: "winnable" | "unwinnable" | "unknown";
    readonly reason: string;
    readonly warnings: readonly string[];
    /** Where the player starts, and then the walkthrough. */
    readonly steps: readonly WalkStep[];
    readonly commands: readonly string[];
    readonly unreachable: readonly number[];
  };
  readonly odds: {
    readonly bot: string;
    /** Another bot that is worth comparing. */
    readonly suggestion?: Suggestion;
    readonly runs: number;
    readonly done: boolean;
    /** Nothing is left to chance. */
    readonly alike: boolean;
    readonly outcomes: Readonly<Record<string, Rate>>;
    readonly heat: readonly TallySummary[];
    /** Why the runs could not be played. */
    readonly failure?: string;
  };
}
