import { STAY } from "../../core/behaviour.js";
import type { Learning, Observation, Task } from "../../core/learning.js";
import { ALL_ROOMS, lowest, only, ROOM_COUNT, type RoomSet, roomsIn, TUNNELS, withoutLowest } from "./rules/cave.js";
import { GUESS, intentOf, SHOOT } from "./rules/intents.js";
import { ARMED, ARROW_FELL, DRAFTS, LAIRS, PITLESS, ROOM, RUSTLES, STENCHES, VISITED } from "./rules/notebook.js";
import type { Setup, World } from "./rules/world.js";

/** The notebook's sets of rooms, by the names of their fields. */
const SETS = { visited: VISITED, stench: STENCHES, draft: DRAFTS, bats: RUSTLES, suspect: LAIRS, pitless: PITLESS };
const SET_WORDS = Object.values(SETS);

/** Each flight that never turns back, as the way taken from each room: 0 for the lowest-numbered way on. */
const FLIGHTS: number[][] = [[0], [1], [2]];
for (const flight of FLIGHTS) if (flight.length < 3) FLIGHTS.push([...flight, 0], [...flight, 1]);

function shot(from: number, flight: readonly number[]): number {
  const path = [0, from];
  for (const way of flight) path.push(TUNNELS[path[path.length - 1]].filter((room) => room !== path.at(-2))[way]);
  return intentOf(SHOOT, ...path.slice(2));
}

const ROOMS = roomsIn(ALL_ROOMS);
const lettered = (ways: readonly number[]): string => ways.map((way) => "abc"[way]).join("");
const ACTIONS = [
  "wait",
  ...[0, 1, 2].map((way) => `move ${lettered([way])}`),
  ...FLIGHTS.map((flight) => `shoot ${lettered(flight)}`),
  ...ROOMS.map((room) => `guess ${room}`),
];
/** Without the arrow, and with it. */
const MASKS = [0, 1].map((armed) => Uint8Array.from(ACTIONS, (name) => (name.startsWith("shoot") ? armed : 1)));

/** By the player's room, and then by action. */
const INTENTS = TUNNELS.map((tunnels, room) =>
  room === 0
    ? []
    : [STAY, ...tunnels, ...FLIGHTS.map((flight) => shot(room, flight)), ...ROOMS.map((lair) => intentOf(GUESS, lair))],
);

function mark(observation: Observation, field: number, rooms: RoomSet): void {
  for (let rest = rooms & ALL_ROOMS; rest !== 0; rest = withoutLowest(rest))
    observation[field * ROOM_COUNT + lowest(rest) - 1] = 1;
}

const task: Task<World> = {
  alwaysFits: true,
  fields: [
    ...["here", "arrow", ...Object.keys(SETS)].map((name) => ({ name, size: ROOM_COUNT, high: 1 })),
    { name: "hasArrow", size: 1, high: 1 },
  ],
  actions: ACTIONS,
  observe({ notes }, observation) {
    mark(observation, 0, only(notes[ROOM]));
    mark(observation, 1, only(notes[ARROW_FELL]));
    for (let set = 0; set < SET_WORDS.length; set++) mark(observation, 2 + set, notes[SET_WORDS[set]]);
    observation[observation.length - 1] = notes[ARMED];
  },
  allow: ({ notes }, mask) => mask.set(MASKS[notes[ARMED]]),
  intent: ({ notes }, action) => INTENTS[notes[ROOM]][action],
  score: (_, outcome) => (outcome === "won" ? 1 : outcome === "lost" ? -1 : 0),
};

export const learning: Learning<Setup, World> = { task: () => task };
