import type { Discipline } from "../../core/discipline.js";
import { DISCIPLINES } from "../../engine/disciplines/disciplines.js";

/** One tick of a built-in scenario, for a learner to schedule. */
export interface Challenge {
  readonly title: string;
  readonly board: string;
  /** With more than one, the learner chooses. */
  readonly disciplines: readonly Discipline[];
  /** "fix" is to finish with two moves overlapping, under a discipline that no schedule breaks. */
  readonly goal: "corrupt" | "deadlock" | "fix";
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

function only(name: string): Discipline[] {
  return DISCIPLINES.filter((discipline) => discipline.name === name);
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
    disciplines: DISCIPLINES,
    goal: "fix",
    task: "B and D want to swap, and T and M want one carrot. Choose a discipline that no schedule can break. Then finish the tick, with two threads holding locks at the same time on the way.",
    lesson:
      "When all threads take their locks in one order, no cycle of waiting can form, and moves that share no square still overlap.",
  },
];

/** The built-in scenarios that the challenges need. */
export const PUZZLES: readonly string[] = [...new Set(CHALLENGES.map(({ board }) => board))];
