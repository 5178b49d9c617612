// What a game gets for each member that its definition leaves out.
import { createMachine } from "xstate";
import { NO_SENSES, type Role, STAY } from "../core/behaviour.js";
import { type Commands, refuse } from "../core/commands.js";
import type { GameDefinition, RoleDefinition } from "../core/definition.js";
import { NO_EVENTS } from "../core/events.js";
import type { Cast, Game } from "../core/game.js";
import type { Json } from "../core/telling.js";
import { listed } from "../core/words.js";
import { plainSeating } from "./plain-seating.js";
import { plainTelling } from "./plain-telling.js";

export function completeGame(definition: GameDefinition): Game {
  const { commands = ["wait"], roles = [plainRole()] } = definition;
  const game = filled<Game>(definition as Partial<Game>, {
    summary: "your own",
    options: {},
    format: { compile: (_, { options, files }) => ({ ...options, ...files }) },
    events: NO_EVENTS,
    roles,
    invariants: [],
    start() {},
    isAsked: () => true,
  });
  const cast = (setup: unknown): Cast => completeCast(definition.cast?.(setup) ?? {}, definition, roles);
  const players = new WeakMap<object, number>();
  const open: Game["open"] = (setup, columns) => {
    const world = definition.open(setup, columns);
    players.set(Object(world), cast(setup).player ?? 0);
    return world;
  };
  const knownTo = (world: unknown): Json => whole.telling.view(world, players.get(world as object) ?? 0);
  const plain = plainTelling(() => whole, definition.layers, definition.telling?.view && knownTo);
  const telling = filled(definition.telling ?? {}, plain);
  const whole: Game = extended(game, {
    cast,
    open: typeof definition.open === "function" ? open : definition.open,
    commands: Array.isArray(commands) ? wordCommands(commands) : (commands as Commands<unknown>),
    telling,
    seats: filled(
      (definition as Partial<Game>).seats ?? {},
      plainSeating(() => whole, definition),
    ),
  });
  return whole;
}

/** Hides a role's own kind of view, so that a game can list roles whose views differ. */
export function defineRole<World, View = World>(definition: RoleDefinition<World, View>): Role<World, unknown> {
  const given = definition as Partial<Role<World, unknown>>;
  return filled(given, { view: (world) => world, senses: NO_SENSES, tactics: {} });
}

/**
 * A copy with more members. Its methods may be a class's, so it keeps its prototype. It is made by a spread, because V8
 * turns a large object into a slow dictionary when members are assigned one by one.
 */
export function extended<Given extends object, More extends object>(given: Given, more: More): Given & More {
  return Object.setPrototypeOf({ ...given, ...more }, Object.getPrototypeOf(given));
}

function filled<Whole extends object>(given: Partial<Whole>, defaults: Partial<Whole>): Whole {
  const missing = Object.entries(defaults).filter(([key]) => Reflect.get(given, key) === undefined);
  return (missing.length === 0 ? given : extended(given, Object.fromEntries(missing))) as Whole;
}

function plainRole(): Role<unknown, unknown> {
  const machine = createMachine({ id: "random", meta: { tactic: "random" } });
  return defineRole({
    name: "creature",
    tactics: { random: (_, self) => self.pick(self.intents) ?? STAY },
    behaviours: [{ name: "random", summary: "gives any legal command, at random", machine }],
  });
}

function completeCast(given: Partial<Cast>, { cast, commands }: GameDefinition, roles: Game["roles"]): Cast {
  const firstOf = (kind?: string): string => (roles.find(({ name }) => name === kind) ?? roles[0])?.behaviours[0]?.name;
  let size = 0;
  const kinds = Object.entries(given.kinds ?? {}).map(([kind, { capacity, behaviour = firstOf(kind) }]) => {
    if (!Number.isInteger(capacity) || capacity < 0) throw new RangeError(`The capacity for ${kind} is ${capacity}.`);
    size += capacity;
    return { kind, behaviour, end: size };
  });
  const kindOf = (creature: number): (typeof kinds)[number] | undefined => kinds.find(({ end }) => creature < end);
  const whole: Cast = filled(given, {
    size: Math.max(1, size),
    outcomes: ["won", "lost"],
    name: (creature) => (creature === whole.player ? "Player" : `${kindOf(creature)?.kind ?? "creature"} ${creature}`),
    behaviour: (creature) => kindOf(creature)?.behaviour ?? firstOf(),
    ...(cast === undefined && commands !== undefined && { player: 0 }),
  });
  return whole;
}

function wordCommands(words: readonly string[]): Commands<unknown> {
  const intents = [...words.keys()];
  const typed = words.map((word) => word.toLowerCase());
  const help = `Try ${listed([...words.slice(1), words[0], "quit"], "or")}.`;
  return {
    interpret(_, line) {
      if (typed.includes(line)) return { kind: "move", intent: typed.indexOf(line) };
      if (line === "help") return { kind: "query", text: help, pauses: true };
      return line === "quit" ? { kind: "quit" } : refuse(help);
    },
    completions: () => [...words],
    legal: () => intents.slice(),
    spell: (_world, _creature, intent) => words[intent] ?? String(intent),
  };
}
