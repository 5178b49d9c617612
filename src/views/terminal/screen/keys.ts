import type { Key } from "node:readline";
import { aligned, capitalised } from "../../../core/words.js";
import type { Status } from "../../../match/protocol.js";
import { flowed, type Line, span } from "./line.js";

/**
 * By control: the keys that work only while there is no command line, those that work always since they type nothing,
 * and what they do. Help shows the first key that works.
 */
const BINDINGS = {
  pause: [["space", "p"], ["^P"], "pause, or go on"],
  step: [["right", "."], ["^N"], "step one tick"],
  back: [["left", ","], ["^R"], "go back one tick"],
  faster: [["+", "="], ["^F"], "faster"],
  slower: [["-", "_"], ["^S"], "slower"],
  first: [["home"], [], "go to the start"],
  last: [["end"], [], "go to the latest tick"],
  follow: [["tab"], [], "follow the next creature"],
  older: [["up"], ["pageup"], "older events"],
  newer: [["down"], ["pagedown"], "newer events"],
  help: [["?"], ["^G", "f1"], "this page"],
  leave: [["q"], ["^D"], "leave"],
  interrupt: [[], ["^C"], "interrupt"],
  suspend: [[], ["^Z"], "suspend"],
  repaint: [[], ["^L"], "redraw"],
} as const;

export type Control = keyof typeof BINDINGS;
const CONTROLS = Object.keys(BINDINGS) as Control[];
const SEEKING: readonly Control[] = ["back", "first", "last"];

function keysFor(control: Control, typing: boolean): string[] {
  const [watching, always] = BINDINGS[control];
  return [...(typing ? [] : watching), ...always];
}

export function nameOf(key: Key): string {
  return key.ctrl ? `^${key.name?.toUpperCase()}` : (key.name ?? key.sequence ?? "");
}

export function controlFor(key: Key, typing: boolean): Control | undefined {
  return CONTROLS.find((control) => keysFor(control, typing).includes(nameOf(key)));
}

/** The hints that fit on one line. The last, which leads to all the others, is always among them. */
export function keyHints(typing: boolean, { paused, clocked, cannotSeek }: Status, width: number): Line {
  const pause = paused ? "go on" : "pause";
  const forClock = clocked ? [`^P ${pause}`, "^N step", "^F/^S speed"] : [];
  const back = cannotSeek === undefined ? [typing ? "^R back" : "← back"] : [];
  const hints = typing
    ? ["^D leave", ...forClock, ...back, "Tab complete", "^G keys"]
    : [`Space ${pause}`, "q quit", "→ step", ...back, "+/- speed", "Tab follow", "? keys"];
  const items = hints.map((hint) => [span(hint.split(" ")[0], "strong"), span(hint.slice(hint.indexOf(" ")), "faint")]);
  while (flowed(items, width).length > 1) items.splice(-2, 1);
  return flowed(items, width)[0];
}

const TYPING_KEYS = [
  ["Arrows, 0-9", "move, as listed below"],
  ["Space", "wait"],
  ["Letters", "type a command (try help)"],
  ["Enter", "give it"],
  ["Tab", "complete it"],
  ["Enter, Up", "earlier commands"],
  ["Esc", "clear the line"],
];

const LEGEND = [
  ["═ ║", "a way between two places"],
  ["╬", "two ways that cross"],
  ["#", "locked"],
  ["▲EXIT", "the way out"],
  ["↺", "a way back into the same place"],
  ["┄┄┄", "not yet visited"],
  ["P2", "stop 2 on the route of P..."],
  ["(7)DB", "initials of the warnings there"],
  ["+3", "three more are here"],
];

/** Every key, and what the marks on the map mean. */
export function helpLines(typing: boolean, { cannotSeek }: Status): Line[] {
  const allowed = CONTROLS.filter((control) => cannotSeek === undefined || !SEEKING.includes(control));
  const keys = allowed.flatMap((control) => {
    const [[key], meaning] = [keysFor(control, typing), BINDINGS[control][2]];
    return key === undefined ? [] : [[capitalised(key).replace("^", "Ctrl-").replace("Page", "Page "), meaning]];
  });
  const rows = [...(typing ? TYPING_KEYS : []), ...keys].map((row, i) => [...row, ...(LEGEND[i] ?? [])]);
  return aligned(rows).map((row) => [span(` ${row}`)]);
}
