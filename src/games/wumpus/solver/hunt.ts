import type { Solution, Stepper } from "../../../core/analysis.js";
import { listed } from "../../../core/words.js";
import { Plan } from "../behaviours/plan.js";
import { isRoom, only, type RoomSet } from "../rules/cave.js";
import { spell } from "../rules/choices.js";
import { GUESS, intentOf, SHOOT, verbOf } from "../rules/intents.js";
import { PLAYER, type World, WUMPUS } from "../rules/world.js";
import { percent } from "./advice.js";

const MAX_MOVES = 200;

/**
 * A hunt that a player could have reasoned out: the logician's, but ending only when the Wumpus's room is certain.
 * Hindsight serves for one thing. Where a gamble proves fatal, the hunt is played again with the next best one.
 */
export function solve(run: Stepper<World>): Solution {
  const start = run.save();
  const lair = run.world.rooms[WUMPUS];
  for (let shunned = 0, before = -1; shunned !== before; run.restore(start)) {
    const { moves, gambles } = hunt(run, shunned);
    const last = moves[moves.length - 1];
    if (run.outcome === "won") {
      const end = verbOf(last) === SHOOT ? "a shot that cannot miss" : "a guess that cannot be wrong";
      const risks = gambles.length === 0 ? "No move is a gamble." : `It gambles at ${listed(gambles)}.`;
      const explanation = `The hunt goes by the warnings, and ends in ${end}. ${risks}`;
      return { verdict: "winnable", moves, shortest: false, explanation };
    }
    before = shunned;
    if (isRoom(last)) shunned |= only(last);
  }
  const explanation = "That is a lucky guess: each hunt that went by the warnings failed before it was sure.";
  return { verdict: "winnable", moves: [intentOf(GUESS, lair)], shortest: true, explanation };
}

function hunt(run: Stepper<World>, shunned: RoomSet): { moves: number[]; gambles: string[] } {
  const plan = new Plan();
  const moves: number[] = [];
  const gambles: string[] = [];
  while (run.outcome === null && moves.length < MAX_MOVES) {
    plan.makePatiently(run.world, shunned);
    const { advised: intent, odds } = plan;
    moves.push(intent);
    // The plan's own odds are tilted against the shunned rooms.
    odds.weigh(run.world);
    const risk = isRoom(intent) ? odds.death[intent] : 0;
    if (risk > 0) gambles.push(`move ${moves.length} (${spell(PLAYER, intent)}, fatal ${percent(risk)} of the time)`);
    run.step(intent);
  }
  return { moves, gambles };
}
