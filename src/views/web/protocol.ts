// The messages between the server and its page. Both are built from one tree, so the protocol has no version.

import type { Option } from "../../core/options.js";
import type { Action, Landmark, Scene } from "../../core/scene.js";
import type { RepeatedDecision } from "../../match/decisions.js";
import type { NewGame } from "../../match/plan.js";
import type { Diagram, Inspection, LockSpan, Request as MatchRequest, Speed, Status } from "../../match/protocol.js";
import type { Playable } from "../../match/seating.js";
import type { Settings } from "../../scenario/recipe.js";

export const SOCKET_PATH = "/seat";
export const RECORDING_PATH = "/recording";
export const PUZZLES_PATH = "/puzzles.json";
/** How much of the story the server keeps for a page that comes late, and how much a page shows. */
export const MAX_LOG_ENTRIES = 300;
export const MAX_LINE_LENGTH = 2000;

export type { Settings, Speed, Status };

export type Request =
  | MatchRequest
  /** The page has drawn the last update and can take another. */
  | { readonly type: "drawn" }
  | { readonly type: "download" }
  /** Goes on from a win to the level that it names. */
  | { readonly type: "nextLevel" }
  /** Asks whom a new game can be played as. */
  | { readonly type: "roster" }
  | { readonly type: "complete"; readonly line: string }
  /** A click on what the scene offered. It takes the place of any move that waits, and is dropped if it comes too late. */
  | ({ readonly type: "act" } & Pick<Action, "label" | "command">)
  /** With `settings`, it is of the scenario as that was written, but for those options. */
  | ({ readonly type: "newGame"; readonly settings?: Settings } & NewGame)
  /** Asks to look inside the creatures on a square of the raster. */
  | { readonly type: "pick"; readonly square: number }
  | { readonly type: "search"; readonly text: string }
  | { readonly type: "inspect"; readonly creature: number }
  /** The middle of the neighbourhood in a large world. Null follows the player, and a `creature` there is followed. */
  | { readonly type: "centre"; readonly place: number | null; readonly creature?: number };

export type Message =
  | Update
  | { readonly type: "completions"; readonly line: string; readonly commands: readonly string[] }
  | { readonly type: "found"; readonly text: string; readonly found: readonly Landmark[] }
  | { readonly type: "roster"; readonly roster: readonly Playable[] }
  | { readonly type: "file"; readonly name: string; readonly text: string }
  | { readonly type: "notice"; readonly text: string };

export interface LogEntry {
  /** Counts up from 1. */
  readonly serial: number;
  readonly tick: number;
  /** It tells of the passing of this tick, and so replaces any earlier telling of it. */
  readonly passed: boolean;
  readonly command: string | null;
  /** What the scene called the command. */
  readonly label?: string;
  readonly ok: boolean;
  readonly text: string;
}

export interface Update {
  readonly type: "update";
  readonly status: Status;
  /** Absent while it is a secret. */
  readonly digest?: string;
  readonly win?: Win;
  /** Why the run cannot go on, such as a broken invariant. */
  readonly failure: string | null;
  /** Places, links and figures are left out while they stay the same. */
  readonly scene: Omit<Scene, "places" | "links"> & Partial<Pick<Scene, "places" | "links">>;
  readonly creatures: readonly Inspection[];
  readonly inspected: {
    readonly creature: Inspection;
    readonly diagram: Diagram | null;
    readonly history: readonly RepeatedDecision[];
  } | null;
  readonly lockSpans: readonly LockSpan[];
  /** The entries that this page has not had yet. */
  readonly log: readonly LogEntry[];
  /** The entries that it had before no longer count. */
  readonly logRestarts: boolean;
  /** How many of this page's commands have been answered. */
  readonly answered: number;
  /** The place that the page asked to have at the middle. */
  readonly around?: number;
  readonly overview?: Overview;
  /** The metrics so far, while they have changed. */
  readonly series?: Series;
  readonly options: readonly OptionControl[];
  /** Those that differ from the scenario as it was written. */
  readonly settings: Settings;
  /** Why the page cannot change them. */
  readonly fixed?: string;
  /** Why the settings that this page last asked for were not taken. */
  readonly refusal?: string;
}

/** One of a game's options. For a file, the value is its name. */
export interface OptionControl {
  readonly name: string;
  readonly option: Exclude<Option, { kind: "behaviour" }>;
  readonly value?: string | number | boolean;
  /** Its value in the scenario as that was written. */
  readonly usual?: string | number | boolean;
}

/** The page's player has won. */
export interface Win {
  /** The fewest moves that win this game, once that is proved. */
  readonly shortest?: number;
  /** The name of the level that the match can go on to. */
  readonly next?: string;
}

/** A large world in small. Positions run from 0 to 1 along its longer side. */
export interface Overview {
  /** Places from all over it. They are left out while they stay the same. */
  readonly spots?: readonly (readonly [place: number, x: number, y: number])[];
  readonly marks: readonly { readonly kind: Landmark["kind"]; readonly x: number; readonly y: number }[];
}

export interface Series {
  readonly names: readonly string[];
  /** How many ticks apart the points are, where none is missing. */
  readonly stride: number;
  /** For each name: the least and the greatest of 0 and its values, at the ticks between the points too. */
  readonly ranges: readonly (readonly [low: number, high: number])[];
  /** Each is a tick and then a value for each name. */
  readonly points: readonly (readonly number[])[];
}

/** The name of a run's recording. */
export function recordingName({ title, seed }: Pick<Status, "title" | "seed">): string {
  return `${title.replace(/[^\w-]+/g, "-").slice(0, 60)}-${seed}.warren`;
}

/** Whether a request counts towards `Update.answered`. */
export function isCommand({ type }: Request): boolean {
  return type === "submit" || type === "act" || type === "newGame";
}
