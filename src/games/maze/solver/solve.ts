import type { Budget, Solution, Stepper } from "../../../core/analysis.js";
import { KeyedDice } from "../../../core/dice.js";
import type { World } from "../rules/world.js";
import { Expedition } from "./expedition.js";
import { Guide } from "./guide.js";
import { explain } from "./obstacles.js";
import { isPredictable, Reach, standsStill, type Territory } from "./reach.js";
import { search } from "./search.js";

/** Of the memory, how much goes to looking for a shorter win once there is one in hand. */
const SHARE_FOR_SHORTENING = 1 / 4;
/** In a world of more rooms than this, one expedition is all there is time for. */
const SMALL_ROOMS = 500;
const EXPEDITIONS = 12;
const GREED = 5;

/** From the cheapest argument to the dearest: the keys alone, a guided walk, an exact search, a greedy one. */
export function solve(run: Stepper<World>, budget: Budget): Solution {
  const { world } = run;
  const still = standsStill(world.setup);
  const reach = new Reach(world, { guardsHold: still && run.tick === 0 });
  const confinedTo = (territory: Territory): Solution => {
    return { verdict: "unwinnable", reason: explain(world, territory, reach.followers), reachable: territory.rooms };
  };
  if (!reach.includesExit) return confinedTo(reach);
  const predictable = isPredictable(world.setup);
  const expeditions = world.setup.rooms > SMALL_ROOMS ? 1 : EXPEDITIONS;
  // Where nothing is left to chance, the searches that follow do better than more of the same.
  const guided = guidedWin(run, reach, budget, predictable ? 1 : expeditions);
  const inHand: Solution = guided ? { verdict: "winnable", moves: guided, shortest: false } : { verdict: "unknown" };
  if (!predictable) return inHand;

  const share = { ...budget, bytes: budget.bytes * (guided ? SHARE_FOR_SHORTENING : 1) };
  const exact = search(run, reach, share, { shorterThan: guided?.length });
  if (exact.kind === "won") return { verdict: "winnable", moves: exact.moves, shortest: true };
  if (exact.kind === "exhausted") {
    if (guided) return { verdict: "winnable", moves: guided, shortest: true };
    return confinedTo(exact.territory);
  }
  if (guided) return inHand;
  const greedy = search(run, reach, budget, { greed: GREED });
  const moves = greedy.kind === "won" ? greedy.moves : guidedWin(run, reach, budget, still ? 0 : expeditions);
  return moves ? { verdict: "winnable", moves, shortest: false } : inHand;
}

/** The shortest of a few expeditions. */
function guidedWin(
  run: Stepper<World>,
  reach: Reach,
  budget: Budget,
  expeditions: number,
): readonly number[] | undefined {
  const guide = new Guide(run.world, reach.locksOnTheWay(), budget);
  const dice = KeyedDice.from(0);
  let best: readonly number[] | undefined;
  for (let left = expeditions; left > 0; left--) {
    const expedition = new Expedition(run, guide, dice, budget);
    const { moves } = expedition;
    if (expedition.setOut() && moves.length < (best?.length ?? Number.POSITIVE_INFINITY)) best = moves;
    if (expedition.setbacks === 0) break;
  }
  return best;
}
