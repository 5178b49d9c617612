// What a page and its own worker say to each other, besides the requests and messages of any stage.
import type { SavedGame } from "../../../engine/session/coordinator-service.js";
import type { Deal } from "../../../engine/session/stage.js";
import type { Message } from "../../protocol.js";

export type { SavedGame };

/** The scenario from which a worker deals its games. */
export interface World {
  readonly name: string;
  readonly fingerprint: string;
  /** From `encodeScenario`. */
  readonly scenario: unknown;
}

/** `deals` counts the games that came before this one. */
export interface Saved {
  readonly game: SavedGame;
  readonly deals: number;
}

/** The first message to the worker. */
export interface Start extends Partial<Deal> {
  /** From `encodeScenario`. */
  readonly scenario?: unknown;
  /** In place of a scenario: the lines of a recording, to replay. */
  readonly recording?: { readonly name: string; readonly text: string };
  /** The scenarios of which the recording may be. */
  readonly sources?: readonly Pick<Start, "scenario" | "seen">[];
  /** A game of this seed to go on from. */
  readonly saved?: SavedGame;
  /** The seeds whose worlds the player has seen revealed. */
  readonly seen?: readonly number[];
}

export type WorkerMessage = Message | ({ readonly type: "world" } & World) | ({ readonly type: "saved" } & Saved);
