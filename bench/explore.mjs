import { warren } from "./processes.mjs";
import { row } from "./rows.mjs";

const SAFE = ["mutex", "squares", "ordered"];

/** The whole command, for the disciplines whose search must be complete. Any other verdict than "safe" fails it. */
export const MEASURES = Object.fromEntries(
  SAFE.map((name) => [
    `explore-${name}`,
    { take: (seed) => warren(["explore", "race", "--locking", name, "--ticks", 5, "--seed", seed, "--json"]) },
  ]),
);

export const ROWS = SAFE.map((name) =>
  row("explore", `Proving 5 ticks of the race safe under \`${name}\``, "seconds", [`explore-${name}`], { atMost: 10 }),
);
