import { type EventCodes, type EventOf, eventCodes, type Tally } from "../../../core/events.js";
import { ROOM_COUNT } from "./cave.js";

export const EVENTS = {
  started: { fields: ["room"], tally: "visits" },
  placed: { fields: [] },
  walked: { fields: ["room", "from"], tally: "visits" },
  snatched: { fields: ["room", "from"], tally: "visits", interrupts: true },
  pickedUp: { fields: ["room"] },
  noArrow: { fields: [] },
  arrowFlew: { fields: ["room", "aimed"] },
  arrowFell: { fields: ["room"] },
  guessed: { fields: ["room"] },
  wumpusWoke: { fields: [] },
  wumpusMet: { fields: ["room"], interrupts: true },
  wumpusFled: { fields: [] },
  wumpusMoved: { fields: ["room", "from"] },
  wumpusSlain: { fields: ["room"] },
  batSpared: { fields: ["room", "bat"] },
  batSettled: { fields: ["room", "from", "bat"] },
  batFlitted: { fields: ["room", "from", "bat"] },
  died: { fields: ["room"], tally: "deaths" },
  lost: { fields: ["cause"], tally: "losses" },
  won: { fields: ["means"], tally: "wins" },
} as const;

export type WumpusEvent = EventOf<typeof EVENTS>;

export const EVENT: EventCodes<typeof EVENTS> = eventCodes(EVENTS);

/** The `cause` of a `lost` event. */
export const EATEN = 0;
export const FELL = 1;
export const SHOT_SELF = 2;
export const GUESSED_WRONG = 3;
const CAUSES = ["killed by the Wumpus", "fell into a pit", "hit by own arrow", "guessed wrong"];

/** The `means` of a `won` event. */
export const BY_ARROW = 0;
export const BY_GUESS = 1;
const MEANS = ["shot the Wumpus", "guessed its room"];

const UNSEEN: ReadonlySet<WumpusEvent["type"]> = new Set(["wumpusMoved", "batSpared", "batSettled", "batFlitted"]);

/** No event is half secret: what the player must not learn is an event of its own. */
export function isWitnessed(event: WumpusEvent): boolean {
  return !UNSEEN.has(event.type);
}

// A room is counted under its own number, so index 0 stays empty.
const BY_ROOM = { size: ROOM_COUNT + 1, byPlace: true, label: (room: number) => `room ${room}` };

export const TALLIES: readonly Tally[] = [
  { name: "visits", title: "Rooms visited", ...BY_ROOM },
  { name: "deaths", title: "Where the player dies", ...BY_ROOM },
  { name: "losses", title: "Why games are lost", featured: true, size: CAUSES.length, label: (cause) => CAUSES[cause] },
  { name: "wins", title: "How games are won", featured: true, size: MEANS.length, label: (means) => MEANS[means] },
];
