import { runSeed } from "../../../core/dice.js";
import type { Tally } from "../../../core/events.js";
import type { Game, Suggestion } from "../../../core/game.js";
import { scenarioForSeed } from "../../../engine/seeds.js";
import { seatsNamed } from "../../../match/seating.js";
import type { BotMode, BotSeat, Trial } from "../trial.js";
import type { InvariantChecks, SweptOptions } from "./summary.js";

/** A world may have millions of rooms, and a shard carries its labels with it. */
const MAX_LABELS = 50_000;

/** How the user named a trial, and so how to name one of its runs to `warren watch`. */
export interface Naming {
  /** The SCENARIO argument. */
  readonly scenario: string;
  /** The shell command that shows a run: what comes before `--seed N`, and what comes after. */
  readonly watch: readonly [before: string, after: string];
  readonly options?: SweptOptions;
  readonly ablated?: string;
  readonly change?: string;
}

/** The words that turn totals into a summary. It is plain data, so that shards merge without their game. */
export interface Legend extends Naming {
  readonly game: string;
  readonly seed: number;
  readonly invariants: InvariantChecks;
  readonly unlocked: boolean;
  /** With `unlocked`, unless it is "none". */
  readonly discipline?: string;
  readonly chaos?: true;
  readonly states?: true;
  /** The command of the program that played. */
  readonly bot?: string;
  readonly seats?: readonly BotSeat[];
  /** The behaviour that played, where there is a player and no program steered it. */
  readonly player?: string;
  readonly suggestion?: Suggestion;
  readonly outcomes: readonly string[];
  readonly tallies: readonly LabelledTally[];
}

interface LabelledTally {
  readonly name: string;
  readonly title: string;
  readonly byPlace: boolean;
  readonly unusedTitle?: string;
  readonly featured?: boolean;
  /** It names the field that it counts, which Warren 0.2 could not do. So `Totals.olderRuns` are not in it. */
  readonly namesField?: true;
  readonly labels: readonly string[];
  /** Set when there are more entries than labels. The rest go by their numbers. */
  readonly size?: number;
}

/** The tallies that a trial counts. Where each seed is a new world, rooms and keys have nothing in common to count. */
export function talliesOf(game: Game, { scenario, seed }: Trial): readonly Tally[] {
  const first = scenarioForSeed(game, scenario, runSeed(seed, 0));
  const tallies = game.tallies?.(first.setup) ?? [];
  return first === scenario ? tallies : tallies.filter(({ byPlace, unusedTitle }) => !byPlace && !unusedTitle);
}

export function legendOf(game: Game, trial: Trial, naming: Naming): Legend {
  const { scenario, seed, invariants, mode } = trial;
  const tallies = talliesOf(game, trial).map((tally) => ({
    name: tally.name,
    title: tally.title,
    byPlace: tally.byPlace ?? false,
    unusedTitle: tally.unusedTitle,
    featured: tally.featured,
    ...(tally.field !== undefined && { namesField: true as const }),
    labels: Array.from({ length: Math.min(tally.size, MAX_LABELS) }, (_, index) => tally.label(index)),
    size: tally.size > MAX_LABELS ? tally.size : undefined,
  }));
  const outcomes = outcomesOf(game, trial);
  return {
    ...naming,
    game: scenario.game,
    seed,
    invariants,
    unlocked: mode.kind === "unlocked",
    ...(mode.kind === "unlocked" && { discipline: mode.discipline }),
    ...(mode.kind === "chaos" && { chaos: true }),
    ...(trial.states && { states: true }),
    ...(mode.kind === "bot" ? botsOf(game, trial, mode) : playerOf(game, scenario.setup)),
    outcomes,
    tallies,
  };
}

function botsOf(game: Game, { scenario, seed }: Trial, mode: BotMode): Pick<Legend, "bot" | "seats" | "player"> {
  if (mode.seats === undefined) return { bot: mode.command };
  const seats = seatsNamed(game, scenarioForSeed(game, scenario, seed), mode.seats);
  const own = seats.find(({ creature }) => creature === game.cast(scenario.setup).player);
  return {
    seats: seats.map(({ name, command }) => ({ name, command })),
    player: own === undefined ? playerOf(game, scenario.setup).player : `bot:${own.command}`,
  };
}

function playerOf(game: Game, setup: unknown): Pick<Legend, "player" | "suggestion"> {
  const cast = game.cast(setup);
  if (cast.player === undefined) return {};
  return { player: cast.behaviour(cast.player), suggestion: game.suggestPlayer?.(setup) };
}

/** How a run with no human in it can end, if it breaks no invariant. */
export function outcomesOf(game: Game, { scenario, seed, mode }: Trial): string[] {
  const { outcomes } = game.cast(scenarioForSeed(game, scenario, runSeed(seed, 0)).setup);
  return [...outcomes, "timeout", ...(mode.kind === "bot" ? ["quit"] : [])];
}
