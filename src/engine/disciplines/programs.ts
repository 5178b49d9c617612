import type { Discipline, LockName, MovePlaces, ThreadStep } from "../../core/discipline.js";
import { InputError, messageOf, thrownAt } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import type { Run } from "../run.js";

/** One thread's steps in one tick. It is empty for a creature that is out of the game. */
export type Program = readonly ThreadStep[];

/** Every thread's program, once the tick's intents are known and before anyone has moved. */
export function programsFor(run: Run, discipline: Discipline): Program[] {
  const { game, world, intents } = run;
  const unplaced = (): never => {
    throw new Error(`It locks places, and the moves of ${game.name} have no \`places\`.`);
  };
  const nowhere = Object.defineProperties({}, { own: { get: unplaced }, target: { get: unplaced } }) as MovePlaces;
  return Array.from(intents, (intent, creature) => {
    if (!game.isAsked(world, creature)) return [];
    try {
      return checked(discipline.steps(game.moves?.places?.(world, creature, intent) ?? nowhere));
    } catch (error) {
      const cause = `${messageOf(error)}${error instanceof InputError ? "" : thrownAt(error)}`;
      throw new InputError(`The discipline ${quote(discipline.name)} cannot run. ${cause}`);
    }
  });
}

/** For each position in a program, and for its end: the locks held on getting there. */
export function locksHeld(program: Program): LockName[][] {
  const held: LockName[][] = [[]];
  for (const [position, step] of program.entries()) {
    const before = held[position];
    if (typeof step === "string") held.push(before);
    else held.push("lock" in step ? [...before, step.lock] : before.filter((lock) => lock !== step.unlock));
  }
  return held;
}

/** The lock that a step takes, if it takes one. */
export function lockOf(step: ThreadStep | undefined): LockName | undefined {
  return typeof step === "object" && "lock" in step ? step.lock : undefined;
}

/** Numbers each thread by the lowest one that it is linked to, through any chain of shared things. */
export function linkedGroups(things: readonly (readonly unknown[])[]): number[] {
  let groups = [...things.keys()];
  for (const [thread, own] of things.entries()) {
    for (let other = 0; other < thread; other++) {
      if (!own.some((thing) => things[other].includes(thing))) continue;
      const pair = [groups[thread], groups[other]];
      groups = groups.map((group) => (pair.includes(group) ? Math.min(...pair) : group));
    }
  }
  return groups;
}

/** Refuses steps that make no sense. Locks are re-entrant, so taking one that is held already is left out. */
function checked(steps: unknown): Program {
  if (!Array.isArray(steps)) throw new InputError("Its `steps` must return a list.");
  const depths = new Map<LockName, number>();
  const program = steps.filter((step: unknown) => {
    if (step === "check" || step === "apply") return true;
    const [[verb, lock] = [], extra] = Object.entries(step ?? {});
    const isName = typeof lock === "string" || Number.isInteger(lock);
    if ((verb !== "lock" && verb !== "unlock") || !isName || extra !== undefined) {
      const forms = '"check", "apply", { lock: X } or { unlock: X }, where X is a place or a name';
      throw new InputError(`A step is ${forms}, but it has ${JSON.stringify(step)}.`);
    }
    const depth = depths.get(lock) ?? 0;
    if (verb === "unlock" && depth === 0)
      throw new InputError(`It unlocks ${JSON.stringify(lock)} without holding it.`);
    depths.set(lock, depth + (verb === "lock" ? 1 : -1));
    return depth === (verb === "lock" ? 0 : 1);
  });
  for (const [lock, depth] of depths) if (depth > 0) throw new InputError(`It never unlocks ${JSON.stringify(lock)}.`);
  const apply = program.indexOf("apply");
  if (apply < 0 || apply !== program.lastIndexOf("apply") || !program.slice(0, apply).includes("check")) {
    throw new InputError('It needs one "apply", with a "check" before it.');
  }
  return program;
}
