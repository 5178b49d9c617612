import { RunFailure } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { listed } from "../../core/words.js";
import { type LocalRun, localRun } from "../../engine/local-run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { HEARTBEAT_PULSE, HEARTBEAT_RUN } from "../../engine/threads/heartbeat.js";
import { Fault, Guard, OutOfTime } from "./guard.js";
import { Difference, PlainFailure, plainly, playSample, probing, type Sample } from "./sample.js";
import { LONG_RUNS, SHORT_RUNS, sampleSeed } from "./schedule.js";
import { listenForTrips, type Trip } from "./tripwires.js";
import { Twins } from "./twins.js";

export interface AuditPlan {
  readonly scenario: Scenario;
  readonly seed: number;
  /** How long to play for. The short runs are played even if they take longer. */
  readonly budgetMs: number;
}

const SHORT_TICKS = 12;
/** Before these runs one twin is loaded afresh, which shows up what the other copies have kept from earlier runs. */
const RENEWALS = [1, 4, 32];
/** In a huge world even the short runs take long, so they are cut off this long after the budget is spent. */
const GRACE_MS = 1000;

const STATE_CURE =
  "Keep all that changes in columns, a machine's context or a creature's memory. Only those are cleared for each run, saved, and shared between threads.";
const DICE_CURE = "Draw from the dice of the tick or the turn, and count time in ticks.";

/** Taken before the tripwires are laid. */
const now = performance.now.bind(performance);

/** Plays a sample of one scenario's runs, and throws a `RunFailure` that names the first fault in the user's code. */
export class Audit {
  private readonly guard = new Guard(() => this.spentMs > this.plan.budgetMs + GRACE_MS);
  private startedMs = now();
  private guardsColumns = true;
  /** The user's latest call of something that no seed decides. It is a fault only if it makes a difference. */
  private suspect: Trip | undefined;
  private plain: LocalRun | undefined;
  private probe: Pick<Sample, "probe" | "twins"> | undefined;

  constructor(
    private readonly plan: AuditPlan,
    private readonly heartbeat: Int32Array,
  ) {
    listenForTrips((trip) => {
      if (trip.place !== "") this.suspect = trip;
      return trip.place !== "";
    });
  }

  private get spentMs(): number {
    return now() - this.startedMs;
  }

  async play(game: Game, freshCopy: () => Promise<Game>): Promise<void> {
    await this.playSamples(game, freshCopy);
    const fault = this.guard.percentages.fault();
    if (fault !== undefined) throw new RunFailure(`The audit of your code found a fault: ${fault}`);
  }

  private async playSamples(game: Game, freshCopy: () => Promise<Game>): Promise<void> {
    let copies = [await freshCopy(), await freshCopy()] as const;
    this.startedMs = now();
    for (let index = 0; index < SHORT_RUNS.length || this.spentMs < this.plan.budgetMs; index++) {
      if (RENEWALS.includes(index)) {
        copies = [copies[1], await freshCopy()];
        this.probe = undefined;
      }
      const seed = sampleSeed(this.plan.seed, index);
      const manner = SHORT_RUNS[index] ?? LONG_RUNS[index % LONG_RUNS.length];
      this.heartbeat[HEARTBEAT_RUN] = index;
      this.heartbeat[HEARTBEAT_PULSE]++;
      try {
        playSample({ ...this.open(game, copies, seed), seed, manner, pace: this.pacer(index) });
      } catch (error) {
        if (error instanceof OutOfTime) return;
        if (error instanceof PlainFailure) continue;
        if (!(error instanceof Difference && error.threw && this.guardsColumns)) throw this.explain(error, seed);
        // A few of JavaScript's own functions, such as `structuredClone`, take a real column and refuse a proxy.
        this.guardsColumns = false;
        this.probe = undefined;
        return this.playSamples(game, freshCopy);
      }
    }
  }

  private open(game: Game, copies: readonly [Game, Game], seed: number): Omit<Sample, "seed" | "manner" | "pace"> {
    const { guard, heartbeat, plan } = this;
    const scenario = plainly(() => scenarioForSeed(game, plan.scenario, seed));
    if (scenario !== plan.scenario) [this.plain, this.probe] = [undefined, undefined];
    const ready = (played: Game, setup: unknown): LocalRun => {
      const run = localRun(played, { ...scenario, setup }, "tables", heartbeat);
      run.limitsSteered = true;
      run.log.keeping = true;
      return run;
    };
    this.plain ??= plainly(() => ready(game, structuredClone(scenario.setup)));
    // The copies of a built-in game share its functions. A user's code never gets its columns.
    const isOwnGame = copies[0].open !== copies[1].open;
    if (this.probe === undefined) {
      const twins = new Twins(copies, game, guard, isOwnGame && this.guardsColumns, seed);
      const probe = probing(guard, "`open`", () => ready(twins.game, scenario.setup))();
      guard.calls(probe);
      this.probe = { probe, twins };
    }
    return { ...this.probe, plain: this.plain, guard, isOwnGame };
  }

  /** Every tick is guarded for half of the budget. After that the plain run has half of the time, to get further. */
  private pacer(index: number): Sample["pace"] {
    if (index < SHORT_RUNS.length) return (tick) => (tick <= SHORT_TICKS ? "both" : "stop");
    const { budgetMs } = this.plan;
    let [pace, lastMs, owedMs]: ["both" | "plain", number, number] = ["both", this.spentMs, 0];
    return () => {
      const { spentMs } = this;
      if (spentMs > budgetMs) return "stop";
      if (spentMs > budgetMs / 2) owedMs += pace === "both" ? spentMs - lastMs : lastMs - spentMs;
      lastMs = spentMs;
      pace = owedMs > 0 ? "plain" : "both";
      return pace;
    };
  }

  private explain(error: unknown, seed: number): unknown {
    if (!(error instanceof Fault || error instanceof Difference)) return error;
    // The probe plays each tick first.
    const tick = this.probe?.probe.number ?? 0;
    const what = error instanceof Fault ? error.message : this.causeOf(error);
    return new RunFailure(`The audit of your code found a fault in tick ${tick} of seed ${seed}: ${what}`);
  }

  private causeOf({ message }: Difference): string {
    const what = `when the tick was played again, ${message}`;
    if (this.suspect !== undefined) {
      const { source, place } = this.suspect;
      return `${what}. It calls ${source}${place}, which no seed decides. ${DICE_CURE}`;
    }
    const fields = (this.probe?.twins.strayFields() ?? []).map((field) => `\`${field}\``);
    const holder =
      fields.length === 0
        ? "It depends on something outside the columns that changes, such as a variable of your file"
        : `The world's ${listed(fields)} ${fields.length === 1 ? "changes, and is no column" : "change, and are no columns"}`;
    return `${what}. ${holder}. ${STATE_CURE}`;
  }
}
