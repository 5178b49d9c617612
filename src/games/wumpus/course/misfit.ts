import type { PrintedPrompt } from "../../../core/course.js";
import { PIECES } from "../rules/world.js";

const PIECE = /\b(player|wumpus|arrow|(pit|bat)s? ?([12]))\b/gi;

/** Tells from a program's answer to `R` alone whether it takes other pieces, or takes them in another order. */
export function misfit(
  pieces: readonly string[],
  rooms: readonly string[],
  printed: readonly PrintedPrompt[],
): string | undefined {
  if (printed.length === 0) return undefined;
  const [{ prompt, before }] = printed;

  const asked = piecesNamed(before);
  if (asked.includes("player") && asked.includes("wumpus") && asked.length > 3) {
    if (String(asked) === String(pieces)) return undefined;
    return `asks for other rooms after R than the cases give. If your course does too, add --reset ${asked}.`;
  }

  const due = rooms[pieces.indexOf("player")];
  if (prompt.room !== due) {
    const what = `does not say "You are in room ${due}" after R ${rooms.join(" ")}`;
    return `${what}. If your course's R takes its rooms in another order than ${pieces}, give that with --reset.`;
  }

  // Rooms that R leaves unread are taken for commands, a character or a number at a time, and each brings a prompt.
  const extra = printed.length - 1;
  const counts = [...rooms.keys()].slice(2);
  const count =
    counts.find((taken) => rooms.slice(taken).join("").length === extra) ??
    counts.find((taken) => rooms.length - taken === extra);
  if (extra < 2 || count === undefined) return undefined;
  const what = `seems to read only ${count} of the ${rooms.length} rooms after R`;
  return `${what}. If your course has no more, name them, as in --reset ${pieces.slice(0, count)}.`;
}

/** The pieces that a question names, in its order. */
function piecesNamed(question: string): string[] {
  const names = Array.from(question.toLowerCase().matchAll(PIECE), ([name, , kind, number]) =>
    kind === undefined ? name : PIECES.filter((piece) => piece.startsWith(kind))[Number(number) - 1],
  );
  return [...new Set(names)];
}
