import type { Discipline, ThreadStep, WaitStep } from "../../core/discipline.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { quote, unknownName } from "../../core/words.js";

function underBoardLock(...steps: ThreadStep[]): ThreadStep[] {
  return [{ lock: "board" }, ...steps, { unlock: "board" }];
}

function underBothLocks(first: number, second: number): ThreadStep[] {
  return [{ lock: first }, { lock: second }, "check", "apply", { unlock: second }, { unlock: first }];
}

function inTurn(test: WaitStep["test"], wake: ThreadStep): ThreadStep[] {
  return underBoardLock({ wait: "changed", under: "board", test }, "check", "apply", "pass", wake);
}

export const DISCIPLINES: readonly Discipline[] = [
  {
    name: "none",
    summary: "no lock at all",
    steps: () => ["check", "apply"],
  },
  {
    name: "split",
    summary: "lock the board to check, and again to apply",
    steps: () => [...underBoardLock("check"), ...underBoardLock("apply")],
  },
  {
    name: "mutex",
    summary: "lock the board for the whole move",
    steps: () => underBoardLock("check", "apply"),
  },
  {
    name: "squares",
    summary: "lock your own square, then the target",
    steps: ({ own, target }) => underBothLocks(own, target),
  },
  {
    name: "ordered",
    summary: "lock both squares, the lower-numbered first",
    steps: ({ own, target }) => underBothLocks(Math.min(own, target), Math.max(own, target)),
  },
  {
    name: "turns",
    summary: "wait while it is not your turn, and wake all after your move",
    steps: () => inTurn("while", { wakeAll: "changed" }),
  },
  {
    name: "turns-if",
    summary: "wait only once if it is not your turn, and wake all after your move",
    steps: () => inTurn("if", { wakeAll: "changed" }),
  },
  {
    name: "turns-one",
    summary: "wait while it is not your turn, and wake any one after your move",
    steps: () => inTurn("while", { wakeOne: "changed" }),
  },
];

/** A built-in discipline, or the user's own. It refuses a game that cannot run under any. */
export function findDiscipline(game: Game, name: string): Discipline {
  if (game.moves === undefined) {
    throw new InputError(`The creatures of ${game.name} cannot apply their own moves, so it always needs the lock.`);
  }
  const all = [...DISCIPLINES, ...(game.disciplines ?? [])];
  const names = all.map((discipline) => discipline.name);
  const twin = names.find((each, index) => names.indexOf(each) < index);
  if (twin !== undefined) throw new InputError(`Two disciplines are named ${quote(twin)}. Rename your own.`);
  if (names.includes(name)) return all[names.indexOf(name)];
  throw new InputError(`${unknownName("discipline", name, names)} If it is your own, add --load FILE.`);
}
