import { RunFailure } from "../../core/errors.js";
import type { Task } from "../../core/learning.js";
import { quote } from "../../core/words.js";

/** The same task, but it fails on a number that the observation's type would change, as it does a fraction in bytes. */
export function exactTask(task: Task<unknown>): Task<unknown> {
  const fieldAt = task.fields.flatMap(({ name, size }) => new Array<string>(size).fill(name));
  const exact = new Float64Array(fieldAt.length);
  const observe: Task<unknown>["observe"] = (world, observation) => {
    task.observe(world, exact.fill(0));
    observation.set(exact);
    const at = exact.findIndex((value, index) => value !== observation[index] || !Number.isFinite(value));
    if (at < 0) return;
    const cure = Number.isFinite(exact[at])
      ? "In the game's `learning`, give that field `real: true`, or a `low` and a `high` that take in all its values."
      : "Give it a finite number.";
    throw new RunFailure(`The field ${quote(fieldAt[at])} is ${exact[at]}, which the observation cannot hold. ${cure}`);
  };
  return {
    fields: task.fields,
    actions: task.actions,
    observe,
    allow: (world, mask) => task.allow(world, mask),
    intent: (world, action) => task.intent(world, action),
    score: (world, outcome) => task.score(world, outcome),
  };
}
