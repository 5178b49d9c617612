import type { Link, Scene } from "../../../../core/scene.js";
import { cellsOf, type Size, span, widthOf } from "../line.js";
import { type Canvas, cellAt, centreOf, type Drawing, enclosing, keyOf, type Point, type Rect } from "./canvas.js";
import { glyphs, LOCK, labelOf, tokensByPlace } from "./labels.js";

/** Cells kept for glyphs beside each label. */
const GLYPH_ROOM = 3;
/** A cell is about twice as tall as it is wide. Beyond these bounds on that ratio a figure looks squashed. */
const STRETCH = { least: 1.6, most: 3.2 };
/** The bit of a braille character for each of its 4 rows and 2 columns of dots. */
const DOTS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
];

/**
 * A figure whose lines run at any angle: short labels joined by straight dotted lines.
 * Undefined when the scene is no such figure, or its labels would touch in the room that there is.
 */
export function drawSketch(scene: Scene, room: Size): Drawing | undefined {
  const spots = scene.places.flatMap(({ id, at }) => (at === undefined ? [] : [{ id, x: at[0], y: at[1] }]));
  const onLattice = spots.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y));
  if (onLattice || spots.length < scene.places.length || !scene.links.every(joinsTwoPlaces)) return undefined;

  const width = Math.max(...scene.places.map((place) => cellsOf(labelOf(place)))) + 2 + GLYPH_ROOM;
  const extent = enclosing(spots.map((spot) => ({ ...spot, width: 0, height: 0 })));
  const widest = (room.width - width) / (extent.width || 1);
  const down = Math.min((room.height - 1) / (extent.height || 1), widest / STRETCH.least);
  const across = Math.min(widest, down * STRETCH.most);
  const rects = new Map(
    spots.map(({ id, x, y }) => [
      id,
      { x: Math.round((x - extent.x) * across), y: Math.round((y - extent.y) * down), width, height: 1 },
    ]),
  );
  const all = [...rects.values()];
  if (down <= 0 || all.some((a, i) => all.slice(0, i).some((b) => a.y === b.y && Math.abs(a.x - b.x) < width)))
    return undefined;

  const paint = (canvas: Canvas): void => {
    paintLinks(canvas, scene.links, rects);
    const tokens = tokensByPlace(scene);
    for (const place of scene.places) {
      const { x, y } = centreOf(rects.get(place.id) as Rect);
      const label = span(labelOf(place), place.unexplored ? "faint" : "strong");
      const here = glyphs(tokens.get(place.id) ?? [], width - widthOf([label]) - 2);
      const [open, close] = here.length > 0 ? "[]" : place.unexplored ? "  " : "()";
      const spaced = here.length > 0 && widthOf([label, ...here]) + 3 <= width;
      const tag = [span(open), label, span(spaced ? " " : ""), ...here, span(close)];
      const initials = (place.notes ?? []).map((note) => note.slice(0, 1).toUpperCase()).join("");
      if (widthOf(tag) + initials.length <= width) tag.push(span(initials, "notice"));
      canvas.put({ x: x - Math.floor(widthOf(tag) / 2), y }, tag);
    }
  };
  return { bounds: enclosing(all), rects, paint };
}

function joinsTwoPlaces(link: Link): boolean {
  return link.to !== null && link.to !== link.from && !link.exit;
}

function paintLinks(canvas: Canvas, links: readonly Link[], rects: ReadonlyMap<number, Rect>): void {
  const dotted = new Map<string, number>();
  const locks: Point[] = [];
  for (const link of links) {
    const [from, to] = [rects.get(link.from), rects.get(link.to ?? link.from)];
    if (from === undefined || to === undefined) continue;
    const [a, b] = [centreOf(from), centreOf(to)];
    const steps = Math.max(Math.abs(b.x - a.x) * 2, Math.abs(b.y - a.y) * 4);
    for (let step = 0; step <= steps; step++) {
      const dotX = Math.round((a.x + ((b.x - a.x) * step) / steps) * 2);
      const dotY = Math.round((a.y + ((b.y - a.y) * step) / steps) * 4) + 1;
      const cell = { x: dotX >> 1, y: dotY >> 2 };
      const dots = (dotted.get(keyOf(cell)) ?? 0) | DOTS[dotY & 3][dotX & 1];
      dotted.set(keyOf(cell), dots);
      canvas.put(cell, [span(String.fromCharCode(0x2800 + dots), "door")]);
    }
    if (link.locked) locks.push(centreOf(enclosing([cellAt(a), cellAt(b)])));
  }
  for (const lock of locks) canvas.put(lock, [span(LOCK, "lock")]);
}
