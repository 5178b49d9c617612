import type { Game, Scenario } from "../core/game.js";
import { LocalRun } from "../engine/local-run.js";
import { NOBODY } from "../engine/minds/minds.js";

/** A run of one seed, played as a human would play it, and again from the start as often as need be. */
export class Attempt {
  readonly run: LocalRun;
  /** What a tick costs, in the units of `Budget.allows`. */
  readonly tickWork: number;

  constructor(
    game: Game,
    scenario: Scenario,
    private readonly seed: number,
    private readonly winning: string,
    beacon?: Int32Array,
  ) {
    this.run = new LocalRun(game, scenario, "tables", beacon);
    this.tickWork = 100 + 20 * this.run.simulation.cast.size;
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
    const { game, world, cast } = this.run.simulation;
    return game.commands.legal(world, cast.player);
  }

  play(move: number): void {
    this.run.step(move);
    this.playOut();
  }

  /** A move as the player would type it, or undefined if typing it would not make that move. */
  command(move: number): string | undefined {
    const { game, world, cast } = this.run.simulation;
    const line = game.commands.spell(world, cast.player, move);
    const reply = game.commands.interpret(world, line.toLowerCase());
    return reply.kind === "move" && reply.intent === move ? line : undefined;
  }

  /** What the player's own behaviour would do now. */
  botMove(): number {
    const { simulation, minds } = this.run;
    const { player } = simulation.cast;
    // Its dice belong to the coming tick.
    simulation.beginTick(true);
    minds.decide(player, player + 1, NOBODY);
    simulation.number--;
    return simulation.intents[player];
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

  /** A game that the player has left goes on to its end by itself. */
  private playOut(): void {
    while (!this.isOver && !this.run.simulation.playerIsIn()) this.run.step();
  }
}
