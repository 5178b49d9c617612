// Creatures' decisions, as `--trace` prints them and as views keep them.
import { InputError } from "../core/errors.js";
import type { Cast, Game, Scenario } from "../core/game.js";
import { listed, quote, unknownName } from "../core/words.js";

const MAX_TICKS_KEPT = 300;
const MAX_NAMES_LISTED = 12;

/** How a creature's machine got from one state to the next, and what came of it. */
interface Reasoning {
  readonly from: string;
  readonly heard: readonly string[];
  /** Null in a replay, since a recording holds no percepts. */
  readonly percept: string | null;
  readonly to: string;
  readonly sent: readonly string[];
  /** Null for a state that names none, and for a recorded behaviour that has not been loaded. */
  readonly tactic: string | null;
  readonly command: string;
}

export interface Decision extends Reasoning {
  readonly tick: number;
  /** From 0. */
  readonly round: number;
  readonly creature: number;
}

/** An item of a report's `trace`. */
export interface TraceEntry extends Reasoning {
  readonly creature: string;
  /** Only where it is not the report's own. */
  readonly tick?: number;
  /** Only after the first round of a tick, which is 0. */
  readonly round?: number;
}

/** A decision that was made alike in each tick from `since` on. */
export interface RepeatedDecision extends Decision {
  readonly since: number;
}

/** In the order in which they were played, which after going back is not that of their numbers. */
export type DecisionsByTick = Map<number, readonly Decision[]>;

export function keepTick(kept: DecisionsByTick, tick: number, decisions: readonly Decision[]): void {
  kept.delete(tick);
  kept.set(tick, decisions);
  if (kept.size > MAX_TICKS_KEPT) kept.delete(kept.keys().next().value as number);
}

/** One creature's decisions up to a tick, as far back as they are kept without a gap. The oldest comes first. */
export function historyOf(kept: DecisionsByTick, creature: number, lastTick: number): RepeatedDecision[] {
  let tick = lastTick + 1;
  while (kept.has(tick - 1)) tick--;
  const gistOf = ({ round, from, heard, percept, to, sent, command }: Decision): string =>
    JSON.stringify([round, from, heard, percept, to, sent, command]);
  const history: RepeatedDecision[] = [];
  for (; tick <= lastTick; tick++) {
    for (const decision of kept.get(tick) ?? []) {
      if (decision.creature !== creature) continue;
      const before = history.at(-1);
      const repeats = before?.tick === tick - 1 && gistOf(before) === gistOf(decision);
      if (repeats) history.pop();
      history.push({ ...decision, since: repeats ? before.since : tick });
    }
  }
  return history;
}

export function traceEntry(cast: Cast, { creature, tick, round, ...rest }: Decision, reportTick: number): TraceEntry {
  return { creature: cast.name(creature), ...(tick !== reportTick && { tick }), ...(round > 0 && { round }), ...rest };
}

/** "hears alarm, senses quiet; asleep -> barking, sends alarm; stay: wait" */
export function reasoningOf(decision: Reasoning): string {
  const { from, heard, percept, to, sent, tactic, command } = decision;
  const causes = [heard.length > 0 && `hears ${heard.join(" and ")}`, percept !== null && `senses ${percept}`];
  const effects = [from === to ? to : `${from} -> ${to}`, sent.length > 0 && `sends ${sent.join(" and ")}`];
  const clauses = [causes, effects].map((parts) => parts.filter(Boolean).join(", "));
  return [...clauses, tactic === null ? command : `${tactic}: ${command}`].filter(Boolean).join("; ");
}

/** The creatures that `--trace` means. A name may be in any letter case, a seat's, or one word that only one name has. */
export function creaturesCalled(game: Game, { setup }: Scenario, wanted: readonly string[]): number[] {
  const cast = game.cast(setup);
  const everyone = [...Array(cast.size).keys()];
  const plain = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();
  const names = everyone.map((creature) => plain(cast.name(creature)));
  const meantBy = (typed: string): number[] => {
    const name = plain(typed);
    if (name === "all") return everyone;
    const isSeat = (creature: number): boolean => game.seats?.name?.(setup, creature)?.toLowerCase() === name;
    const exact = everyone.filter((creature) => names[creature] === name || isSeat(creature));
    if (exact.length > 0) return exact;
    const partial = everyone.filter((creature) => names[creature].split(" ").includes(name));
    if (partial.length === 1) return partial;
    if (partial.length === 0)
      throw new InputError(
        unknownName(
          "creature",
          typed,
          everyone.map((one) => cast.name(one)),
        ),
      );
    const choices = partial.slice(0, MAX_NAMES_LISTED).map((creature) => quote(cast.name(creature)));
    throw new InputError(`${quote(typed)} is part of several names. Choose one, such as ${listed(choices, "or")}.`);
  };
  return [...new Set(wanted.flatMap(meantBy))].sort((one, other) => one - other);
}
