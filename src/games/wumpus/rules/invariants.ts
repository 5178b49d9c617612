import type { Invariant } from "../../../core/game.js";
import { has } from "./cave.js";
import { ARMED, ARRANGED, LAIRS, OVER, PITLESS, ROOM } from "./notebook.js";
import { canStand } from "./placing.js";
import { MOVE, QUESTION } from "./turn.js";
import { ARROW, BATS1, BATS2, HELD, PIECES, PIT1, PIT2, PLAYER, type World, WUMPUS } from "./world.js";

export const INVARIANTS: readonly Invariant<World>[] = [
  {
    name: "every piece is in the cave",
    check({ rooms }) {
      const piece = rooms.findIndex((room, piece) => !canStand(piece, room));
      return piece < 0 ? undefined : `${PIECES[piece]} is in room ${rooms[piece]}`;
    },
  },
  {
    name: "no choice is left open between ticks",
    check: ({ turn }) => (turn[QUESTION] === MOVE ? undefined : "the Wumpus or a bat has yet to answer"),
  },
  {
    name: "the pits are apart, and so are the bats, unless placed together",
    check({ rooms, notes }) {
      if (notes[ARRANGED] === 1) return undefined;
      if (rooms[PIT1] === rooms[PIT2]) return `both pits are in room ${rooms[PIT1]}`;
      return rooms[BATS1] === rooms[BATS2] ? `both bats are in room ${rooms[BATS1]}` : undefined;
    },
  },
  {
    name: "an arrival leaves a living player with no Wumpus, pit or lying arrow",
    check({ rooms, notes }) {
      const room = rooms[PLAYER];
      // Only an arrival, or a start at random, marks the player's own room as free of pits.
      if (notes[OVER] === 1 || !has(notes[PITLESS], room)) return undefined;
      for (const piece of [WUMPUS, PIT1, PIT2, ARROW]) {
        if (rooms[piece] === room) return `player and ${PIECES[piece]} are both in room ${room}`;
      }
      return undefined;
    },
  },
  {
    name: "the player has been told only what is true",
    check({ rooms, notes }) {
      if (notes[ROOM] !== rooms[PLAYER]) return `the player is in room ${rooms[PLAYER]}, not ${notes[ROOM]}`;
      if ((notes[ARMED] === 1) !== (rooms[ARROW] === HELD)) return "the player is wrong about holding the arrow";
      if (!has(notes[LAIRS], rooms[WUMPUS])) return `the Wumpus's room, ${rooms[WUMPUS]}, was ruled out`;
      const pit = has(notes[PITLESS], rooms[PIT1]) ? rooms[PIT1] : rooms[PIT2];
      return has(notes[PITLESS], pit) ? `a pit's room, ${pit}, was ruled out` : undefined;
    },
  },
];
