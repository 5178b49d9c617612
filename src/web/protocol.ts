// The messages between the server and its page. Both are built from one tree, so the protocol has no version.
import type { Scene } from "../core/scene.js";
import type { Diagram, Inspection, LockSpan, StageStatus } from "../engine/session/stage.js";

export const SOCKET_PATH = "/stage";
export const RECORDING_PATH = "/recording";
/** How much of the story the server keeps for a page that comes late, and how much a page shows. */
export const MAX_LOG_ENTRIES = 300;
export const MAX_LINE_LENGTH = 2000;

/** Ticks a second. JSON has no `Infinity`. */
export type Speed = number | "max";

export type Request =
  /** The page has drawn the last update and can take another. */
  | { readonly type: "drawn" }
  | { readonly type: "pause" | "resume" | "step" | "fork" }
  | { readonly type: "submit" | "complete"; readonly line: string }
  | { readonly type: "speed"; readonly speed: Speed }
  | { readonly type: "seek"; readonly tick: number }
  | { readonly type: "inspect"; readonly creature: number }
  /** The middle of the neighbourhood in a large world. Null follows the player. */
  | { readonly type: "centre"; readonly place: number | null };

export type Message =
  | Update
  | { readonly type: "completions"; readonly line: string; readonly commands: readonly string[] }
  | { readonly type: "notice"; readonly text: string };

export interface LogEntry {
  /** Counts up from 1. */
  readonly serial: number;
  readonly tick: number;
  /** It tells of the passing of this tick, and so replaces any earlier telling of it. */
  readonly passed: boolean;
  readonly command: string | null;
  readonly ok: boolean;
  readonly text: string;
}

export type Status = Omit<StageStatus, "speed"> & { readonly speed: Speed };

export interface Update {
  readonly type: "update";
  readonly status: Status;
  readonly digest: string;
  /** Why the run cannot go on, such as a broken invariant. */
  readonly failure: string | null;
  /** Places and links are left out while they stay the same. */
  readonly scene: Omit<Scene, "places" | "links"> & Partial<Pick<Scene, "places" | "links">>;
  readonly creatures: readonly Inspection[];
  readonly inspected: { readonly creature: Inspection; readonly diagram: Diagram | null } | null;
  readonly lockSpans: readonly LockSpan[];
  /** The entries that this page has not had yet. */
  readonly log: readonly LogEntry[];
}
