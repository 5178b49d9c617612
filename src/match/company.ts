import { NOBODY, STAY } from "../core/behaviour.js";
import type { Command } from "../engine/history/step.js";
import type { Seat } from "./seat.js";

/** The seats of a match as a group: who plays, who is there, and whose move a tick needs. */
export class Company {
  /** Whether all the players have been present at once, or have been handed over. No tick is played before that. */
  hasGathered: boolean;

  constructor(
    private readonly seats: readonly Seat[],
    private readonly realtime: boolean,
  ) {
    this.hasGathered = seats.every(({ isPresent }) => isPresent);
  }

  /** The seats that steer a creature. */
  get players(): Seat[] {
    return this.seats.filter(({ creature }) => creature !== NOBODY);
  }

  /** The seats of people, whether they play or watch. */
  get viewers(): Seat[] {
    return this.seats.filter(({ plan }) => !plan.isBot);
  }

  get humans(): Seat[] {
    return this.viewers.filter(({ creature }) => creature !== NOBODY);
  }

  /** Whether just one person plays, with or without bots. The clock is then theirs to start and stop. */
  get hasOnePerson(): boolean {
    return this.humans.length === 1;
  }

  /** The players who are absent, and those who owe the next tick a move. */
  get awaited(): Seat[] {
    return this.players.filter((seat) => (seat.isPresent ? this.owesMove(seat) : seat.isIn));
  }

  owesMove(seat: Seat): boolean {
    return this.mustMove(seat) && seat.queue.length === 0;
  }

  /** Whether a tick waits for a seat's move. In real time it waits only for bots. */
  mustMove({ isIn, plan }: Seat): boolean {
    return isIn && (plan.isBot === true || !this.realtime);
  }

  /** Call it when a player has come, gone or been handed over. True if that makes the company complete. */
  gathers(): boolean {
    if (this.hasGathered) return false;
    this.hasGathered = this.players.every(({ isPresent, isIn }) => isPresent || !isIn);
    return this.hasGathered;
  }

  /** Whether a seat's leaving ends the game: it is the last person's, or the last of all. */
  isLast(seat: Seat): boolean {
    return (seat.plan.isBot ? this.players : this.humans).every((other) => other === seat || other.hasLeft);
  }

  /** A player with no move does nothing. */
  commands(moves: ReadonlyMap<Seat, { readonly intent: number }>): Command[] {
    return this.players
      .filter(({ isIn }) => isIn)
      .map((seat) => ({
        creature: seat.creature,
        intent: moves.get(seat)?.intent ?? STAY,
        idle: !moves.has(seat),
        ...(seat.plan.isBot && { byBot: true }),
      }));
  }
}
