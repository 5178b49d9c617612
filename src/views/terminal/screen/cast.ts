import type { Token } from "../../../core/scene.js";
import { grouped } from "../../../core/words.js";
import type { Frame } from "../../../match/protocol.js";
import { innermost, plightOf } from "../../layout/roster.js";
import { cellsOf, clamped, fitted, type Line, oneLine, type Size, span } from "./line.js";
import { byProminence } from "./map/labels.js";

const COLUMN_WIDTH = 25;
/** Names give way to leave this much for a state. */
const STATE_WIDTH = 10;

/** The creatures in a fixed order, whichever way they move. */
export function creaturesOf({ scene }: Frame): Token[] {
  const creatures = scene.tokens.filter((token) => token.creature !== undefined);
  return byProminence(creatures.sort((a, b) => (a.creature ?? 0) - (b.creature ?? 0)));
}

/** A row for each creature, with its state; then, while there is room, one for each other thing on the map. */
export function castList(frame: Frame, { width, height }: Size, followed?: string): Line[] {
  const things = frame.scene.tokens.filter((token) => token.creature === undefined);
  const { shown, rest } = inSight(frame, height, followed);
  return [...rowsOf(frame, [...shown, ...things].slice(0, height - rest.length), width, followed), ...rest];
}

/** The creatures in columns, which holds more of them in few rows. */
export function castTable(frame: Frame, { width, height }: Size, followed?: string): Line[] {
  const columns = Math.max(1, Math.floor(width / COLUMN_WIDTH));
  const each = Math.floor(width / columns);
  const { shown, rest } = inSight(frame, columns * height, followed);
  const rows = Math.ceil((shown.length + rest.length) / columns);
  const cells = Array.from({ length: columns }, (_, i) =>
    rowsOf(frame, shown.slice(i * rows, (i + 1) * rows), each, followed),
  )
    .flat()
    .concat(rest);
  return Array.from({ length: rows }, (_, row) =>
    cells.filter((_, i) => i % rows === row).flatMap((cell) => fitted(cell, each)),
  );
}

/** The creatures for so many rows, the followed one among them, and a row that counts any others. */
function inSight(frame: Frame, rows: number, followed: string | undefined): { shown: Token[]; rest: Line[] } {
  const creatures = creaturesOf(frame);
  if (creatures.length <= rows) return { shown: creatures, rest: [] };
  const first = Math.max(0, creatures.findIndex((token) => token.id === followed) - rows + 2);
  const rest = [span(` and ${grouped(creatures.length - rows + 1)} more`, "faint")];
  return { shown: creatures.slice(first, first + rows - 1), rest: [rest] };
}

function rowsOf(frame: Frame, tokens: readonly Token[], width: number, followed: string | undefined): Line[] {
  const stateOf = ({ creature }: Token): string =>
    frame.creatures.find((each) => each.creature === creature)?.state ?? "";
  const widest = (texts: string[]): number => Math.max(0, ...texts.map((text) => cellsOf(oneLine(text))));
  const glyphWidth = widest(tokens.map((token) => token.glyph)) + 1;
  const nameWidth = clamped(widest(tokens.map((token) => token.name)), 1, width - glyphWidth - 2 - STATE_WIDTH);
  const room = width - glyphWidth - nameWidth - 2;
  return tokens.map((token) => {
    const plight = plightOf(token);
    const whole = plight ?? stateOf(token);
    const state = cellsOf(whole) <= room ? whole : (plight?.split(" ")[0] ?? innermost(whole));
    const note = token.note === undefined || token.note === plight ? "" : state === "" ? token.note : `, ${token.note}`;
    return [
      span(token.id === followed ? "▸" : " "),
      ...fitted([span(token.glyph, token.kind)], glyphWidth),
      ...fitted([span(token.name)], nameWidth),
      span(` ${state}`, "strong"),
      span(cellsOf(state + note) <= room ? note : "", "faint"),
    ];
  });
}
