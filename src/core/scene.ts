import type { GameEvent } from "./events.js";

/** What every view draws: one viewer's picture of one moment. It is plain data, and all its strings are plain text. */
export interface Scene {
  /** On a "grid" the places are adjoining squares at whole coordinates, and there are no links. */
  readonly shape: "graph" | "grid";
  /** What the world is made of, for a view that draws pictures. */
  readonly look?: "stone" | "cave" | "planet";
  /** The pictures that tokens, signs and flourishes call for by name. Those of the built-in games need no entry. */
  readonly figures?: Figures;
  readonly places: readonly Place[];
  readonly links: readonly Link[];
  readonly tokens: readonly Token[];
  /** The beats that creatures walk, for a viewer who may know them. */
  readonly routes?: readonly Route[];
  /** For a grid or a network that has no places and tokens: the whole of it as a picture. */
  readonly raster?: Raster;
  /** What this game calls each kind of token, where that is not the kind's own name. */
  readonly legend?: Readonly<Partial<Record<Token["kind"], string>>>;
  /** A few short lines: "Lives: 4 of 5". */
  readonly status: readonly string[];
  /** The player's commands that belong to nothing drawn, such as `wait`. */
  readonly actions: readonly Action[];
  /** The player's buttons, which keep their places from tick to tick. The default is a button for each action. */
  readonly controls?: readonly ControlGroup[];
  /** What deserves a flourish, of the events in `Bounds`. Once the game is over, the last one tells how it ended. */
  readonly moments?: readonly Flourish[];
  /** The messages that are on their way. Warren fills this in. */
  readonly signals?: readonly Signal[];
  /** The answer to `Bounds.search`, from the whole world and not only from this neighbourhood. */
  readonly found?: readonly Landmark[];
  /** The place to keep in sight. */
  readonly focus?: number;
  /** Set when this is only a neighbourhood of a larger world: how many places that has. */
  readonly totalPlaces?: number;
}

/** A command that the player may give now. The first action of a thing is what a click on it does. */
export interface Action {
  readonly label: string;
  readonly command: string;
  /** It can end the game, so a view that is clicked asks first, with these words. */
  readonly warning?: string;
  /** The command goes on with the names of up to `most` places and, if `counted`, with their number before them. */
  readonly picks?: { readonly prompt: string; readonly most: number; readonly counted?: boolean };
}

export interface ControlGroup {
  readonly title: string;
  /** A button with no action is greyed out, and one with several offers the choice. */
  readonly buttons: readonly { readonly face: string; readonly actions: readonly Action[] }[];
}

export interface Flourish {
  /** A few words: "Caught!" */
  readonly text: string;
  readonly tone: "good" | "bad" | "odd";
  readonly place?: number;
  readonly figure?: string;
  /** "#rrggbb", for the figure. */
  readonly colour?: string;
}

/** A message on its way. It comes from a place or, for a viewer who cannot tell where, through a link. */
export interface Signal {
  readonly word: string;
  readonly place?: number;
  readonly link?: number;
  /** The other places in which it will be heard. */
  readonly towards: readonly number[];
}

/** Something that a viewer can search for and go to. */
export interface Landmark {
  readonly name: string;
  readonly kind: Token["kind"] | "exit" | "place";
  readonly place: number;
  readonly at?: Place["at"];
  readonly creature?: number;
}

export type Figures = Readonly<Record<string, Figure>>;

/** A small picture, from the back to the front, in a box from -20 to 20 with y growing downwards. */
export type Figure = readonly Stroke[];

export interface Stroke {
  /** SVG path data: "M-9,9L0,-9L9,9z". It is filled, unless it has a `width`. */
  readonly path: string;
  /** "#rrggbb". The default is the colour of the token. */
  readonly colour?: string;
  /** Makes it a line, this wide. */
  readonly width?: number;
  /** False leaves the dark edge off a filled path. */
  readonly outline?: boolean;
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
  /** The names of figures to draw in place of the notes. */
  readonly signs?: readonly string[];
  readonly actions?: readonly Action[];
  /** What a click tries when there is no action, so that the player is told why not. */
  readonly attempt?: Action;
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
  readonly attempt?: Action;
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
  /** What the rules are doing with it, whatever its machine chose: "sent home". A roster says this in place of its state. */
  readonly plight?: string;
  /** The name of one of the scene's figures, drawn in place of the glyph by a view that can. */
  readonly figure?: string;
  /** "#rrggbb", in place of its kind's colour. */
  readonly colour?: string;
  readonly holds?: string;
  /** It lies dead, or it is only remembered to be here. */
  readonly pose?: "fallen" | "remembered";
  readonly actions?: readonly Action[];
  readonly attempt?: Action;
}

export interface Route {
  readonly creature: number;
  readonly name: string;
  /** That of its token, if no other has it. */
  readonly glyph?: string;
  /** Places, in the order in which they are visited, round and round. */
  readonly stops: readonly number[];
}

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** From the ground up. */
  readonly layers: readonly Layer[];
  /**
   * Set when the squares are the nodes of a network, in rows of which the last may be short. A view that can draws them
   * apart, joined by the links, whose ends come pair by pair. A large network has its links left out.
   */
  readonly network?: {
    readonly nodes: number;
    readonly links?: readonly number[];
    /** By node, where they are few. */
    readonly names?: readonly string[];
  };
}

export interface Layer {
  /** Whether a paint fills its square, or stands on it. */
  readonly shape: "square" | "dot";
  /** `colour` is "#rrggbb", and `glyph` is one ASCII character for a terminal. */
  readonly paints: readonly { readonly label: string; readonly colour: string; readonly glyph: string }[];
  /** Row by row from the top left: an index into `paints`, or -1 for nothing. */
  readonly squares: readonly number[];
}

/** How much of a world a scene may hold, and what else is wanted of it. */
export interface Bounds {
  readonly maxPlaces: number;
  /** The place at the middle of the neighbourhood. The default is the player's. */
  readonly around?: number;
  /** What the viewer witnessed of the last tick, for `moments`. */
  readonly events?: readonly GameEvent[];
  /** Asks for `found`: the things whose names hold this text, which is in lower case. With "", the chief ones. */
  readonly search?: string;
  /** For an overview: places from all over the world will do better than a neighbourhood, if they have positions. */
  readonly scattered?: boolean;
}

/** Every action in a scene, each command once. */
export function actionsOf({ places, links, tokens, actions, controls = [] }: Scene): Action[] {
  const things = [...places, ...links, ...tokens, { actions }, ...controls.flatMap(({ buttons }) => buttons)];
  const byCommand = new Map<string, Action>();
  for (const action of things.flatMap((thing) => thing.actions ?? [])) {
    if (!byCommand.has(action.command)) byCommand.set(action.command, action);
  }
  return [...byCommand.values()];
}
