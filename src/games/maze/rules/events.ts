import { type EventCodes, type EventOf, eventCodes } from "../../../core/events.js";

export const EVENTS = {
  /** The player starts in a room, or walks into it. */
  visited: { fields: ["room"], tally: "visits" },
  moved: { fields: ["creature", "door", "to"], tally: "doors" },
  escaped: { fields: ["creature", "door", "from"], tally: "doors" },
  pickedUp: { fields: ["key"], tally: "keysTaken" },
  dropped: { fields: ["key"] },
  unlocked: { fields: ["key", "door"], tally: "keysUsed" },
  locked: { fields: ["key", "door"], tally: "keysUsed" },
  led: { fields: ["creature"] },
  abandoned: { fields: ["creature"] },
  captured: { fields: ["room", "guards", "escapees"], tally: "captures" },
  /** One for each creature, guards too, in the room of a capture. */
  sentHome: { fields: ["creature", "from", "to"] },
  /** The player loses a life to the capture in `room`. */
  caught: { fields: ["guard", "room", "times"], tally: ["catchers", "catches"], interrupts: true },
  shadowed: { fields: ["guard", "target"] },
  /** Footsteps start behind a door of the room where the player has stayed. */
  heard: { fields: ["door"] },
  won: { fields: ["rescued"], tally: "rescued" },
  lost: { fields: ["room"], tally: "lastCatch" },
  /** A guard's seat raises the alarm. */
  shouted: { fields: ["creature", "room"] },
} as const;

export type MazeEvent = EventOf<typeof EVENTS>;

export const EVENT: EventCodes<typeof EVENTS> = eventCodes(EVENTS);
