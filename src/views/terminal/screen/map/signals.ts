import type { Raster, Signal } from "../../../../core/scene.js";
import { type Span, span } from "../line.js";
import type { Canvas, Drawing, MapPicture, Point, Rect } from "./canvas.js";

const SENDING: Span = span("!", "notice");
const HEARING: Span = span("?", "notice");

/** A box's top left corner. A place of one row has its glyphs there, so it gives up its last cell. */
function cornerOf(rect: Rect | undefined): Point | undefined {
  return rect?.height === 1 ? { x: rect.x + rect.width - 1, y: rect.y } : rect;
}

/** Marks each place that a message is for, and then of each that one comes from. */
export function paintSignals(canvas: Canvas, signals: readonly Signal[], drawing: Drawing): void {
  const mark = (at: Point | undefined, sign: Span): void => at && canvas.put(at, [sign]);
  for (const place of signals.flatMap(({ towards }) => towards)) mark(cornerOf(drawing.rects.get(place)), HEARING);
  for (const { place = -1, link = -1 } of signals) {
    const cells = drawing.corridors?.get(link);
    mark(cells?.[cells.length >> 1] ?? cornerOf(drawing.rects.get(place)), SENDING);
  }
}

/** A raster's picture with the same marks, each in the last cell of its square. */
export function withSignals(picture: MapPicture, raster: Raster, signals: readonly Signal[] = []): MapPicture {
  if (signals.length === 0) return picture;
  const lines = picture.lines.map((line) => [...line]);
  const mark = (square: number, sign: Span): void => {
    const row = lines[Math.floor((Math.floor(square / raster.width) * picture.height) / raster.height)];
    if (square >= 0 && row !== undefined)
      row[Math.ceil((((square % raster.width) + 1) * row.length) / raster.width) - 1] = sign;
  };
  for (const square of signals.flatMap(({ towards }) => towards)) mark(square, HEARING);
  for (const { place = -1 } of signals) mark(place, SENDING);
  return { ...picture, lines, caption: [signalCaption(signals), picture.caption].filter(Boolean).join(" · ") };
}

/** What the marks mean, for the map's caption. */
export function signalCaption(signals: readonly Signal[] = []): string {
  if (signals.length === 0) return "";
  const words = [...new Set(signals.map(({ word }) => word))].join(", ");
  return `${SENDING.text} ${words}${signals.some(({ towards }) => towards.length > 0) ? `, ${HEARING.text} heard` : ""}`;
}
