import type { LockName, ThreadStep } from "../../core/discipline.js";
import { InputError } from "../../core/errors.js";

const FORMS = [
  '"check", "apply", "pass", { lock: X }, { unlock: X }, { wait: C, under: X, test: "while" or "if" }, { wakeAll: C }',
  "or { wakeOne: C }, where X is a place or a name and C is a name",
].join(" ");

/** Refuses steps that make no sense. Locks are re-entrant, so taking one that is held already is left out. */
export function checkedSteps(steps: unknown): ThreadStep[] {
  if (!Array.isArray(steps)) throw new InputError("Its `steps` must return a list.");
  const depths = new Map<LockName, number>();
  const depthOf = (lock: LockName): number => depths.get(lock) ?? 0;
  const requireHeld = (verb: string, lock: LockName): void => {
    if (depthOf(lock) === 0) throw new InputError(`It ${verb} ${JSON.stringify(lock)} without holding it.`);
  };
  const program: ThreadStep[] = steps.filter((step: unknown) => {
    if (!isStep(step)) throw new InputError(`A step is ${FORMS}, but it has ${JSON.stringify(step)}.`);
    if (typeof step === "string") return true;
    if ("lock" in step) {
      depths.set(step.lock, depthOf(step.lock) + 1);
      return depthOf(step.lock) === 1;
    }
    if ("unlock" in step) {
      requireHeld("unlocks", step.unlock);
      depths.set(step.unlock, depthOf(step.unlock) - 1);
      return depthOf(step.unlock) === 0;
    }
    if ("wait" in step) requireHeld("waits under", step.under);
    return true;
  });
  for (const [lock, depth] of depths) if (depth > 0) throw new InputError(`It never unlocks ${JSON.stringify(lock)}.`);
  const apply = program.indexOf("apply");
  if (apply < 0 || apply !== program.lastIndexOf("apply") || !program.slice(0, apply).includes("check")) {
    throw new InputError('It needs one "apply", with a "check" before it.');
  }
  return program;
}

function isStep(step: unknown): step is ThreadStep {
  if (typeof step !== "object" || step === null) return step === "check" || step === "apply" || step === "pass";
  const { lock, unlock, wakeAll, wakeOne, wait, under, test = "while" } = step as Record<string, unknown>;
  switch (Object.keys(step).sort().join()) {
    case "lock":
    case "unlock":
      return isLockName(lock ?? unlock);
    case "wakeAll":
    case "wakeOne":
      return typeof (wakeAll ?? wakeOne) === "string";
    case "under,wait":
    case "test,under,wait":
      return typeof wait === "string" && isLockName(under) && (test === "while" || test === "if");
    default:
      return false;
  }
}

function isLockName(name: unknown): boolean {
  return typeof name === "string" || Number.isInteger(name);
}
