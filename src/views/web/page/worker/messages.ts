// What a page and its own worker say to each other, besides the requests and messages of any page.
import type { Recording } from "../../../../engine/history/recording.js";
import type { NewGame } from "../../../../match/plan.js";
import type { Message, Settings } from "../../protocol.js";

/** The least from which a game can be played again. Unlike a recording, it costs nothing to make. */
export interface SavedGame extends Pick<Recording, "seed" | "steps" | "assistedAt" | "maths"> {
  /** Whom it is played as, if not the usual player. */
  readonly as?: string;
  readonly realtime: boolean;
  readonly finished: boolean;
}

/** The scenario from which a worker makes its games. */
export interface World {
  readonly name: string;
  readonly fingerprint: string;
  /** From `encodeScenario`. */
  readonly scenario: unknown;
  /** The fingerprint of the page's own scenario from which it was made, and the options in which it differs. */
  readonly origin?: { readonly fingerprint: string; readonly settings: Settings };
}

/** `gamesBefore` counts the games that came before this one. */
export interface Saved {
  readonly game: SavedGame;
  readonly gamesBefore: number;
  readonly won?: KeptWin;
}

export interface KeptWin {
  readonly moves: number;
  readonly assisted: boolean;
}

/** The page hands this on to a second worker, as its first and only message, and hands its answer back. */
export interface FindShortest {
  readonly type: "findShortest";
  /** From `encodeScenario`. */
  readonly scenario: unknown;
  readonly seed: number;
}

export interface Shortest {
  readonly type: "shortest";
  readonly moves: number | undefined;
}

/** The first message to the worker. */
export interface Start extends Partial<Omit<NewGame, "creature">>, Pick<SavedGame, "as"> {
  /** From `encodeScenario`. */
  readonly scenario?: unknown;
  /** The page's own scenario of that name, and the options that an address sets in it. */
  readonly origin?: { readonly scenario: unknown; readonly recipe?: unknown };
  readonly settings?: Settings;
  /** In place of a scenario: the lines of a recording, to replay. */
  readonly recording?: { readonly name: string; readonly text: string };
  /** The scenarios of which the recording may be. */
  readonly sources?: readonly Pick<Start, "scenario" | "seen">[];
  /** A game of this seed to go on from. */
  readonly saved?: SavedGame;
  /** The seeds whose worlds the player has seen revealed. */
  readonly seen?: readonly number[];
}

export type WorkerMessage =
  Message | FindShortest | ({ readonly type: "world" } & World) | ({ readonly type: "saved" } & Saved);
