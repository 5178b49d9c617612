import type { Budget, Stepper } from "../../../core/analysis.js";
import { counted } from "../../../core/words.js";
import { PASS, sortOf, spell, thingOf, verbOf, WAIT } from "../rules/intents.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { called, ownName } from "../words/names.js";
import { Guide } from "./guide.js";
import { isPredictable, Reach } from "./reach.js";
import { solve } from "./solve.js";

/** About a second of searching. It is counted and not timed, so that a position always gets the same hint. */
const WORK = 150_000_000;
const BYTES = 64 * 1024 * 1024;

function allowance(total: number): Budget {
  let left = total;
  return {
    bytes: BYTES,
    allows(work) {
      left -= work;
      return left > 0;
    },
  };
}

export function hint(copy: Stepper<World>): string {
  const { world } = copy;
  const solution = solve(copy, allowance(WORK));
  if (solution.verdict === "unwinnable") {
    return `You cannot win from here. ${solution.reason}${copy.tick > 0 ? ' Try "undo" or "restart".' : ""}`;
  }
  if (solution.verdict === "unknown") {
    const [move] = new Guide(world, new Reach(world).locksOnTheWay(), allowance(WORK / 4)).errand();
    return `No sure way out was found. ${move === undefined ? 'Try "undo".' : advice(copy, move)}`;
  }
  const length = counted(solution.moves.length, "move");
  const outlook = solution.shortest ? `The shortest way out takes ${length}` : `There is a way out in ${length}`;
  return `${advice(copy, solution.moves[0])} ${outlook}${isPredictable(world.setup) ? "" : ", but others roam, so ask again as you go"}.`;
}

/** Plays the move, to see whether it needs a warning. */
function advice(copy: Stepper<World>, move: number): string {
  const { setup, now } = copy.world;
  const words = `Try "${spell(move)}"${meaning(copy.world, move)}.`;
  const { caught } = now;
  copy.step(move);
  if (now.caught === caught) return words;
  return `${words} You will be caught, ${now.caught < setup.lives ? "and sent home" : "and that loses the game"}.`;
}

function meaning({ setup, now }: World, move: number): string {
  const verb = verbOf(move);
  const thing = thingOf(move);
  if (verb === PASS) {
    const far = farSide(setup, thing, now.room[setup.player]);
    return thing === setup.exit ? " (the exit)" : ` (to ${called(setup, "room", far)})`;
  }
  if (verb === WAIT || ownName(setup, sortOf(verb), thing) === "") return "";
  return ` (${called(setup, sortOf(verb), thing)})`;
}
