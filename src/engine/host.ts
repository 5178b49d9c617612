import type { Endpoint } from "comlink";
import type { Game, Maths } from "../core/game.js";

/** What the engine needs of the platform that it runs on. */
export interface Host {
  /** The SHA-256 of the parts, one after another, in hexadecimal. */
  sha256(...parts: (string | Int32Array)[]): string;
  /** Tells this thread's supervisor, if it has one, that the run has come to a tick. */
  showProgress?(tick: number): void;
  readonly files?: Files;
}

export interface Threads {
  readonly cores: number;
  /** Starts a file of workers/, which shows its progress in `heartbeat`. */
  spawn(entry: string, heartbeat: Int32Array): Thread;
}

export interface Thread {
  readonly endpoint: Endpoint;
  /** Resolves with the cause, once the thread has stopped and writes no more. */
  readonly exited: Promise<string>;
  terminate(): void;
}

export interface Files {
  append(file: OpenFile, text: string): void;
  /** Makes a new recording from what `fill` writes, and returns the command that goes on from it with `load`. */
  saveRecording(
    path: string,
    fill: (write: (text: string) => void) => Promise<void>,
    load: readonly string[],
  ): Promise<string>;
}

export interface OpenFile {
  readonly descriptor: number;
  readonly path: string;
}

/** What a thread needs to find its game. Threads receive only data. */
export interface GameAddress {
  readonly game: string;
  /** Absolute paths of the user's own files. */
  readonly load: readonly string[];
  /** By default, "portable". */
  readonly maths?: Maths;
}

export type GameLoader = (address: GameAddress) => Promise<Game>;
