import type { Compiling, Format } from "../../../core/format.js";
import type { Option } from "../../../core/options.js";
import { AROUND, has, isRoom, ROOM_COUNT } from "../rules/cave.js";
import { canStand, placedRooms, safeRooms } from "../rules/placing.js";
import { ARROW, HAZARDS, HELD, PIECES, PLAYER, type Setup, UNPLACED } from "../rules/world.js";

export const OPTIONS: Readonly<Record<string, Option>> = {
  temper: {
    kind: "choice",
    choices: ["random", "fixed"],
    default: "random",
    summary: "fixed: the Wumpus kills in even rooms, flees from odd ones, and moves to its lowest neighbour",
  },
  snatch: { kind: "chance", default: 0.5, summary: "the chance that a bat carries the player off" },
  roam: { kind: "chance", default: 0.1, summary: "each bat's chance to flit after a move" },
  // A default would be among every scenario's options, and change the hash by which stored runs know their scenario.
  start: {
    kind: "choice",
    choices: ["random", "safe"],
    summary: "safe: no pit, bat or Wumpus is next to the player's first room (default: random)",
  },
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
      context.report(["start", name], `There is no room ${room}. Give a room from 1 to ${ROOM_COUNT}${held}.`);
      return UNPLACED;
    });
    const safe = context.options.start === "safe";
    if (safe) checkSafety(start, context);
    return {
      habits: { temper: temper === "fixed" ? "fixed" : "random", snatch: Number(snatch), roam: Number(roam) },
      start,
      ...(safe && { safeStart: true }),
      behaviours: [player, wumpus, bats, bats].map(String),
    };
  },
};

/** Reports the placed pieces that rule out a safe start. */
function checkSafety(start: Setup["start"], { report }: Compiling): void {
  const home = start[PLAYER];
  if (isRoom(home)) {
    for (const piece of HAZARDS.filter((hazard) => has(AROUND[home], start[hazard]))) {
      const fault = `Room ${start[piece]} is next to the player's room, ${home}, so the start is not safe.`;
      report(["start", PIECES[piece]], `${fault} Move ${PIECES[piece]}, or leave out start=safe.`);
    }
  } else if ((safeRooms(start) & ~placedRooms(start, [...HAZARDS, ARROW])) === 0) {
    report(["options", "start"], "Every free room is next to a hazard, so no start is safe. Place fewer pieces.");
  }
}
