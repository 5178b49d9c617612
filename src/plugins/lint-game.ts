import type { Behaviour, Role } from "../core/behaviour.js";
import type { GameDefinition } from "../core/definition.js";
import { InputError, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Telling } from "../core/telling.js";
import { nearest, quote } from "../core/words.js";
import type { Extension } from "../define/extensions.js";
import { markImpure } from "../engine/behaviours/chart.js";
import { compileBehaviour } from "../engine/behaviours/compile.js";
import { strayEvents } from "./lint-events.js";
import { slipsIn } from "./lint-machine.js";
import { impurityOf } from "./purity.js";

const TELLING_MEMBERS = Object.keys({
  state: true,
  view: true,
  narrate: true,
  message: true,
  scene: true,
  picture: true,
  witness: true,
} satisfies Record<keyof Telling<unknown>, true>);

const GAME_MEMBERS = Object.keys({
  name: true,
  summary: true,
  options: true,
  format: true,
  events: true,
  roles: true,
  invariants: true,
  commands: true,
  telling: true,
  seats: true,
  layers: true,
  cast: true,
  open: true,
  start: true,
  isAsked: true,
  resolve: true,
  vet: true,
  messages: true,
  hearing: true,
  metrics: true,
  values: true,
  tallies: true,
  ablations: true,
  suggestPlayer: true,
  formerly: true,
  vary: true,
  analysis: true,
  authoring: true,
  course: true,
  learning: true,
  shrink: true,
  moves: true,
  disciplines: true,
  maths: true,
  warren: true,
} satisfies Record<keyof GameDefinition | keyof Extension, true>);

/** Warnings of members that nothing reads. A game may have helpers of its own, so only a near miss gets one. */
export function strayMembers(game: Game): string[] {
  return Object.keys(game).flatMap((key) => {
    const meant = TELLING_MEMBERS.includes(key) ? `telling.${key}` : nearest(key, GAME_MEMBERS);
    if (meant === undefined || GAME_MEMBERS.includes(key)) return [];
    return `The game ${quote(game.name)} has ${quote(key)}, which Warren does not read. Did you mean ${quote(meant)}?`;
  });
}

/** The behaviours that a user's file has added to a game, with their roles. */
function addedTo(game: Game, before: Game | undefined): [Behaviour<unknown>, Role<unknown, unknown>][] {
  const known = new Set(before?.roles.flatMap(({ behaviours }) => behaviours));
  return game.roles.flatMap((role) =>
    role.behaviours.filter((one) => !known.has(one)).map((one): [typeof one, typeof role] => [one, role]),
  );
}

/** Checks each new behaviour by itself, and returns its warnings. */
export function lintBehaviours(game: Game, before: Game | undefined): string[] {
  return addedTo(game, before).flatMap(([behaviour, role]) => {
    try {
      return warningsOf(behaviour, lint(behaviour, role));
    } catch (error) {
      throw new InputError(`The behaviour ${quote(String(behaviour.name))} cannot run. ${messageOf(error)}`);
    }
  });
}

/** Checks the same behaviours in the `whole` game, where it is known who may talk to them. `compiles` tables them too. */
export function lintInGame(whole: Game, game: Game, before: Game | undefined, compiles: boolean): string[] {
  return addedTo(game, before).flatMap(([behaviour, role]) => {
    if (compiles) compileBehaviour(whole, behaviour.name);
    return warningsOf(behaviour, strayEvents(whole, behaviour, (behaviour.senses ?? role.senses).percepts));
  });
}

function warningsOf({ name }: Behaviour<unknown>, slips: readonly string[]): string[] {
  return slips.map((slip) => `The behaviour ${quote(String(name))} may not do what you mean. ${slip}`);
}

function lint(behaviour: Behaviour<unknown>, role: Role<unknown, unknown>): string[] {
  const { machine, senses = role.senses } = behaviour;
  if (typeof machine?.transition !== "function")
    throw new Error("Its `machine` must come from xstate's createMachine.");
  if (!Array.isArray(senses?.percepts) || typeof senses.perceive !== "function")
    throw new Error("Its `senses` need a list of `percepts` and a `perceive` function.");
  const impurity = impurityOf(machine);
  if (impurity !== undefined) markImpure(machine, impurity);
  return slipsIn(machine);
}
