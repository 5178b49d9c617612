import type { Key } from "node:readline";
import { aligned, capitalised } from "../../core/words.js";
import type { StageStatus } from "../../engine/session/stage.js";
import { flowed, type Line, span } from "./line.js";

export type Control =
  | "pause"
  | "step"
  | "back"
  | "faster"
  | "slower"
  | "first"
  | "last"
  | "follow"
  | "older"
  | "newer"
  | "help"
  | "leave"
  | "interrupt"
  | "suspend"
  | "repaint";

interface Binding {
  readonly control: Control;
  /** Keys that work only while there is no command line. The first is the one that help shows. */
  readonly watching: readonly string[];
  /** Keys that work always, since they type nothing. */
  readonly always: readonly string[];
  readonly meaning: string;
}

const BINDINGS: readonly Binding[] = [
  { control: "pause", watching: ["space", "p"], always: ["^P"], meaning: "pause, or go on" },
  { control: "step", watching: ["right", "."], always: ["^N"], meaning: "step one tick" },
  { control: "back", watching: ["left", ","], always: ["^R"], meaning: "go back one tick" },
  { control: "faster", watching: ["+", "="], always: ["^F"], meaning: "faster" },
  { control: "slower", watching: ["-", "_"], always: ["^S"], meaning: "slower" },
  { control: "first", watching: ["home"], always: [], meaning: "go to the start" },
  { control: "last", watching: ["end"], always: [], meaning: "go to the latest tick" },
  { control: "follow", watching: ["tab"], always: [], meaning: "follow the next creature" },
  { control: "older", watching: ["up"], always: ["pageup"], meaning: "older events" },
  { control: "newer", watching: ["down"], always: ["pagedown"], meaning: "newer events" },
  { control: "help", watching: ["?"], always: ["^G", "f1"], meaning: "this page" },
  { control: "leave", watching: ["q"], always: ["^D"], meaning: "leave" },
  { control: "interrupt", watching: [], always: ["^C"], meaning: "interrupt" },
  { control: "suspend", watching: [], always: ["^Z"], meaning: "suspend" },
  { control: "repaint", watching: [], always: ["^L"], meaning: "redraw" },
];

export function nameOf(key: Key): string {
  return key.ctrl ? `^${key.name?.toUpperCase()}` : (key.name ?? key.sequence ?? "");
}

export function controlFor(key: Key, typing: boolean): Control | undefined {
  const name = nameOf(key);
  return BINDINGS.find(({ watching, always }) => always.includes(name) || (!typing && watching.includes(name)))
    ?.control;
}

/** The hints that fit on one line. The last, which leads to all the others, is always among them. */
export function keyHints(typing: boolean, { paused, clocked }: StageStatus, width: number): Line {
  const pause = paused ? "go on" : "pause";
  const forClock = clocked ? [`^P ${pause}`, "^N step", "^F/^S speed"] : [];
  const hints = typing
    ? ["^D leave", ...forClock, "^R back", "Tab complete", "^G keys"]
    : [`Space ${pause}`, "q quit", "→ step", "← back", "+/- speed", "Tab follow", "? keys"];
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
export function helpLines(typing: boolean): Line[] {
  const keys = BINDINGS.flatMap(({ watching, always, meaning }) => {
    const key = (typing ? always : [...watching, ...always])[0];
    return key === undefined ? [] : [[capitalised(key).replace("^", "Ctrl-").replace("Page", "Page "), meaning]];
  });
  const rows = [...(typing ? TYPING_KEYS : []), ...keys].map((row, i) => [...row, ...(LEGEND[i] ?? [])]);
  return aligned(rows).map((row) => [span(` ${row}`)]);
}
