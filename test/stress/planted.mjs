// Faults for a stress test to find. The environment switches them on, so that the file's hash stays the same.
import { existsSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { defineBehaviour, defineInvariant } from "warren-sim";
import { createMachine } from "xstate";

const { PLANT, MARK } = process.env;
/** They lie in wait for the real runs, as a fault does that the audit's sample never reaches. */
const isAudited = process.argv[1].endsWith("audit.js");

function misbehaving(name, inThirdTick) {
  const machine = createMachine({ initial: "going", states: { going: { meta: { tactic: "go" } } } });
  const go = (turn) => (turn.tick === 3 && !isAudited ? inThirdTick() : turn.pick(turn.legal));
  return defineBehaviour({ game: "race", role: "runner", name, machine, tactics: { go } });
}

function spin() {
  for (;;);
}

/** A hang that uses no processor. */
function block() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

export const behaviours = [
  misbehaving("spinner", spin),
  misbehaving("blocker", block),
  misbehaving("quitter", () => process.exit(9)),
  misbehaving("thrower", () => {
    throw new Error("out of carrots");
  }),
];

let checks = 0;

export const planted = defineInvariant({
  game: "race",
  name: "nobody stands in the corner",
  check({ runners }) {
    if (isAudited) return undefined;
    if (PLANT === "corner") return runners.some(({ at }) => String(at) === "0,0") ? "someone is on [0,0]" : undefined;
    if (PLANT === "hang") block();
    if (PLANT === undefined || isMainThread || ++checks < 500 || existsSync(MARK)) return undefined;
    writeFileSync(MARK, "");
    return PLANT === "die-once" ? process.exit(9) : block();
  },
});
