// What a seat asks of its match, and what it is told. All of it is plain data, so any transport can carry it.
import type { GameEvent } from "../core/events.js";
import type { KnownMessage } from "../core/messages.js";
import type { Scene } from "../core/scene.js";
import type { Json } from "../core/telling.js";
import type { Diagram } from "../engine/behaviours/diagram.js";
import type { LockSpan } from "../engine/threads/lock-trace.js";
import type { DecisionsByTick, TraceEntry } from "./decisions.js";

export type { Diagram, LockSpan };

/** Ticks a second. JSON has no `Infinity`. */
export type Speed = number | "max";

export function speedOf(ticksPerSecond: number): Speed {
  return Number.isFinite(ticksPerSecond) ? ticksPerSecond : "max";
}

/** Requests are carried out one at a time, in the order in which they were made. */
export type Request =
  /** A typed line. It is answered at once or, if it is a move, with its tick. Typed in the past, it forks the run. */
  | {
      readonly type: "submit";
      readonly line: string;
      /** A person has just typed it. Among others, one that spends no tick then passes a move that waits. */
      readonly isTyped?: boolean;
    }
  /** Drops the lines that wait for their tick, and a question that waits for its answer. */
  | { readonly type: "cancel" }
  | { readonly type: "pause" | "resume" }
  | { readonly type: "speed"; readonly speed: Speed }
  /** Asks for a creature's decisions from now on. In a small cast, a view gets everyone's without asking. */
  | { readonly type: "trace"; readonly creature: number }
  /** Pauses, and goes on by one tick. */
  | { readonly type: "step" }
  /** Pauses, and shows the run as it stood at a tick. What came after is kept. `retells` adds the story up to there. */
  | { readonly type: "seek"; readonly tick: number; readonly retells?: boolean }
  /** Drops what came after the tick being shown, and hands the player to this seat. */
  | { readonly type: "fork" }
  /** Leaves an absent seat's creature to its behaviour, until its viewer is back. */
  | { readonly type: "handOver"; readonly seat: number };

/** From a server, of a remote seat: whether any page shows it. */
export interface Presence {
  readonly type: "presence";
  readonly isPresent: boolean;
}

/** From whoever runs a seat's program: it has died or stalled, so the others are to play on without it. */
export interface Loss {
  readonly type: "loss";
}

/** What a seat can be asked, by its viewer or by its host. */
export type SeatRequest = Request | Presence | Loss;

/** What a seat is sent after each request and each beat of the clock. */
export interface News {
  readonly reports: readonly StoryReport[];
  readonly status: Status;
  /** For a view that may see the whole world. */
  readonly decisions?: DecisionsByTick;
  /** The turns with the lock since the last news, where they are traced. */
  readonly spans: readonly LockSpan[];
  /** What the game has the seat remember, from which its scene is drawn. */
  readonly memory?: Json;
  /** The invariant that broke, in full. It is for the host, and a viewer gets only what the status says. */
  readonly violation?: string;
}

/** The match waits for a returned promise, so a slow pipe loses nothing. */
export type Send = (seat: number, news: News) => void | Promise<void>;

/** What a viewer is told after the start, a command or a tick: one line of `--json`. */
export interface Report {
  /** Whose line it is, where seats have been named. */
  readonly seat?: string;
  readonly tick: number;
  /** On the first line, and on one that has an outcome. While it is a secret, a bot's first line has one of its own. */
  readonly seed?: number;
  /** The command that this answers, or null for the start and for a tick that passed by itself. */
  readonly command: string | null;
  readonly ok: boolean;
  readonly outcome: string | null;
  /** Lines of plain text. It may be empty. */
  readonly text: string;
  readonly events: readonly GameEvent[];
  /** Those sent in this tick that the viewer knows of, if there are any. */
  readonly messages?: readonly KnownMessage[];
  /** With `--trace`. */
  readonly trace?: readonly TraceEntry[];
  readonly view: Json;
  /** When a human plays. */
  readonly legal?: readonly string[];
  readonly assisted: boolean;
  /** Absent while it is a secret. */
  readonly digest?: string;
  /** By name, for a viewer who may know everything. */
  readonly metrics?: Readonly<Record<string, number>>;
  /** With `--reveal`. */
  readonly state?: Json;
  /** For a program that has asked with `observe`: the numbers of `warren env`. The answer itself names the `actions`. */
  readonly observation?: readonly number[];
  readonly mask?: readonly number[];
  readonly actions?: readonly string[];
}

/** A report to a seat that draws the scene, or keeps a story. */
export interface StoryReport extends Report {
  /** What the scene called the command: "Go to the yard". */
  readonly label?: string;
  /** The story starts afresh here. */
  readonly opens?: boolean;
  /** It tells again of an old step, or only says where on the timeline the run now stands. */
  readonly past?: "retold" | "jumped";
}

export interface Status {
  readonly title: string;
  readonly game: string;
  /** Absent while it is a secret. */
  readonly seed?: number;
  /** "play" for a seat that steers a creature, as it does after a fork. */
  readonly mode: "play" | "watch" | "replay";
  /** The creature that this seat steers, or `NOBODY`; and all those that are steered from seats. */
  readonly creature: number;
  readonly steered: readonly number[];
  /** The seat's name, if it has one. */
  readonly seat?: string;
  /** Whether the match has other seats, so that a new game must keep them all as they are. */
  readonly hasOtherSeats: boolean;
  /** Whether several seats steer. */
  readonly isShared: boolean;
  /** The seats that are absent, and those without whose move the next tick cannot be played. */
  readonly waitingFor: readonly Awaited[];
  /** Whether a clock drives the run. It is false in stepped play, where only commands do. */
  readonly clocked: boolean;
  readonly realtime: boolean;
  /** In real-time play the clock is paused until the first command. */
  readonly paused: boolean;
  readonly speed: Speed;
  readonly tick: number;
  /** The furthest tick that can be sought. */
  readonly lastTick: number;
  /** As it is for this seat. */
  readonly outcome: string | null;
  /** As a replay would tell it. */
  readonly runOutcome: string | null;
  /** Whether it has quit a game that went on. */
  readonly hasLeft: boolean;
  readonly hasWon: boolean;
  /** Whether the run has had an outcome, or a replay has reached its end. It can still be steered. */
  readonly hasEnded: boolean;
  /** What to show before the command line; null when no command can be given now. */
  readonly prompt: string | null;
  /** The start of a command that waits for its answers. */
  readonly unfinished?: string;
  /** The first of the lines that wait for their tick. */
  readonly queued: readonly string[];
  /** Whether this seat may see the whole world. */
  readonly revealed: boolean;
  readonly assisted: boolean;
  /** Whether the world has a player. */
  readonly playable: boolean;
  /** Those of `hint`, `undo`, `restart` and `save` that this seat can use. */
  readonly commonCommands: readonly string[];
  /** False where the host has no shared memory, and one thread decides for everyone. */
  readonly threaded: boolean;
  /** Whether the creatures' threads can apply their own moves. */
  readonly schedulable: boolean;
  /** The locking discipline under which they do, if they do. */
  readonly discipline?: string;
  /** How many games this viewer has had before this one. */
  readonly gamesBefore: number;
  /** The invariant that broke, in words. The run goes no further, but can be looked into. */
  readonly broken?: string;
  /** Each is the reason why a request would be refused now. */
  readonly cannotSeek?: string;
  readonly cannotFork?: string;
  readonly cannotRecord?: string;
  /** To pause, step, or change the speed. */
  readonly cannotPace?: string;
  /** To start another game. */
  readonly cannotStart?: string;
  readonly cannotSeeOptions?: string;
  /** What it is told in place of the cause, if the run fails or an invariant breaks. */
  readonly cannotSeeFaults?: string;
}

export interface Awaited {
  readonly seat: number;
  readonly name: string;
  readonly isBot: boolean;
  readonly isAbsent: boolean;
  /** False for one who is absent while the game goes on. */
  readonly holdsUp: boolean;
}

/** One consistent picture, copied under the read lock. */
export interface Frame {
  readonly tick: number;
  readonly outcome: string | null;
  readonly scene: Scene;
  /** The creatures in the scene that the seat may look inside. */
  readonly creatures: readonly Inspection[];
}

/** A look inside one creature. */
export interface Inspection {
  readonly creature: number;
  readonly name: string;
  /** "human" for a creature that is steered from a seat. */
  readonly behaviour: string;
  /** The id of its active state, with parallel ones joined by "+". Empty for a human. */
  readonly state: string;
  readonly percept: string | null;
  readonly intent: string | null;
  /** The lane of the thread that decides for it. */
  readonly thread: string;
  /** The game's values for it, for a seat that may see the whole world. */
  readonly values?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** For one that was picked on a raster: its square, or null while it is not alive. */
  readonly square?: number | null;
}
