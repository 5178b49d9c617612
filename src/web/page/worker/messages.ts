// What a page and its own worker say to each other, besides the requests and messages of any stage.
import type { Recording } from "../../../engine/history/recording.js";
import type { Deal } from "../../../engine/session/stage.js";
import type { Message } from "../../protocol.js";

export type SavedGame = Pick<Recording, "steps" | "assistedAt" | "maths">;

/** The first message to the worker. */
export interface Start extends Partial<Deal> {
  /** From `encodeScenario`. */
  readonly scenario?: unknown;
  /** In place of a scenario: the lines of a recording, to replay. */
  readonly recording?: { readonly name: string; readonly text: string };
  /** A game of this seed to go on from. */
  readonly saved?: SavedGame;
  /** The seeds whose worlds the player has seen revealed. */
  readonly seen?: readonly number[];
}

export type WorkerMessage = Message | { readonly type: "saved"; readonly seed: number; readonly game: SavedGame };
