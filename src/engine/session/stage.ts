import type { GameEvent } from "../../core/events.js";
import type { Bounds, Scene } from "../../core/scene.js";
import type { Json } from "../../core/telling.js";
import type { Diagram } from "../behaviours/diagram.js";
import type { LockSpan } from "../threads/lock-trace.js";

export type { Diagram, LockSpan };

/** What a viewer is told after the start, a command or a tick: one line of `--json`. */
export interface Report {
  readonly tick: number;
  /** On the first line, and on one that has an outcome. */
  readonly seed?: number;
  /** The command that this answers, or null for the start and for a tick that passed by itself. */
  readonly command: string | null;
  readonly ok: boolean;
  readonly outcome: string | null;
  /** Lines of plain text. It may be empty. */
  readonly text: string;
  readonly events: readonly GameEvent[];
  readonly view: Json;
  /** When a human plays. */
  readonly legal?: readonly string[];
  readonly assisted: boolean;
  readonly digest: string;
  /** By name, for a viewer who may know everything. */
  readonly metrics?: Readonly<Record<string, number>>;
  /** With `--reveal`. */
  readonly state?: Json;
}

/** A report with what only a page is told. */
export interface PageReport extends Report {
  /** What the scene called the command: "Go to the yard". */
  readonly label?: string;
  /** The story starts afresh here. */
  readonly opens?: boolean;
  /** It tells again of an old step, or only says where on the timeline the run now stands. */
  readonly past?: "retold" | "jumped";
}

/** How a further game of the same scenario is to start. */
export interface Deal {
  readonly seed: number;
  readonly mode: "play" | "watch";
  readonly realtime?: boolean;
}

/** A look inside one creature. */
export interface Inspection {
  readonly creature: number;
  readonly name: string;
  /** "human" for the creature that a human steers. */
  readonly behaviour: string;
  /** The id of its active state, with parallel ones joined by "+". Empty for a human. */
  readonly state: string;
  readonly percept: string | null;
  readonly intent: string | null;
  /** The lane of the thread that decides for it. */
  readonly thread: string;
}

/** One consistent picture, copied under the read lock. */
export interface Frame {
  readonly tick: number;
  readonly outcome: string | null;
  readonly scene: Scene;
  /** The creatures in the scene that the viewer may look inside. */
  readonly creatures: readonly Inspection[];
}

export interface StageStatus {
  readonly title: string;
  readonly game: string;
  readonly seed: number;
  /** Forking turns a watched or replayed run into "play". */
  readonly mode: "play" | "watch" | "replay";
  /** Whether a clock drives the run. It is false in stepped play, where only commands do. */
  readonly clocked: boolean;
  /** In real-time play the clock is paused until the first command. */
  readonly paused: boolean;
  /** Ticks a second; `Infinity` for "max". */
  readonly speed: number;
  readonly tick: number;
  /** The furthest tick to which `seek` can go. */
  readonly lastTick: number;
  readonly outcome: string | null;
  /** What to show before the player's command line; null when no command can be given now. */
  readonly prompt: string | null;
  /** Commands that wait for their tick. */
  readonly queued: readonly string[];
  /** Whether the viewer may know everything: a spectator, or a player with `--reveal` or whose game has ended. */
  readonly revealed: boolean;
  /** The start of a command that waits for its answers. */
  readonly unfinished?: string;
  readonly assisted?: boolean;
  readonly realtime?: boolean;
  /** Whether the world has a player, and the game can give it hints. */
  readonly playable?: boolean;
  readonly hints?: boolean;
  /** False where the host has no shared memory, and one thread decides for everyone. */
  readonly threaded?: boolean;
  /** Whether the creatures' threads can apply their own moves. */
  readonly schedulable?: boolean;
  /** The locking discipline under which they do, if they do. */
  readonly discipline?: string;
  /** How many games have been dealt before this one. */
  readonly deals?: number;
  /** The invariant that broke, in words. A page's stage lives on after that, to be looked into. */
  readonly broken?: string;
  /** Each is the reason why a request would be refused now. */
  readonly cannotSeek?: string;
  readonly cannotFork?: string;
  readonly cannotRecord?: string;
}

export interface StageListener {
  /** Every report, in order. The run waits for a returned promise, so a slow pipe loses nothing. */
  report?(report: PageReport): void | Promise<void>;
  /** Every turn with the lock, when the run was opened to trace them. */
  locks?(spans: readonly LockSpan[]): void | Promise<void>;
  /** The status or the frame may have changed. A view draws when it has time. */
  change?(): void;
}

/**
 * A live run as a view sees and steers it. It never shows a player more than the player may know.
 * Requests are carried out one at a time, in the order in which they were made.
 */
export interface Stage {
  /** Returns the function that stops listening. */
  listen(listener: StageListener): () => void;
  /** Sends the opening report and starts the clock. Call it once, after listening. */
  begin(): Promise<void>;
  status(): StageStatus;
  frame(bounds: Bounds): Frame;
  /** A scene that is not to be drawn, as for a search. Undefined while the world cannot be read. */
  survey(bounds: Bounds): Scene | undefined;
  diagram(behaviour: string): Diagram | undefined;
  /** The most recent turns with the lock, oldest first. Empty unless the run was opened to trace them. */
  lockSpans(): readonly LockSpan[];
  /** Commands that begin as `line` does, for completion. */
  complete(line: string): string[];
  /** A typed line. Resolves once it is answered or, in real time, queued. Typed in the past, it forks the run. */
  submit(line: string): Promise<void>;
  /** Resolves once no command waits for its tick. */
  drained(): Promise<void>;
  /** Drops the commands that wait for their tick, and a question that waits for its answer. */
  cancel(): Promise<void>;
  pause(): void;
  resume(): void;
  setSpeed(ticksPerSecond: number): void;
  /** Pauses, and goes on by one tick. */
  step(): Promise<void>;
  /** Pauses, and shows the run as it stood at a tick from 0 to `lastTick`. What came after is kept. */
  seek(tick: number, retell?: boolean): Promise<void>;
  /** Drops what came after the tick being shown, and hands the player to the human. */
  fork(): Promise<void>;
  /** Starts another game in place of this one. */
  deal(deal: Deal): Promise<void>;
  /** The run so far as the text of a recording. Refused until the world has been revealed. */
  recording(): Promise<string>;
  /** Resolves when the run first has an outcome, or a replay reaches its end. The stage can still be steered. */
  readonly ended: Promise<void>;
  /** Rejects if the run fails or breaks an invariant. It never resolves. */
  readonly failed: Promise<never>;
}
