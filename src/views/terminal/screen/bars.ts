import wrapAnsi from "wrap-ansi";
import { grouped } from "../../../core/words.js";
import type { Status } from "../../../match/protocol.js";
import { waitingWords } from "../../../match/waiting.js";
import type { Typing } from "./command-line.js";
import {
  cellsOf,
  clipped,
  fitted,
  flowed,
  graphemesOf,
  joined,
  type Line,
  oneLine,
  padded,
  span,
  widthOf,
} from "./line.js";
import type { KeyMove } from "./moves.js";

const ROOM_TO_TYPE = 24;
const DOT = span(" · ", "faint");

/** The title and seed on the left, and the clock on the right. The clock is the last to give way. */
export function titleBar(status: Status, width: number): Line {
  const { tick, lastTick, speed, outcome } = status;
  const pace = speed === "max" ? "max speed" : `${Number(speed.toPrecision(3))}/s`;
  const ticks = `tick ${grouped(tick)}${lastTick > tick ? ` of ${grouped(lastTick)}` : ""}`;
  const state = outcome !== null ? `ended: ${outcome}` : status.paused ? "paused" : "running";
  const parts = [[span(ticks)], [span(pace)], [span(state, state === "running" ? undefined : "notice")]];
  const clock = joined(status.clocked ? parts : parts.filter((_, i) => i === 0 || (i === 2 && outcome !== null)), DOT);
  const mode = status.seat === undefined ? status.mode : `${status.mode} as ${status.seat}`;
  const seed = status.seed === undefined ? [] : [[span(`seed ${status.seed}`)]];
  const name = joined([[span(status.title, "strong")], [span(mode)], ...seed], DOT);
  return [...fitted(name, Math.max(0, width - widthOf(clock) - 1)), span(" "), ...clock];
}

/**
 * The prompt and the line, scrolled to keep the cursor in sight, and then the commands that wait or a remark.
 * A prompt that would leave too little room to type stands on lines of its own. The cursor is on the last line.
 */
export function commandBar(
  status: Status,
  typing: Typing,
  remark: string,
  width: number,
): { lines: Line[]; cursor: number } {
  const prompt = oneLine(status.prompt ?? "");
  const apart = cellsOf(prompt) > Math.max(2, width - ROOM_TO_TYPE);
  const above = apart ? wrapAnsi(prompt, width, { hard: true }).split("\n").slice(0, 2) : [];
  const before = graphemesOf((apart ? "> " : prompt) + oneLine(typing.text.slice(0, typing.cursor)));
  let cursor = cellsOf(before.join(""));
  while (cursor >= width && before.length > 0) cursor -= cellsOf(before.shift() ?? "");
  const queued = [...(status.isShared ? waitingWords(status) : []), `queued: ${status.queued.join(", ")}`].join(" ");
  const after = status.queued.length > 0 ? queued : typing.text === "" ? remark : "";
  const line = [span(before.join("") + typing.text.slice(typing.cursor), "strong"), span(`   ${after}`, "faint")];
  return { lines: [...above.map((row) => [span(row)]), line], cursor };
}

/** The keys that make a move, on exactly so many rows. Their labels give way until they fit. */
export function moveBar(moves: readonly KeyMove[], width: number, rows: number): Line[] {
  const within = (room: number): Line[] =>
    flowed(
      moves.map(({ face, label }) => [span(`${face} `, "player"), ...clipped([span(label)], room)]),
      width,
    );
  return padded([40, 28, 22, 18, 14].map(within).find(({ length }) => length <= rows) ?? within(10), rows);
}

/** The completions on offer, from the chosen one on, without the words that they all share. */
export function choiceBar({ text, choices }: Typing): Line {
  const verb = choices[0].slice(0, choices[0].indexOf(" ") + 1);
  const skip = choices.every((choice) => choice.startsWith(verb)) ? verb.length : 0;
  const onward = choices.slice(Math.max(0, choices.indexOf(text) - 1)).slice(0, 50);
  return joined(
    onward.map((choice) => [span(choice.slice(skip), choice === text ? "strong" : undefined)]),
    DOT,
  );
}
