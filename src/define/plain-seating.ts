// What a game gets for its other creatures' seats when it does not say. Its own words were written for its player, and may
// tell what only the player knows. So these rest on nothing but each creature's `view` and legal commands.
import { type Commands, refuse } from "../core/commands.js";
import type { GameDefinition } from "../core/definition.js";
import type { Game } from "../core/game.js";
import type { Seating } from "../core/seating.js";
import type { Json, Telling } from "../core/telling.js";
import { listed } from "../core/words.js";
import { plainTelling } from "./plain-telling.js";

const MAX_LISTED = 20;
const ENDINGS: Readonly<Record<string, string>> = { won: "The player has won.", lost: "The player has lost." };

export function plainSeating(game: () => Game, definition: GameDefinition): Seating {
  const { view, witness } = definition.telling ?? {};
  return {
    words: (creature) => ({
      commands: legalCommands(game().commands, creature),
      telling: tellingFor(game, definition, creature),
    }),
    hidesEvents: view !== undefined && witness === undefined && definition.seats?.words === undefined,
  };
}

function spelt(own: Commands<unknown>, world: unknown, creature: number): string[] {
  return own.legal(world, creature).map((intent) => own.spell(world, creature, intent));
}

function legalCommands(own: Commands<unknown>, creature: number): Commands<unknown> {
  return {
    interpret(world, line) {
      const commands = spelt(own, world, creature);
      const at = commands.findIndex((command) => command.toLowerCase() === line);
      if (at >= 0) return { kind: "move", intent: own.legal(world, creature)[at] };
      if (line === "quit") return { kind: "quit" };
      const help = `Try ${listed([...commands.slice(0, MAX_LISTED), "quit"], "or")}.`;
      return line === "help" ? { kind: "query", text: help, pauses: true } : refuse(help);
    },
    legal: (world) => own.legal(world, creature),
    spell: (world, _, intent) => own.spell(world, creature, intent),
  };
}

function tellingFor(game: () => Game, definition: GameDefinition, creature: number): Telling<unknown> {
  const { commands, telling, seats } = game();
  const hasSecrets = (definition.telling?.view ?? definition.telling?.witness) !== undefined;
  const view = (world: unknown): Json => telling.view(world, creature);
  const plain = plainTelling(game, definition.layers, hasSecrets ? view : undefined);
  return {
    view,
    state: (world) => telling.state(world),
    witness: (_, event) => (hasSecrets ? undefined : event),
    narrate(world, passage) {
      const ending = seats?.outcomeFor === undefined ? ENDINGS[`${passage.outcome}`] : undefined;
      if (ending === undefined) return plain.narrate(world, passage);
      return `${plain.narrate(world, { ...passage, outcome: null })}\n${ending}`;
    },
    scene(world, viewer, bounds) {
      const scene = hasSecrets ? plain.scene(world, viewer, bounds) : telling.scene(world, "spectator", bounds);
      return { ...scene, actions: spelt(commands, world, creature).map((command) => ({ label: command, command })) };
    },
  };
}
