// What a game says of its creatures' seats: their names, their words and their endings.
import { NOBODY } from "../core/behaviour.js";
import { InputError } from "../core/errors.js";
import type { Cast, Game, Scenario } from "../core/game.js";
import type { SeatWords } from "../core/seating.js";
import type { Json } from "../core/telling.js";
import { listed, quote, unknownName } from "../core/words.js";
import type { Run } from "../engine/run.js";

/** A world may have millions of creatures. */
const MAX_NAMES_OFFERED = 200;

/** A creature that can be played. */
export interface Playable {
  readonly creature: number;
  /** For `--as`, `--seat` and the lines of a shared terminal. */
  readonly name: string;
  /** What the story calls it. */
  readonly title: string;
}

function playableIn({ seats }: Game, { setup }: Scenario, cast: Cast, creature: number): Playable | undefined {
  const title = cast.name(creature);
  const name = seats?.name === undefined ? title : seats.name(setup, creature);
  return name === undefined ? undefined : { creature, name, title };
}

export function playable(game: Game, scenario: Scenario, creature: number): Playable | undefined {
  const cast = game.cast(scenario.setup);
  return creature >= 0 && creature < cast.size ? playableIn(game, scenario, cast, creature) : undefined;
}

/** The first of the creatures that can be played. */
export function roster(game: Game, scenario: Scenario): Playable[] {
  const cast = game.cast(scenario.setup);
  const first = Array.from({ length: Math.min(cast.size, MAX_NAMES_OFFERED) }, (_, creature) => creature);
  return first.flatMap((creature) => playableIn(game, scenario, cast, creature) ?? []);
}

/** The creature with a name or a title, in any letter case, or else with a number. */
export function seatNamed(game: Game, scenario: Scenario, typed: string): Playable {
  const cast = game.cast(scenario.setup);
  const wanted = typed.trim().toLowerCase();
  const names = roster(game, scenario).map(({ name }) => name);
  let titled: number | undefined;
  for (let creature = 0; creature < cast.size; creature++) {
    const seat = playableIn(game, scenario, cast, creature);
    if (seat?.name.toLowerCase() === wanted) return seat;
    if (cast.name(creature).toLowerCase() === wanted) titled ??= creature;
  }
  const found = playable(game, scenario, titled ?? (/^\d+$/.test(wanted) ? Number(wanted) : NOBODY));
  if (found !== undefined) return found;
  if (titled === undefined) throw new InputError(unknownName("creature to play called", typed, names));
  throw new InputError(`${quote(typed)} cannot be played in ${game.name}. Choose ${listed(names, "or")}.`);
}

/** What else than its name `seatNamed` takes for a creature. */
export function aliasesOf(cast: Cast, creature: number): string[] {
  return [cast.name(creature), String(creature)];
}

/** The same for several, of which no two may be one creature. */
export function seatsNamed<Wish extends { readonly name: string }>(
  game: Game,
  scenario: Scenario,
  wishes: readonly Wish[],
): (Wish & Playable)[] {
  const seats = wishes.map((wish) => ({ ...wish, ...seatNamed(game, scenario, wish.name) }));
  const twice = seats.find((seat, at) => seats.findIndex(({ creature }) => creature === seat.creature) < at);
  if (twice !== undefined) throw new InputError(`The seat ${quote(twice.name)} is given twice.`);
  return seats;
}

/** A spectator and the usual player have the game's own. */
export function wordsFor({ game, player }: Run, creature: number, memory: Json | undefined): SeatWords {
  return creature === NOBODY || creature === player ? game : (game.seats?.words?.(creature, memory) ?? game);
}

/** Whether a creature is alive, and has moves to make. */
export function hasMoves(run: Run, creature: number): boolean {
  return run.isIn(creature) && (creature === run.player || run.exists(creature));
}

export function outcomeFor({ game, world, outcome }: Run, creature: number): string | null {
  if (outcome === null || creature === NOBODY) return outcome;
  return game.seats?.outcomeFor?.(world, creature, outcome) ?? outcome;
}

/** A seat that has left has quit, whatever its behaviour goes on to do with its creature. */
export function seatOutcome(run: Run, seat: { readonly creature: number; readonly hasLeft: boolean }): string | null {
  return seat.hasLeft ? "quit" : outcomeFor(run, seat.creature);
}

/** Unless the game says how it ends for each, the others are taken to play against its player. */
export function hasWon(run: Run, creature: number, playersWin = "won"): boolean {
  const { game, scenario, cast, player } = run;
  const outcome = outcomeFor(run, creature);
  if (outcome === null || creature === NOBODY) return false;
  const isOpponent = game.seats?.outcomeFor === undefined && player !== NOBODY && creature !== player;
  const win = creature === player ? playersWin : isOpponent ? "lost" : "won";
  return outcome === win || outcome === playableIn(game, scenario, cast, creature)?.name;
}
