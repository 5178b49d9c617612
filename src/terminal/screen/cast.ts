import type { Token } from "../../core/scene.js";
import { grouped } from "../../core/words.js";
import type { Frame } from "../../engine/live/stage.js";
import { cellsOf, clamped, fitted, type Line, oneLine, type Size, span } from "./line.js";
import { byProminence } from "./map/labels.js";

const MOST_ROWS = 200;

/** The creatures in a fixed order, whichever way they move. */
export function creaturesOf({ scene }: Frame): Token[] {
  const creatures = scene.tokens.filter((token) => token.creature !== undefined);
  return byProminence(creatures.sort((a, b) => (a.creature ?? 0) - (b.creature ?? 0)));
}

/** A row for each creature, with its state; then, while there is room, one for each other thing on the map. */
export function castLines(frame: Frame, { width, height }: Size, followed?: string): Line[] {
  const creatures = creaturesOf(frame);
  const things = frame.scene.tokens.filter((token) => token.creature === undefined);
  const crowded = creatures.length > height;
  const rows = Math.min(crowded ? height - 1 : height, MOST_ROWS);
  const first = Math.max(0, creatures.findIndex((token) => token.id === followed) - rows + 1);
  const shown = [...creatures, ...things].slice(first, first + rows);

  const states = new Map(frame.creatures.map(({ creature, state }) => [creature, state]));
  const widest = (texts: string[]): number => Math.max(0, ...texts.map((text) => cellsOf(oneLine(text))));
  const glyphWidth = widest(shown.map((token) => token.glyph));
  const nameWidth = clamped(widest(shown.map((token) => token.name)), 1, Math.floor(width * 0.45));
  const lines: Line[] = shown.map((token) => {
    const state = states.get(token.creature ?? -1) ?? "";
    const room = width - glyphWidth - nameWidth - 3;
    return [
      span(token.id === followed ? "▸" : " "),
      ...fitted([span(token.glyph, token.kind)], glyphWidth + 1),
      ...fitted([span(token.name)], nameWidth),
      span(` ${cellsOf(state) <= room ? state : innermost(state)}`, "strong"),
      span(`${state === "" ? "" : " "}${token.note ?? ""}`, "faint"),
    ];
  });
  return crowded ? [...lines, [span(` and ${grouped(creatures.length - rows)} more`, "faint")]] : lines;
}

/** "hunting.chasing+mood.calm" is "chasing+calm". */
function innermost(state: string): string {
  return state.replace(/[^+]*\./g, "");
}
