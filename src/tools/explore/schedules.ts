import { NEXT_TICK } from "../../core/game.js";
import type { Interleaving, Threads } from "../../engine/disciplines/interleaving.js";
import { locksHeld, type Program, waitsOrWakes } from "../../engine/disciplines/programs.js";

/** Roughly what the search keeps for one state, and for each word of a world: the word, and its part of a key. */
const BYTES_PER_STATE = 400;
const BYTES_PER_THREAD = 32;
export const BYTES_PER_WORD = 8;

const THE_TURN = Symbol("the turn, and every condition variable");

/** One way through a tick. A preemption is a switch away from a thread that could have gone on. */
export interface Ending {
  readonly order: readonly number[];
  readonly preemptions: number;
}

/** Each search calls this for every state that it looks at, with the bytes that it holds. It throws to end the search. */
type Spend = (bytes: number) => void;

// Both searches yield ways through a tick. At each, the world and the threads stand where that way leaves them, with no
// thread able to run, and the caller may change them.

/** Every interleaving, depth first, with no reduction. */
export function* everySchedule(threads: Interleaving, spend: Spend): Iterable<Ending> {
  const { columns } = threads.run;
  function* after(order: readonly number[], preemptions: number): Iterable<Ending> {
    spend(0);
    const runnable = threads.table.runnable();
    if (runnable.length === 0) return yield { order, preemptions };
    const [world, state, last] = [columns.save(), threads.state, order[order.length - 1]];
    for (const thread of runnable) {
      columns.restore(world);
      threads.state = state;
      threads.take(thread);
      yield* after([...order, thread], preemptions + Number(thread !== last && runnable.includes(last)));
    }
  }
  yield* after([], 0);
}

/**
 * One way to each state in which the tick can end, those with the fewest preemptions first.
 *
 * Threads that share no lock, no turn, no place and no word that one of them writes cannot affect each other, so such groups run
 * one after another. Only the search can show which words they share, so it starts again whenever it has linked two
 * groups. A move that ends the game affects all threads, and then it starts again with a single group.
 */
export function* distinctSchedules(threads: Interleaving, spend: Spend): Iterable<Ending> {
  const { run, programs, state } = threads;
  const world = run.columns.save();
  const linked = (): number[] => threads.groups((thread) => sharedIn(programs[thread]));
  for (let groups = linked(); ; ) {
    const isWhole = yield* byPreemptions(threads, groups, spend);
    const needed = isWhole ? linked() : programs.map(() => 0);
    if (!isSplit(groups) || String(needed) === String(groups)) return;
    groups = needed;
    run.columns.restore(world);
    threads.state = state;
  }
}

function sharedIn(program: Program): unknown[] {
  return [...locksHeld(program).flat(), ...(waitsOrWakes(program) ? [THE_TURN] : [])];
}

function isSplit(groups: readonly number[]): boolean {
  return groups.some((group) => group > 0);
}

interface World {
  readonly id: number;
  readonly columns: Int32Array;
}

/** A state, and the cheapest way to it yet: from its parent, one thread takes some steps. */
interface Node {
  readonly key: string;
  readonly world: World;
  readonly state: Threads;
  readonly preemptions: number;
  readonly way?: { readonly parent: Node; readonly thread: number; readonly steps: number };
}

/** Dijkstra's search, with a queue for each cost. It returns false if it gave up because the groups do not hold. */
function* byPreemptions(threads: Interleaving, groups: number[], spend: Spend): Generator<Ending, boolean> {
  const { columns } = threads.run;
  const worlds = new Map<string, World>();
  const cheapest = new Map<string, Node>();
  const queues: Node[][] = [];
  const stateBytes = BYTES_PER_STATE + BYTES_PER_THREAD * threads.programs.length;

  const currentWorld = (): World => {
    const saved = columns.save();
    const key = saved.join();
    if (!worlds.has(key)) worlds.set(key, { id: worlds.size, columns: saved });
    return worlds.get(key) as World;
  };
  const reach = (world: World, preemptions: number, way?: Node["way"]): void => {
    const { state } = threads;
    const key = [world.id, state.result, Number(state.stale !== undefined), state.words, state.findings].join();
    if (preemptions >= (cheapest.get(key)?.preemptions ?? Number.POSITIVE_INFINITY)) return;
    const node = { key, world, state, preemptions, way };
    cheapest.set(key, node);
    queues[preemptions] ??= [];
    queues[preemptions].push(node);
  };
  const goTo = ({ world, state }: Node): void => {
    columns.restore(world.columns);
    threads.state = state;
  };

  reach(currentWorld(), 0);
  for (const queue of queues) {
    for (const node of queue) {
      if (cheapest.get(node.key) !== node) continue;
      spend(cheapest.size * stateBytes + worlds.size * columns.mutableWords * BYTES_PER_WORD);
      goTo(node);
      const runnable = threads.table.runnable();
      if (runnable.length === 0) yield { order: orderTo(node), preemptions: node.preemptions };
      const group = Math.min(...runnable.map((thread) => groups[thread]));
      for (const thread of runnable.filter((other) => groups[other] === group)) {
        goTo(node);
        for (let [world, steps, goesOn] = [node.world, 1, true]; goesOn; steps++) {
          const writes = threads.table.nextAction(thread) === "apply";
          threads.take(thread);
          if (threads.state.result !== NEXT_TICK && isSplit(groups)) return false;
          if (writes) world = currentWorld();
          goesOn = threads.table.canRun(thread);
          reach(world, node.preemptions + Number(goesOn), { parent: node, thread, steps });
        }
      }
    }
  }
  return true;
}

function orderTo({ way }: Node): number[] {
  return way === undefined ? [] : [...orderTo(way.parent), ...new Array<number>(way.steps).fill(way.thread)];
}
