import { winningOutcome } from "../core/analysis.js";
import type { Game, Scenario } from "../core/game.js";
import { counted } from "../core/words.js";
import type { Status } from "./protocol.js";

/** Whether a seat has won alone, as the scenario's own player. Only such a win leads on, and has a shortest way. */
export async function hasWonLevel(
  game: Game,
  { setup }: Scenario,
  { outcome, creature, isShared }: Status,
): Promise<boolean> {
  if (outcome === null || isShared || creature !== game.cast(setup).player) return false;
  return outcome === winningOutcome(await game.analysis?.(), setup);
}

/** A win's length, against the shortest if that is proved. A cheat may have beaten it, and is not compared. */
export function movesAgainst(moves: number, shortest: number | undefined, assisted: boolean): string {
  const own = `You took ${counted(moves, "move")}${assisted ? ", with help" : ""}.`;
  if (shortest === undefined || shortest > moves) return own;
  return `${own} ${shortest === moves ? "There is no shorter way." : `The shortest way takes ${shortest}.`}`;
}
