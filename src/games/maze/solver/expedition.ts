import type { Budget, Stepper } from "../../../core/analysis.js";
import { STAY } from "../../../core/behaviour.js";
import type { Dice } from "../../../core/dice.js";
import { legal, objection } from "../rules/allowed.js";
import { DROP, LOCK, PICKUP, UNLOCK, verbOf } from "../rules/intents.js";
import type { World } from "../rules/world.js";
import type { Guide } from "./guide.js";
import { standsStill } from "./reach.js";
import { TICK_WORK } from "./search.js";

/** It gives up after this many tries, and this many more for each room, with no further door unlocked or follower gained. */
const [STALLS, STALLS_PER_ROOM] = [400, 0.05];
/** After this many it sometimes lets a capture stand, which is one way to shake off guards. */
const STALLS_BEFORE_SACRIFICE = 30;
const CHECKPOINTS = 4;
/** What a tick costs for each creature, in the units of `Budget.allows`. */
const CREATURE_WORK = 20;

/** Plays a guide's errands. When one goes wrong it takes back a few moves, improvises, and asks the guide again. */
export class Expedition {
  readonly moves: number[] = [];
  /** In all. Without any, another expedition would go the same way. */
  setbacks = 0;
  private readonly checkpoints: { readonly at: number; readonly saved: Int32Array }[];
  private readonly tickWork: number;
  /** Whether waiting can change anything. */
  private readonly roaming: boolean;
  private unlocks = 0;

  constructor(
    private readonly run: Stepper<World>,
    private readonly guide: Guide,
    private readonly dice: Dice,
    private readonly budget: Budget,
  ) {
    this.checkpoints = [{ at: 0, saved: run.save() }];
    this.roaming = !standsStill(run.world.setup);
    this.tickWork = TICK_WORK + CREATURE_WORK * run.world.now.room.length;
  }

  /** Whether it won. Either way the run is left as it was. */
  setOut(): boolean {
    const { run, dice } = this;
    const patience = STALLS + STALLS_PER_ROOM * run.world.setup.rooms;
    for (let stalls = 0, furthest = 0; run.outcome !== "won" && stalls < patience && this.budget.allows(0); ) {
      const { caught } = run.world.now;
      const finished = this.follow(this.guide.errand());
      const progress = this.unlocks + run.world.now.led;
      if (progress > furthest) [stalls, furthest] = [0, progress];
      else stalls++;
      if (finished || run.outcome === "won") continue;
      this.setbacks++;
      const sacrifices = run.world.now.caught > caught && stalls > STALLS_BEFORE_SACRIFICE && dice.chance(0.15);
      if (sacrifices && run.outcome === null) continue;
      while (!this.changeCourse() && stalls < patience && this.budget.allows(0)) stalls++;
    }
    const won = run.outcome === "won";
    run.restore(this.checkpoints[0].saved);
    return won;
  }

  /** Plays until a command is refused or the player is caught. True if there were commands, and all went well. */
  private follow(commands: Iterable<number>): boolean {
    const { run, moves } = this;
    const { setup, now } = run.world;
    const { caught } = now;
    const before = moves.length;
    for (const move of commands) {
      if (objection(setup, now, setup.player, move) !== undefined || !this.budget.allows(this.tickWork)) return false;
      this.keepCheckpoint();
      run.step(move);
      moves.push(move);
      if (verbOf(move) === UNLOCK) this.unlocks++;
      if (run.outcome === "won") return true;
      if (now.caught > caught) return false;
    }
    return moves.length > before;
  }

  /** Mostly goes back a move or two, and now and then a long way. False if the improvising went wrong too. */
  private changeCourse(): boolean {
    const { run, dice, moves, checkpoints } = this;
    let span = 2;
    while (span < moves.length && dice.chance(0.5)) span *= 2;
    const undone = moves.splice(Math.max(0, moves.length - 1 - dice.below(span)));
    this.unlocks -= undone.filter((move) => verbOf(move) === UNLOCK).length;
    while (checkpoints[checkpoints.length - 1].at > moves.length) checkpoints.pop();
    const { at, saved } = checkpoints[checkpoints.length - 1];
    run.restore(saved);
    if (!this.budget.allows(saved.length / 8 + (moves.length - at) * this.tickWork)) return false;
    for (const move of moves.slice(at)) run.step(move);
    return this.follow(this.improvised());
  }

  private *improvised(): Generator<number> {
    const { world } = this.run;
    const { roaming } = this;
    for (let left = 1 + this.dice.below(3); left > 0; left--) {
      const choices = legal(world, world.setup.player).filter((move) => ![PICKUP, DROP, LOCK].includes(verbOf(move)));
      yield roaming && this.dice.chance(0.6) ? STAY : choices[this.dice.below(choices.length)];
    }
  }

  /** So far apart that saving costs less than the ticks between. The first is always kept. */
  private keepCheckpoint(): void {
    const { checkpoints, moves } = this;
    const { at, saved } = checkpoints[checkpoints.length - 1];
    if (moves.length - at < Math.max(16, saved.length / this.tickWork)) return;
    if (checkpoints.length > CHECKPOINTS) checkpoints.splice(1, 1);
    checkpoints.push({ at: moves.length, saved: this.run.save() });
  }
}
