// What an exported file carries besides the page itself.
import type { Scene } from "../../core/scene.js";

/** The element that holds it, as JSON, gzipped and in base 64. */
export const BUNDLE_ID = "bundle";

export interface PageBundle {
  /** The worker's script, with any `--load` files in it. */
  readonly engine: string;
  /** Tells its saved games from those of pages with other `--load` files. */
  readonly code: string;
  readonly exhibits: readonly Exhibit[];
  /** Its exhibits are one chain, and it opens on the first of them. */
  readonly isChain?: boolean;
  /** Without it, each visit draws a seed. */
  readonly seed?: number;
  /** Whom to play, unless the address says. */
  readonly as?: string;
  readonly recording?: { readonly name: string; readonly text: string };
  /** The scheduler's scenarios, encoded, by name. */
  readonly puzzles: Record<string, unknown>;
}

/** One scenario of an exported page. */
export interface Exhibit {
  readonly name: string;
  readonly description: string;
  readonly game: string;
  readonly gameSummary: string;
  /** From `encodeScenario`. */
  readonly scenario: unknown;
  /** Likewise. With it, the page can change the scenario's options. */
  readonly recipe?: unknown;
  /** Tells its game in progress from those of other scenarios with the same name. */
  readonly fingerprint: string;
  readonly playable: boolean;
  /** The name of the exhibit to which a win leads. */
  readonly next?: string;
  /** The picture on its card, in a gallery. */
  readonly cover?: Scene;
}
