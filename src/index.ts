// The library. Everything exported here is a promise to users, so it is kept small.
// Every thread that loads a user's file imports this one, so the heavy parts are loaded on first use.

export * from "./define.js";
export type { Env, EnvOptions } from "./library/env.js";
export { env } from "./library/env.js";
export { loadScenario } from "./library/load-in-node.js";
export type { Report } from "./library/report.js";
export type { LoadOptions, Scenario } from "./library/scenario.js";
export type { Run, RunOptions } from "./library/start.js";
export { start } from "./library/start.js";
export type { ExperimentOptions, Row, StressOptions } from "./library/stress.js";
export { experiment, stress } from "./library/stress.js";
export type { WatchOptions } from "./library/watch.js";
export { watch } from "./library/watch.js";
export type { Summary } from "./tools/stress/summary/summary.js";
