/** One word, with no payload. It arrives in the next tick. */
export interface Message {
  readonly word: string;
  /** `NOBODY` for the rules. */
  readonly sender: number;
  /** The one creature that it is for. Without it, it is for all who can hear. */
  readonly to?: number;
}

/** A message that has been sent, as a viewer gets it. */
export interface SentMessage extends Message {
  /** Where its sender stood, or `NOWHERE`. */
  readonly place: number;
  readonly hearers: readonly number[];
  /** By hearer, in a game whose `hearing` has `through`. */
  readonly through?: readonly number[];
}

/** What one viewer knows of a message. A spectator knows all but `through`, and a seat what its creature could tell. */
export interface KnownMessage {
  readonly word: string;
  readonly sender?: number;
  readonly to?: number;
  readonly place?: number;
  readonly hearers?: readonly number[];
  /** The link through which it came. A seat that is told this is told neither the sender nor the place. */
  readonly through?: number;
}

/** What a creature can tell of a word that has reached it. Of several senders, the lowest-numbered counts. */
export interface Heard {
  readonly sender: number;
  readonly place: number;
  /** The tick in which it arrived. */
  readonly tick: number;
}

/** How sound carries in a game. */
export interface Hearing<World> {
  /** The id of a place in the scene, or `NOWHERE`. */
  placeOf(world: World, creature: number): number;
  /** Who can hear a creature. The sender itself is passed over. */
  hearers(world: World, sender: number): readonly number[];
  /** For prose: the id of the link through which the sound from a place reaches a hearer, or -1. */
  through?(world: World, hearer: number, place: number): number;
}
