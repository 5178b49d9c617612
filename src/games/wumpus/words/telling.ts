import type { Json, Telling } from "../../../core/telling.js";
import { TUNNELS } from "../rules/cave.js";
import { isWitnessed, type WumpusEvent } from "../rules/events.js";
import { ARMED, ROOM, warningsIn } from "../rules/notebook.js";
import {
  ARROW,
  BATS1,
  BATS2,
  PIT1,
  PIT2,
  PLAYER,
  pieceOfBat,
  roomOfOtherBat,
  type World,
  WUMPUS,
} from "../rules/world.js";
import { narrate } from "./narration.js";
import { scene } from "./scene.js";

function view({ rooms, notes }: World, creature: number): Json {
  if (creature === PLAYER) {
    const room = notes[ROOM];
    return { room, tunnels: TUNNELS[room], warnings: warningsIn(notes), hasArrow: notes[ARMED] === 1 };
  }
  const room = rooms[creature === WUMPUS ? WUMPUS : pieceOfBat(creature)];
  const own = { room, tunnels: TUNNELS[room], playerHere: room === rooms[PLAYER] };
  return creature === WUMPUS ? own : { ...own, otherBat: roomOfOtherBat(rooms, creature) };
}

export const telling: Telling<World, WumpusEvent> = {
  view,
  state: ({ rooms }) => ({
    player: rooms[PLAYER],
    wumpus: rooms[WUMPUS],
    pits: [rooms[PIT1], rooms[PIT2]],
    bats: [rooms[BATS1], rooms[BATS2]],
    arrow: rooms[ARROW],
  }),
  witness: (_, event) => (isWitnessed(event) ? event : undefined),
  narrate,
  scene,
};
