// The C that each discipline stands for. docs/locks.md shows the same lines.

const lock = (mutex: string): string => `pthread_mutex_lock(&${mutex});`;
const unlock = (mutex: string): string => `pthread_mutex_unlock(&${mutex});`;
const CHECK = "found = check(me);";
const APPLY = "if (found >= 0) apply(me, found);";

function underBothLocks(first: string, second: string): string[] {
  return [
    lock(`square[${first}]`),
    `if (${second} != ${first}) ${lock(`square[${second}]`)}`,
    CHECK,
    APPLY,
    `if (${second} != ${first}) ${unlock(`square[${second}]`)}`,
    unlock(`square[${first}]`),
  ];
}

function inTurn(test: "while" | "if", wake: "broadcast" | "signal"): string[] {
  return [
    lock("board"),
    `${test} (turn != me) pthread_cond_wait(&changed, &board);`,
    CHECK,
    APPLY,
    "turn = next_in_race(turn);",
    `pthread_cond_${wake}(&changed);`,
    unlock("board"),
  ];
}

/** Lines, by the discipline's name. */
export const PTHREADS: Readonly<Record<string, readonly string[]>> = {
  none: [CHECK, APPLY],
  split: [lock("board"), CHECK, unlock("board"), lock("board"), APPLY, unlock("board")],
  mutex: [lock("board"), CHECK, APPLY, unlock("board")],
  target: [lock("square[target]"), CHECK, APPLY, unlock("square[target]")],
  squares: underBothLocks("own", "target"),
  ordered: ["low = MIN(own, target), high = MAX(own, target);", ...underBothLocks("low", "high")],
  turns: inTurn("while", "broadcast"),
  "turns-if": inTurn("if", "broadcast"),
  "turns-one": inTurn("while", "signal"),
};
