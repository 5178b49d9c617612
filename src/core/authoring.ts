/** The user's choices among the ways to write a line-based format, by the names of their flags. The game gives them a type. */
export type Dialect = object;

/** How a game's worlds are written out. Whatever it writes, its `Format` reads back. */
export interface Authoring<Setup> {
  /** A document for which `Game.vary` makes a new world of these sizes from each seed. */
  recipe(sizes: Readonly<Record<string, number>>): Record<string, unknown>;
  /** At least how many bytes the document takes, so that one far too large is refused before it is made. */
  leastBytes(setup: Setup): number;
  /** The game's part of a scenario file. */
  document(setup: Setup): object;
  /** The world in the game's line-based format, in pieces. */
  text(setup: Setup, dialect?: Dialect): Iterable<string>;
  /** What of this world that format cannot hold: "names". */
  lostInText(setup: Setup): string[];
  /** The options whose values become part of the written world. */
  readonly absorbedOptions: readonly string[];
}
