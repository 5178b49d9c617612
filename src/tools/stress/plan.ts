import { extname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import type { Ablation, Game, Scenario } from "../../core/game.js";
import { listed, quote, unknownName } from "../../core/words.js";
import { untabledNotes } from "../../engine/behaviours/compile.js";
import { requireMetrics } from "../../engine/metrics.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { aroundSeed } from "../../host/command-line.js";
import { seatsNamed } from "../../match/seating.js";
import { type Expectation, parseExpectation } from "./expect.js";
import { codeIdentity, hashOf, hasSameScenarios, type Identity, partIdentity } from "./identity.js";
import { DETAILED_PARTS, type ExperimentOptions, type Subject } from "./options.js";
import { rowFormat } from "./runs/rows.js";
import { type Naming, outcomesOf } from "./summary/legend.js";
import { ablationsOf, combinations, nameSetBy } from "./sweep.js";
import { checkMode, modeFlags, type RowFormat, type Trial, unlockedMode } from "./trial.js";

const SAMPLED_SERIES = { runs: 1000, ticks: 10_000 };

/** One scenario with one combination of the sweep. */
export interface Part {
  readonly game: Game;
  readonly naming: Naming;
  readonly ablation?: Ablation;
  readonly expectations: readonly Expectation[];
  readonly trial: Omit<Trial, "scenario" | "seed">;
  /** Compiles it anew, so that a sweep holds one world at a time. */
  scenario(): Scenario | Promise<Scenario>;
}

export interface Plan {
  readonly parts: readonly Part[];
  readonly identity: Identity;
}

/** Refuses all that can be refused before a run. Undefined if it is stopped in the middle of a sweep. */
export async function planExperiment(
  subjects: readonly Subject[],
  options: ExperimentOptions,
  seed: number,
): Promise<Plan | undefined> {
  const { runs, load = [], engine = "tables", out, signal } = options;
  const kind = out !== undefined ? rowKind(out) : options.onRows && "jsonl";
  const invariants = options.mode?.kind === "unlocked" ? "all" : (options.invariants ?? "sampled");
  const games = subjects.map(({ game }) => game);
  const metrics = metricColumns(games, options.metrics ?? []);
  if (options.series === "all") requireMetrics(games, "--series");
  if (options.ablate && (subjects.length > 1 || options.sweep?.length)) {
    throw new InputError("--ablate is a sweep of its own, so it takes one scenario, and nothing else to compare.");
  }
  const parts: Part[] = [];
  const identities: unknown[] = [];
  const formerIdentities: unknown[] = [];
  const notes = new Set<string>();
  for (const { name, title = name, game, set = [], resolve } of subjects) {
    const sweep = options.ablate ? ablationsOf(game, await resolve([])) : combinations(options.sweep ?? [], set);
    for (const { swept: all, values, ablation } of sweep) {
      // Where threads apply their own moves, "locking" in a sweep is their discipline, and no option of the scenario.
      const own =
        options.mode?.kind === "unlocked" && values?.locking !== undefined
          ? unlockedMode(options.mode.jitterMs, String(values.locking))
          : undefined;
      const swept = own ? all.filter((text) => !text.startsWith("locking=")) : all;
      if (parts.length > 0 && (await nextTurn(signal))?.aborted) return undefined;
      const scenario = await resolve(swept);
      const cast = game.cast(scenario.setup);
      const mode = own ?? options.mode ?? { kind: cast.byArrival ? "threaded" : "local" };
      checkMode(game, cast, mode);
      const ablated = options.ablate ? (ablation?.thing ?? "") : undefined;
      const columns = { scenario: subjects.length > 1 ? title : undefined, options: values, ablated, metrics };
      const sampled = options.series && game.metrics && mode.kind !== "unlocked" && parts.length < DETAILED_PARTS;
      const series =
        options.series === "all" ? { runs, ticks: Number.MAX_SAFE_INTEGER } : sampled ? SAMPLED_SERIES : undefined;
      const trial = {
        engine,
        invariants,
        mode,
        series,
        states: options.states,
        rows: kind && rowFormat(kind, columns),
      };
      if (mode.kind === "bot" && mode.seats) seatsNamed(game, scenarioForSeed(game, scenario, seed), mode.seats);
      // Nothing shows a run of --bot, so its commands offer the same game to play.
      const words = [mode.kind === "bot" && mode.seats === undefined ? "play" : "watch", name];
      const watch = aroundSeed(words, modeFlags(mode), { set: [...set, ...swept], load });
      const expectations = (options.expect ?? []).map((text) => {
        const outcomes = outcomesOf(game, { ...trial, scenario, seed });
        const compares = subjects.length * sweep.length > 1;
        return parseExpectation(text, outcomes, Object.keys(game.metrics ?? {}), {
          scenario: columns.scenario,
          compares,
        });
      });
      const naming = { scenario: title, options: values, watch, ablated: ablation?.thing, change: ablation?.label };
      const compile = sweep.length > 1 ? resolve.bind(null, swept) : given(scenario);
      parts.push({ game, naming, ablation, expectations, trial, scenario: compile });
      const identity = partIdentity(scenario, all);
      const former = game.formerly?.(scenario);
      const playsAlike = former !== undefined && scenario.options[former.option] === former.value;
      identities.push(identity);
      formerIdentities.push(playsAlike ? partIdentity(former.scenario, all) : identity);
      // Only a user's machine can fail to be tabled, and finding out costs as much as many runs.
      if (engine === "tables" && load.length > 0) for (const note of untabledNotes(game, scenario)) notes.add(note);
    }
  }
  for (const note of notes) options.onNote?.(`Note: ${note}`);
  const way = Object.values(parts[0].trial.mode)
    .map((value) => (typeof value === "object" ? JSON.stringify(value) : value))
    .join(" ");
  // Finding what the code imports takes a moment, which a test that is compared with no other can save.
  const code = await codeIdentity((options.checkpoint ?? options.shard ?? options.queue) === undefined ? [] : load);
  const [scenarios, formerScenarios] = [identities, formerIdentities].map(hashOf);
  const alias = formerScenarios === scenarios ? {} : { formerScenarios };
  return { parts, identity: { seed, runs, scenarios, ...alias, invariants, way, ...code } };
}

/** The plan that goes on from a stored test. If a default has changed since that began, it keeps the one that it had. */
export async function planSequel(
  subjects: readonly Subject[],
  options: ExperimentOptions,
  stored: Identity,
): Promise<Plan | undefined> {
  const seed = options.seed ?? stored.seed;
  const plan = await planExperiment(subjects, options, seed);
  if (plan === undefined || hasSameScenarios(stored, plan.identity)) return plan;
  const pinned = await Promise.all(subjects.map((subject) => withFormerDefault(subject, options.sweep ?? [])));
  const kept = new Set(pinned.flatMap(({ set = [] }, at) => set.slice(subjects[at].set?.length ?? 0)));
  if (kept.size === 0) return plan;
  const former = await planExperiment(pinned, { ...options, onNote: undefined }, seed);
  if (former === undefined) return undefined;
  if (former.identity.formerScenarios !== stored.scenarios) return plan;
  options.onNote?.(`Note: This test began when the default was ${listed([...kept])}, and it goes on that way.`);
  return { ...former, identity: { ...former.identity, scenarios: stored.scenarios, formerScenarios: undefined } };
}

async function withFormerDefault(subject: Subject, sweep: readonly string[]): Promise<Subject> {
  const { game, set = [], resolve } = subject;
  const [{ swept: first }] = combinations(sweep, set);
  const former = game.formerly?.(await resolve(first.filter((text) => !text.startsWith("locking="))));
  if (former === undefined || [...set, ...first].some((text) => nameSetBy(text) === former.option)) return subject;
  const setting = `${former.option}=${former.value}`;
  return { ...subject, set: [...set, setting], resolve: (swept) => resolve([...swept, setting]) };
}

/** A closure made in the loop above would keep every combination's world alive. */
function given(scenario: Scenario): () => Scenario {
  return () => scenario;
}

function metricColumns(games: readonly Game[], wanted: readonly string[]): string[] {
  if (wanted.length > 0) requireMetrics(games, "--metrics");
  const known = games.flatMap(({ metrics = {} }) => Object.keys(metrics));
  const columns = wanted.flatMap((typed) => {
    const name = [...known, "all"].find((name) => name.toLowerCase() === typed.toLowerCase());
    if (name === undefined) throw new InputError(`--metrics: ${unknownName("metric", typed, new Set(known))}`);
    return known.includes(typed) ? typed : name === "all" ? known : name;
  });
  return [...new Set(columns)];
}

function rowKind(path: string): RowFormat["kind"] {
  const ending = extname(path).slice(1).toLowerCase();
  if (ending === "csv" || ending === "jsonl") return ending;
  throw new InputError(`--out needs a file that ends in .csv or .jsonl, but found ${quote(path)}.`);
}
