import type { Format } from "../../../core/format.js";
import type { Option } from "../../../core/options.js";
import { ROOM_COUNT } from "../rules/cave.js";
import { canStand } from "../rules/placing.js";
import { ARROW, HELD, PIECES, type Setup, UNPLACED } from "../rules/world.js";

export const OPTIONS: Readonly<Record<string, Option>> = {
  temper: {
    kind: "choice",
    choices: ["random", "fixed"],
    default: "random",
    summary: "fixed: the Wumpus kills in even rooms, flees from odd ones, and moves to its lowest neighbour",
  },
  snatch: { kind: "chance", default: 0.5, summary: "the chance that a bat carries the player off" },
  roam: { kind: "chance", default: 0.1, summary: "each bat's chance to flit after a move" },
  player: { kind: "behaviour", role: "player", default: "logician", summary: "who plays when no human does" },
  wumpus: { kind: "behaviour", role: "wumpus", default: "sleeper", summary: "how the Wumpus behaves" },
  bats: { kind: "behaviour", role: "bat", default: "snatcher", summary: "how both bats behave" },
};

interface Document {
  readonly start?: { readonly [Piece in (typeof PIECES)[number]]?: number };
}

export const format: Format<Setup, Document> = {
  async schema() {
    const { z } = await import("zod");
    const room = (piece: number) =>
      z
        .int()
        .min(piece === ARROW ? HELD : 1)
        .max(ROOM_COUNT)
        .optional()
        .describe(piece === ARROW ? "Its room, or -1 for the player's hand." : "Its room.");
    const start = z.strictObject(Object.fromEntries(PIECES.map((name, piece) => [name, room(piece)])));
    return z.strictObject({
      start: start.optional().describe("Where pieces start. Each that is left out gets a random room of its own."),
    });
  },

  compile(document, context) {
    const { temper, snatch, roam, player, wumpus, bats } = context.options;
    const start = PIECES.map((name, piece) => {
      const room = document.start?.[name];
      if (room === undefined || canStand(piece, room)) return room ?? UNPLACED;
      const held = piece === ARROW ? ", or -1 for the player's hand" : "";
      return context.fail(["start", name], `There is no room ${room}. Give a room from 1 to ${ROOM_COUNT}${held}.`);
    });
    return {
      habits: { temper: temper === "fixed" ? "fixed" : "random", snatch: Number(snatch), roam: Number(roam) },
      start,
      behaviours: [player, wumpus, bats, bats].map(String),
    };
  },
};
