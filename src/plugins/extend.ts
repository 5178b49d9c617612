import type { Behaviour, Self, Tactic } from "../core/behaviour.js";
import { InputError, messageOf } from "../core/errors.js";
import type { Game, Invariant, Maths } from "../core/game.js";
import type { States } from "../core/states.js";
import { listed, quote, unknownName } from "../core/words.js";
import type { BehaviourDefinition, Extension, InvariantDefinition, MetricDefinition } from "../define/extensions.js";
import type { DecisionContext } from "../engine/behaviours/decision-context.js";
import { lintBehaviours, lintInGame, strayMembers } from "./lint-game.js";

const DEFAULT_WORDS = 8;
const MAX_WORDS = 65_536;

/** A user's definition, and the file that it came from. */
export interface Loaded {
  readonly extension: Extension;
  readonly file: string;
  readonly maths?: Maths;
}

/** The game with users' definitions in it, each of them checked. */
export function withExtensions(
  plain: Game,
  parts: readonly Loaded[],
  warn: (warning: string) => void,
  compiles: boolean,
): Game {
  const check = (file: string, lint: () => string[]): void => {
    try {
      for (const warning of lint()) warn(`${file}: ${warning}`);
    } catch (error) {
      throw new InputError(`${file}: ${messageOf(error)}`);
    }
  };
  let whole = plain;
  const stages = parts.map(({ extension, file, maths }) => {
    const before = extension.warren === "game" ? undefined : whole;
    check(file, () => {
      whole = { ...withExtension(whole, extension), maths };
      return [...lintBehaviours(whole, before), ...(before === undefined ? strayMembers(whole) : [])];
    });
    return { file, before, after: whole };
  });
  for (const { file, before, after } of stages) check(file, () => lintInGame(whole, after, before, compiles));
  return whole;
}

function withExtension(game: Game, extension: Extension): Game {
  if (extension.warren === "game") return extension;
  if (extension.warren === "behaviour") return withBehaviour(game, extension);
  if (extension.warren === "invariant") return withInvariant(game, extension);
  if (extension.warren === "metric") return withMetric(game, extension);
  return { ...game, disciplines: [...(game.disciplines ?? []), extension] };
}

/** The game with a user's behaviour among its role's. */
function withBehaviour(game: Game, definition: BehaviourDefinition): Game {
  const { name, machine, senses, messages, summary = "your own", memoryWords = DEFAULT_WORDS } = definition;
  const base = game.roles.find((role) => role.name === definition.role);
  const refuse = (why: string): InputError => new InputError(`The behaviour ${quote(name)} cannot run. ${why}`);
  if (base === undefined)
    throw refuse(unknownName("role", definition.role, new Set(game.roles.map(({ name }) => name))));
  const namesake = game.roles.flatMap(({ behaviours }) => behaviours).find((other) => other.name === name);
  if (namesake !== undefined && !namesake.givesWay) throw refuse(`${game.name} has a behaviour of that name already.`);
  if (!Number.isInteger(memoryWords) || memoryWords < 0 || memoryWords > MAX_WORDS)
    throw refuse(`Its \`memoryWords\` must be a whole number from 0 to ${MAX_WORDS}.`);
  const tactics = Object.entries(definition.tactics ?? {}).map(([key, tactic]): [string, Tactic<unknown>] => [
    key,
    (_, self) =>
      checked(
        (self as DecisionContext).withOwnMemory(() => tactic(self, self)),
        self,
      ),
  ]);
  const behaviour: Behaviour<unknown> = {
    name,
    summary,
    machine,
    messages,
    senses: senses && {
      percepts: senses.percepts,
      perceive: (_, self) => (self as DecisionContext).withOwnMemory(() => senses.perceive(self, self)),
    },
    tactics: Object.fromEntries(tactics),
    ownWords: senses === undefined && tactics.length === 0 ? 0 : memoryWords,
  };
  const roles = game.roles.map((role) => {
    const kept = role.behaviours.filter((other) => other !== namesake);
    return Object.create(role, { behaviours: { value: role === base ? [...kept, behaviour] : kept } });
  });
  return { ...game, roles };
}

/** A door's or a room's number is easily returned by mistake, and the rules would drop it in silence. */
function checked(choice: string | number | undefined, self: Self): string | number | undefined {
  if (typeof choice !== "number" || self.intents.includes(choice)) return choice;
  const some = listed(self.legal.slice(0, 3).map(quote), "or");
  throw new Error(
    `its tactic returned ${choice}, which is not among its \`intents\`. A command is text, such as ${some}`,
  );
}

/** The game, and a way from each of its worlds to that world's states. */
function withStates(game: Game): [Game, (world: unknown) => States] {
  const readers = new WeakMap<object, States>();
  const open: Game["open"] = (setup, columns) => {
    const world = game.open(setup, columns);
    readers.set(Object(world), columns.states());
    return world;
  };
  return [{ ...game, open }, (world) => readers.get(world as object) as States];
}

function withInvariant(plain: Game, { name, check }: InvariantDefinition): Game {
  const [game, statesOf] = withStates(plain);
  const invariant: Invariant<unknown> = {
    name,
    check(world) {
      const result = check(game.telling.state(world), statesOf(world));
      if (result === false) return "its check returned false";
      return typeof result === "string" ? result : undefined;
    },
  };
  return { ...game, invariants: [...game.invariants, invariant] };
}

function withMetric(plain: Game, { name, read }: MetricDefinition): Game {
  const [game, statesOf] = withStates(plain);
  if (Object.hasOwn(game.metrics ?? {}, name))
    throw new InputError(`${game.name} has a metric ${quote(name)} already.`);
  return { ...game, metrics: { ...game.metrics, [name]: (world) => read(game.telling.state(world), statesOf(world)) } };
}
