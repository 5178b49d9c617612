import type { Budget, Stepper } from "../../../core/analysis.js";
import { counted } from "../../../core/words.js";
import { sortOf, thingOf, verbOf, WAIT } from "../rules/intents.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { phrase } from "../words/commands.js";
import { called, label } from "../words/names.js";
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
  const command = phrase(copy.world, move);
  const words = `Try "${command}"${meaning(copy.world, move, command)}.`;
  const { caught } = now;
  copy.step(move);
  if (now.caught === caught) return words;
  return `${words} You will be caught, ${now.caught < setup.lives ? "and sent home" : "and that loses the game"}.`;
}

/** Where a door leads, unless the command says so. */
function meaning({ setup, now }: World, move: number, command: string): string {
  const door = thingOf(move);
  if (verbOf(move) === WAIT || sortOf(verbOf(move)) !== "door") return "";
  if (door === setup.exit) return command.endsWith(" exit") ? "" : " (the exit)";
  const far = farSide(setup, door, now.room[setup.player]);
  return command.endsWith(` ${label(setup, "room", far)}`) ? "" : ` (to ${called(setup, "room", far)})`;
}
