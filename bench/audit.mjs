// What the audit of users' code costs. Nothing switches it off, so each row compares with the same work where there is none.
import { join } from "node:path";
import { BENCH, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

/** A copy of a built-in model is a user's file like any other. */
const COPY = ["--load", join(BENCH, "../src/games/models/wolf-sheep.ts")];
/** About ten seconds. */
const TEST = ["stress", "wolf-sheep", "--set", "maxTicks=200", "--runs", 5000, "--workers", 2];

export const MEASURES = {
  builtInModel: { take: (seed) => warren([...TEST, "--seed", seed]) },
  auditedModel: { take: (seed) => warren([...TEST, "--seed", seed, ...COPY]) },
  auditedStart: {
    /** A replay loads the same file and starts the same coordinator, and is not audited. */
    async take(seed, folder) {
      const file = join(folder, "audited.jsonl");
      const watch = ["watch", "wolf-sheep", "--set", "maxTicks=1", "--seed", seed, "--record", file, "--force"];
      const watched = await warren([...watch, "--quiet", ...COPY]);
      const replayed = await warren(["replay", file, "--quiet", ...COPY]);
      return { seconds: watched.seconds - replayed.seconds };
    },
  },
};

export const ROWS = [
  row(
    "audit",
    "A ten-second test of a loaded model, against the same built in",
    "seconds",
    ["auditedModel", "builtInModel"],
    {
      atMost: 1.05,
    },
  ),
  row("audit", "Watching one tick of a loaded model, less replaying it", "seconds", ["auditedStart"], { atMost: 0.3 }),
];
