// A game as its author may write it: a `Game` in which all but the name, the state and the step can be left out.
import type { Role } from "./behaviour.js";
import type { Commands } from "./commands.js";
import type { Cast, Game, StepResult, Tick } from "./game.js";
import type { Option } from "./options.js";
import type { Layer } from "./scene.js";
import type { Telling } from "./telling.js";

type Needed = "name" | "open";
type Loosened = "options" | "roles" | "cast" | "commands" | "telling" | "resolve";

export interface GameDefinition<Setup = unknown, World = unknown, Event = unknown>
  extends Pick<Game<Setup, World, Event>, Needed>,
    Partial<Omit<Game<Setup, World, Event>, Needed | Loosened>> {
  /** In a game with no `format`, their values are the setup. */
  readonly options?: OptionsFor<Setup> | Readonly<Record<string, Option>>;
  /** A role may be typed with only the part of the world that it reads, so the world's type comes from `open`. */
  readonly roles?: readonly Role<NoInfer<World>, unknown>[];
  /** Plays a round. It may also return the name of an outcome, or nothing if the run goes on. */
  resolve(world: World, tick: Tick): StepResult;
  /** The default is one creature, who is the player if the game has `commands`. */
  cast?(setup: Setup): Partial<Cast>;
  /** A list of words makes each a command, whose intent is its place in the list. The first does nothing. */
  readonly commands?: readonly string[] | Commands<World>;
  /** For a world with a grid or a network: how to draw it, from the ground up. The default is a dot for each creature. */
  layers?(world: World): Layer[];
  /** By default the state is the world's columns, which every creature may see, and the rest is made from that. */
  readonly telling?: Partial<Telling<World, Event>>;
}

/** From this TypeScript works out a setup that has no type of its own: each value is of the type of its default. */
type OptionsFor<Setup> = { readonly [Name in keyof Setup]: Option & { readonly default?: Setup[Name] } };

/** Without `view` its creatures see the whole world. Without `senses` their one percept is "tick". */
export type RoleDefinition<World, View> = Pick<Role<World, View>, "name" | "behaviours"> & Partial<Role<World, View>>;

/** The setup of a game with no `format`: the values of its options, given `as const`. */
export type OptionValues<Options extends Readonly<Record<string, Option>>> = {
  readonly [Name in keyof Options]:
    | ValueOf<Options[Name]>
    | (Options[Name] extends { default: unknown } ? never : undefined);
};

type ValueOf<Given extends Option> = Given extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Given extends { kind: "file" }
    ? readonly RowOf<Given>[]
    : Given extends { kind: "behaviour" }
      ? string
      : Given extends { kind: "boolean" }
        ? boolean
        : number;

type RowOf<Given> = Given extends { rows: "links" }
  ? readonly [string, string]
  : Given extends { rows: infer Types }
    ? { readonly [Name in keyof Types]: Types[Name] extends "number" ? number : string }
    : readonly string[];
