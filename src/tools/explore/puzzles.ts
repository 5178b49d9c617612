import type { Discipline } from "../../core/discipline.js";
import { DISCIPLINES } from "../../engine/disciplines/disciplines.js";

/** One tick of a built-in scenario, for a learner to schedule. */
export interface Challenge {
  readonly title: string;
  readonly board: string;
  /** With more than one, the learner chooses. */
  readonly disciplines: readonly Discipline[];
  /** "fix" is to finish under a discipline that no schedule breaks. */
  readonly goal: "corrupt" | "deadlock" | "fix";
  /** A fix counts only if two threads held locks at the same time. */
  readonly needsOverlap?: boolean;
  /** Where the board can be corrupted in several ways: whose check must be the stale one, and what to say if it is not. */
  readonly culprit?: { readonly thread: string; readonly otherwise: string };
  readonly task: string;
  /** Shown once the goal is reached. */
  readonly lesson: string;
}

export const TARGET_ONLY: Discipline = {
  name: "target",
  summary: "lock only the square that you move to",
  steps: ({ target }) => [{ lock: target }, "check", "apply", { unlock: target }],
};

function only(...names: string[]): Discipline[] {
  return names.flatMap((name) => DISCIPLINES.filter((discipline) => discipline.name === name));
}

export const CHALLENGES: readonly Challenge[] = [
  {
    title: "One carrot, twice",
    board: "duel",
    disciplines: only("none"),
    goal: "corrupt",
    task: "B and D each check the square between them, and then move there. Run their steps in an order that gives both of them the carrot.",
    lesson:
      "That is a data race. What a thread checked can change before it acts, and each thread did only what is right for a thread on its own.",
  },
  {
    title: "The split lock",
    board: "duel",
    disciplines: only("split"),
    goal: "corrupt",
    task: "Now every read and every write of the board is under a lock. Double the carrot all the same.",
    lesson:
      "Locking each access is not enough. A check and the act that depends on it must be in one critical section.",
  },
  {
    title: "Back from the dead",
    board: "pounce",
    disciplines: [TARGET_ONLY],
    goal: "corrupt",
    culprit: { thread: "T", otherwise: "But nobody came back: T must take the carrot after it is eliminated." },
    task: "Each runner holds its target square from check to apply, so nobody else can get there. Marvin (M) is after T. Have him eliminate T, and have T take the carrot anyway.",
    lesson:
      "A move also writes to the square that it leaves, and that one was not locked. A lock must cover all that a move reads and writes.",
  },
  {
    title: "Deadlock",
    board: "swap",
    disciplines: only("squares"),
    goal: "deadlock",
    task: "Each runner locks its own square, and then its target. The board can no longer be corrupted. B and D want to swap squares: bring both to a stop for ever.",
    lesson: "Each holds what the other wants. Threads that take the same locks in different orders can deadlock.",
  },
  {
    title: "The fix",
    board: "crossing",
    disciplines: only("none", "split", "mutex", "squares", "ordered"),
    goal: "fix",
    needsOverlap: true,
    task: "B and D want to swap, and T and M want one carrot. Choose a discipline that no schedule can break. Then finish the tick, with two threads holding locks at the same time on the way.",
    lesson:
      "When all threads take their locks in one order, no cycle of waiting can form, and moves that share no square still overlap.",
  },
  {
    title: "Out of turn",
    board: "crossing",
    disciplines: only("turns-if"),
    goal: "corrupt",
    task: "Now the runners are to move in the order B, D, T, M. A thread that is early sleeps until it is woken, and then goes ahead. Have one of them move out of turn.",
    lesson:
      "A wake-up says only that something has changed, and not that it is your turn. Test the condition again after every wait: while, and never if.",
  },
  {
    title: "The lost wake-up",
    board: "crossing",
    disciplines: only("turns-one"),
    goal: "deadlock",
    task: "A thread that is woken now looks at the turn again. But each move wakes only one sleeper, and you choose which. Leave the race asleep for ever.",
    lesson:
      "The one wake-up went to a thread that could not use it. When sleepers wait for different things on one condition variable, wake them all.",
  },
  {
    title: "Taking turns",
    board: "crossing",
    disciplines: only("turns-if", "turns-one", "turns"),
    goal: "fix",
    task: "Choose the way of taking turns that no schedule can break, and finish the tick. Try to get the carrot to Marvin (M) on the way.",
    lesson:
      "Whatever the scheduler does, the moves are made in one order, so T always gets the carrot. The price is that only one thread ever works.",
  },
];

/** The built-in scenarios that the challenges need. */
export const PUZZLES: readonly string[] = [...new Set(CHALLENGES.map(({ board }) => board))];
