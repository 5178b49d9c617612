import { type EventCodes, type EventOf, eventCodes, type Tally } from "../../../core/events.js";
import type { Setup } from "../setup.js";
import { squareName } from "./world.js";

/** A `place`, and the `from` of a move, is the number of a square. Runners are numbered as in the roster. */
export const EVENTS = {
  moved: { fields: ["place", "runner", "from"], tally: "visits" },
  blocked: { fields: ["runner", "place"] },
  pickedUp: { fields: ["runner", "place"], tally: "pickUps" },
  caught: { fields: ["place", "runner", "by"], tally: "eliminations" },
  eliminated: { fields: ["runner"], tally: "eliminated" },
  robbed: { fields: ["runner", "by", "carrots"], tally: "thefts" },
  shifted: { fields: ["place", "from"] },
  won: { fields: ["runner", "place"] },
} as const;

export type RaceEvent = EventOf<typeof EVENTS>;

export const EVENT: EventCodes<typeof EVENTS> = eventCodes(EVENTS);

export function tallies(setup: Setup): Tally[] {
  const bySquare = {
    size: setup.width * setup.height,
    label: (square: number) => squareName(setup, square),
    byPlace: true,
  };
  const byRunner = { size: setup.runners.length, label: (runner: number) => setup.runners[runner].title };
  return [
    { name: "visits", title: "Where runners step", ...bySquare },
    { name: "eliminations", title: "Where runners are eliminated", ...bySquare },
    { name: "eliminated", title: "Who is eliminated", featured: true, ...byRunner },
    { name: "pickUps", title: "Who picks up a carrot", featured: true, ...byRunner },
    { name: "thefts", title: "Whose carrot is stolen", ...byRunner },
  ];
}
