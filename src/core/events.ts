/** One kind of thing that can happen. In a tick it is a code and up to three integers. */
interface EventKind {
  readonly fields: readonly string[];
  /** The tally that counts this event, or several that do. */
  readonly tally?: string | readonly string[];
  /** A player who witnesses it loses the commands typed ahead in real time. */
  readonly interrupts?: boolean;
}

/** A game's events by type. An event's code is its position here, and digests depend on it: only ever append. */
export type EventKinds = Readonly<Record<string, EventKind>>;

/** For a game that says nothing of events. Its digest follows its rule columns instead. */
export const NO_EVENTS: EventKinds = {};

/** An event as a viewer gets it: its type, and a number for each field. */
export type GameEvent = { readonly type: string; readonly [field: string]: string | number };

/** The union of a game's events, given its kinds `as const`. */
export type EventOf<Kinds extends EventKinds> = {
  [Type in keyof Kinds & string]: { readonly type: Type } & { readonly [F in Kinds[Type]["fields"][number]]: number };
}[keyof Kinds & string];

export type EventCodes<Kinds extends EventKinds> = { readonly [Type in keyof Kinds]: number };

export function eventCodes<Kinds extends EventKinds>(kinds: Kinds): EventCodes<Kinds> {
  return Object.fromEntries(Object.keys(kinds).map((type, code) => [type, code])) as EventCodes<Kinds>;
}

/**
 * A row of counters over events, from which a stress test answers a designer's question. Stored counts go by position,
 * so only ever append to a game's tallies.
 */
export interface Tally {
  readonly name: string;
  /** A heading for people: "Where the player is caught". */
  readonly title: string;
  /** The field of its events that it counts by. The default is the first. */
  readonly field?: string;
  /** Counts only the events whose first field has this value, such as the player's own moves. It needs `field`. */
  readonly only?: number;
  /** The counted field runs from 0 to `size - 1`. Other values are not counted. */
  readonly size: number;
  label(index: number): string;
  /** Its indexes are the ids of the scene's places, so it can be drawn as a heat map. */
  readonly byPlace?: boolean;
  /** A heading for the indexes that were never counted ("Rooms never entered"), where those are of interest. */
  readonly unusedTitle?: string;
  /** It is shown before the others. A plain summary has room for only a few. */
  readonly featured?: boolean;
}
