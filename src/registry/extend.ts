import { type Role, type Self, STAY, type Tactic } from "../core/behaviour.js";
import { InputError } from "../core/errors.js";
import type { Game, Invariant } from "../core/game.js";
import { quote, unknownName } from "../core/words.js";
import { stateNodes } from "../engine/behaviours/chart.js";
import { behaviourNames, compileBehaviour } from "../engine/behaviours/compile.js";
import type { BehaviourDefinition, InvariantDefinition, MetricDefinition, Turn } from "./extensions.js";

/** The role's own view, and the world from which a `Turn` is made. */
interface Outlook {
  readonly world: unknown;
  readonly view: unknown;
  readonly player: number;
}

/** The game with a user's behaviour in it, checked. */
export function withBehaviour(game: Game, definition: BehaviourDefinition): Game {
  const { name, machine, summary = "your own" } = definition;
  const base = game.roles.find((role) => role.name === definition.role);
  const refuse = (why: string): InputError => new InputError(`The behaviour ${quote(name)} cannot run. ${why}`);
  if (base === undefined)
    throw refuse(unknownName("role", definition.role, new Set(game.roles.map((role) => role.name))));
  if (behaviourNames(game).includes(name)) throw refuse(`${game.name} has a behaviour of that name already.`);
  if (typeof machine?.transition !== "function") throw refuse("Its `machine` must come from xstate's createMachine.");

  const tactics: Record<string, Tactic<Outlook>> = {};
  for (const [key, tactic] of Object.entries(base.tactics)) tactics[key] = ({ view }, self) => tactic(view, self);
  for (const [key, tactic] of Object.entries(definition.tactics ?? {})) {
    tactics[key] = (outlook, self) => intentOf(game, outlook, self.id, tactic(turnOf(game, outlook.world, self)));
  }
  const { senses } = definition;
  const role: Role<unknown, Outlook> = {
    name: base.name,
    view: (world, player) => ({ world, player, view: base.view(world, player) }),
    senses: {
      percepts: senses?.percepts ?? base.senses.percepts,
      perceive({ world, view }, self) {
        if (senses === undefined) return base.senses.perceive(view, self);
        const percept = senses.perceive(turnOf(game, world, self));
        if (!senses.percepts.includes(percept))
          throw new Error(unknownName("percept", String(percept), senses.percepts));
        return senses.percepts.indexOf(percept);
      },
    },
    tactics,
    behaviours: [{ name, summary, machine }],
  };
  const extended = { ...game, roles: [...game.roles, role as Role<unknown, unknown>] };
  const nodes = stateNodes(compileBehaviour(extended, name).chart.machine.root);
  const misplaced = nodes.find(({ config }) => "tactic" in config);
  if (misplaced !== undefined) throw refuse(`In the state ${quote(misplaced.key)}, write \`meta: { tactic: ... }\`.`);
  return extended;
}

export function withInvariant(game: Game, { name, check }: InvariantDefinition): Game {
  const invariant: Invariant<unknown> = {
    name,
    check(world) {
      const result = check(game.telling.state(world));
      if (result === false) return "its check returned false";
      return typeof result === "string" ? result : undefined;
    },
  };
  return { ...game, invariants: [...game.invariants, invariant] };
}

export function withMetric(game: Game, { name, read }: MetricDefinition): Game {
  if (Object.hasOwn(game.metrics ?? {}, name))
    throw new InputError(`${game.name} has a metric ${quote(name)} already.`);
  return { ...game, metrics: { ...game.metrics, [name]: (world) => read(game.telling.state(world)) } };
}

function turnOf({ telling, commands }: Game, world: unknown, self: Self): Turn {
  const creature = self.id;
  return {
    tick: self.tick,
    creature,
    view: telling.view(world, creature),
    legal: commands.legal(world, creature).map((intent) => commands.spell(world, creature, intent)),
    below: (bound) => self.below(bound),
    chance: (probability) => self.chance(probability),
    pick: (items) => items[self.below(items.length)],
  };
}

function intentOf(game: Game, { world, player }: Outlook, creature: number, command: string | undefined): number {
  if (command === undefined) return STAY;
  if (typeof command !== "string") throw new Error("a tactic must return a command or undefined, at once");
  const legal = game.commands.legal(world, creature);
  const spelt = legal.map((intent) => game.commands.spell(world, creature, intent));
  if (spelt.includes(command)) return legal[spelt.indexOf(command)];
  // The player may have moves that are too many to list, and can give whatever a human could type.
  const reply = creature === player ? game.commands.interpret(world, command.toLowerCase()) : undefined;
  if (reply?.kind === "move") return reply.intent;
  throw new Error(unknownName("legal command", command, spelt));
}
