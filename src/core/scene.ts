/** What every view draws: one viewer's picture of one moment. It is plain data, and all its strings are plain text. */
export interface Scene {
  /** On a "grid" the places are adjoining squares at whole coordinates, and there are no links. */
  readonly shape: "graph" | "grid";
  readonly places: readonly Place[];
  readonly links: readonly Link[];
  readonly tokens: readonly Token[];
  /** The beats that creatures walk, for a viewer who may know them. */
  readonly routes?: readonly Route[];
  /** For a grid too large for places and tokens, which are then empty: the whole of it as a picture. */
  readonly raster?: Raster;
  /** What this game calls each kind of token, where that is not the kind's own name. */
  readonly legend?: Readonly<Partial<Record<Token["kind"], string>>>;
  /** A few short lines: "Lives: 4 of 5". */
  readonly status: readonly string[];
  /** The player's commands that belong to nothing drawn, such as `wait`. */
  readonly actions: readonly Action[];
  /** The place to keep in sight. */
  readonly focus?: number;
  /** Set when this is only a neighbourhood of a larger world: how many places that has. */
  readonly totalPlaces?: number;
}

/** A command that the player may give now. The first action of a thing is what a click on it does. */
export interface Action {
  readonly label: string;
  readonly command: string;
}

export interface Place {
  readonly id: number;
  readonly name: string;
  /** With y growing downwards and neighbours about 1 apart. Without it, a view lays the place out itself. */
  readonly at?: readonly [x: number, y: number];
  /** The viewer knows of it, but has not been there. */
  readonly unexplored?: boolean;
  /** Short remarks: "stench", "footsteps". */
  readonly notes?: readonly string[];
  readonly actions?: readonly Action[];
}

export interface Link {
  readonly id: number;
  readonly name: string;
  readonly from: number;
  /** May equal `from`. Null leads out of the world. */
  readonly to: number | null;
  readonly locked?: boolean;
  readonly exit?: boolean;
  readonly actions?: readonly Action[];
}

export interface Token {
  /** The same from frame to frame, so that a view can animate it. */
  readonly id: string;
  readonly name: string;
  readonly kind: "player" | "friend" | "foe" | "item" | "hazard" | "goal";
  /** One to four ASCII characters: "@", "B(C)". */
  readonly glyph: string;
  readonly place: number;
  /** Which creature it is, if it is one. */
  readonly creature?: number;
  /** "following Mara", "opens the gate" */
  readonly note?: string;
  readonly actions?: readonly Action[];
}

export interface Route {
  readonly creature: number;
  readonly name: string;
  /** Places, in the order in which they are visited, round and round. */
  readonly stops: readonly number[];
}

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** From the ground up. */
  readonly layers: readonly Layer[];
}

export interface Layer {
  /** Whether a paint fills its square, or stands on it. */
  readonly shape: "square" | "dot";
  /** `colour` is "#rrggbb", and `glyph` is one ASCII character for a terminal. */
  readonly paints: readonly { readonly label: string; readonly colour: string; readonly glyph: string }[];
  /** Row by row from the top left: an index into `paints`, or -1 for nothing. */
  readonly squares: readonly number[];
}

/** How much of a world a scene may hold. */
export interface Bounds {
  readonly maxPlaces: number;
  /** The place at the middle of the neighbourhood. The default is the player's. */
  readonly around?: number;
}
