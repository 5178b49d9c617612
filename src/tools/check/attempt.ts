import type { Game, Scenario, Tick } from "../../core/game.js";
import { type LocalRun, localRun } from "../../engine/local-run.js";

/** A run of one seed, played as a human would play it, and again from the start as often as need be. */
export class Attempt {
  readonly run: LocalRun;
  /** What a tick costs, in the units of `Budget.allows`. */
  readonly tickWork: number;
  /** Whether a position may play differently at another tick. It can turn true as more of the rules are met. */
  timeMatters: boolean;

  constructor(
    game: Game,
    scenario: Scenario,
    private readonly seed: number,
    private readonly winning: string,
    heartbeat?: Int32Array,
  ) {
    // Others may act on the tick's number or on dice. With nobody else there, only the rules can, and that can be seen.
    this.timeMatters = game.cast(scenario.setup).size > 1;
    const watched: Game = { ...game, resolve: (world, tick) => game.resolve(world, this.watching(tick)) };
    this.run = localRun(this.timeMatters ? game : watched, scenario, "tables", heartbeat);
    this.tickWork = 100 + 20 * this.run.cast.size;
    this.restart();
  }

  get isWon(): boolean {
    return this.run.outcome === this.winning;
  }

  get isOver(): boolean {
    return this.run.outcome !== null;
  }

  restart(): void {
    this.run.start(this.seed);
    this.playOut();
  }

  legal(): number[] {
    const { game, world, player } = this.run;
    return game.commands.legal(world, player);
  }

  play(move: number): void {
    this.run.step(move);
    this.playOut();
  }

  /** A move as the player would type it, or undefined if typing it would not make that move. */
  command(move: number): string | undefined {
    const { game, world, player } = this.run;
    const line = game.commands.spell(world, player, move);
    const reply = game.commands.interpret(world, line.toLowerCase());
    return reply.kind === "move" && reply.intent === move ? line : undefined;
  }

  /** What the player's own behaviour would do now. */
  botMove(): number {
    return this.run.source.tryDeciding(this.run.player);
  }

  /** The moves as a person would type them, if the game has a friendlier way than `spell`. */
  phrases(moves: readonly number[]): string[] | undefined {
    const { game, world } = this.run;
    const { phrase } = game.commands;
    if (phrase === undefined) return undefined;
    this.restart();
    return moves.map((move) => {
      const words = phrase(world, move);
      this.play(move);
      return words;
    });
  }

  /** Types the moves into a fresh run. Returns the commands if each is accepted and the last one wins. */
  verify(moves: readonly number[]): string[] | undefined {
    this.restart();
    const commands: string[] = [];
    for (const move of moves) {
      const command = this.isOver ? undefined : this.command(move);
      if (command === undefined) return undefined;
      commands.push(command);
      this.play(move);
    }
    return this.isWon ? commands : undefined;
  }

  private watching(tick: Tick): Tick {
    if (this.timeMatters) return tick;
    return new Proxy(tick, {
      get: (_, member: keyof Tick) => {
        if (member === "number" || member === "dice") this.timeMatters = true;
        return tick[member];
      },
    });
  }

  /** A game that the player has left goes on to its end by itself. */
  private playOut(): void {
    while (!this.isOver && !this.run.isIn()) this.run.step();
  }
}
