import type { Discipline, LockName, MovePlaces, PlannedMove, ThreadStep } from "../../core/discipline.js";
import { InputError, messageOf, thrownAt } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import type { Run } from "../run.js";
import { checkedSteps } from "./checked-steps.js";

/** One thread's steps in one tick. It is empty for a creature that is out of the game. */
export type Program = readonly ThreadStep[];

/** Every thread's program, once the tick's intents are known and before anyone has moved. */
export function programsFor(run: Run, discipline: Discipline): Program[] {
  const { game, world, intents } = run;
  const unplaced = (): never => {
    throw new Error(`It locks places, and the moves of ${game.name} have no \`places\`.`);
  };
  const planned = (turn: number, places: MovePlaces | undefined): PlannedMove => ({
    turn,
    get own() {
      return (places ?? unplaced()).own;
    },
    get target() {
      return (places ?? unplaced()).target;
    },
  });
  let turns = 0;
  return Array.from(intents, (intent, creature) => {
    if (!game.isAsked(world, creature)) return [];
    try {
      return checkedSteps(discipline.steps(planned(turns++, game.moves?.places?.(world, creature, intent))));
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
    if (typeof step === "object" && "lock" in step) held.push([...before, step.lock]);
    else if (typeof step === "object" && "unlock" in step) held.push(before.filter((lock) => lock !== step.unlock));
    else held.push(before);
  }
  return held;
}

/** The lock that a step takes, if it takes one. */
export function lockOf(step: ThreadStep | string | undefined): LockName | undefined {
  return typeof step === "object" && "lock" in step ? step.lock : undefined;
}

/** Whether the thread is held to moving in its turn. */
export function takesTurns(program: Program): boolean {
  return program.some((step) => step === "pass" || (typeof step === "object" && "wait" in step));
}

/** Whether it has any step but those that lock, unlock, check and apply. */
export function waitsOrWakes(program: Program): boolean {
  const wakes = (step: ThreadStep): boolean => typeof step === "object" && ("wakeAll" in step || "wakeOne" in step);
  return takesTurns(program) || program.some(wakes);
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
