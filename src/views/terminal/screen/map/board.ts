import type { Scene } from "../../../../core/scene.js";
import type { Positions } from "../../../layout/layout.js";
import { type Size, span, widthOf } from "../line.js";
import { type Canvas, cellAt, centreOf, type Drawing, enclosing, type Rect } from "./canvas.js";
import { glyphs, tokensByPlace } from "./labels.js";

/** From one square to the next, its ruled edge included. Largest first. */
const RULED: readonly Size[] = [
  { width: 12, height: 6 },
  { width: 8, height: 4 },
  { width: 7, height: 2 },
  { width: 5, height: 2 },
];
const DOTTED: Size = { width: 4, height: 1 };

/** A grid scene: ruled squares when the whole board fits, and otherwise a dot for each empty square. */
export function drawBoard(scene: Scene, layout: Positions, room: Size): Drawing {
  const squares = [...layout].map(([id, at]) => ({ id, ...at }));
  const board = enclosing(squares.map(cellAt));
  const ruled = RULED.find(
    ({ width, height }) => board.width * width < room.width && board.height * height < room.height,
  );
  const pitch = ruled ?? DOTTED;
  const edge = ruled === undefined ? 0 : 1;
  const inner = { width: pitch.width - edge, height: pitch.height - edge };
  const rects = new Map(squares.map(({ id, x, y }) => [id, { x: x * pitch.width, y: y * pitch.height, ...inner }]));
  const bounds = {
    x: board.x * pitch.width - edge,
    y: board.y * pitch.height - edge,
    width: board.width * pitch.width + edge,
    height: board.height * pitch.height + edge,
  };
  const paint = (canvas: Canvas): void => {
    if (ruled !== undefined) paintRuling(canvas, bounds, ruled);
    const tokens = tokensByPlace(scene);
    for (const [id, rect] of rects) {
      const here = tokens.get(id) ?? [];
      const line = here.length > 0 ? glyphs(here, rect.width) : [span(ruled === undefined ? "·" : "", "faint")];
      canvas.put({ x: rect.x + Math.floor((rect.width - widthOf(line)) / 2), y: centreOf(rect).y }, line);
    }
  };
  return { bounds, rects, paint };
}

function paintRuling(canvas: Canvas, bounds: Rect, pitch: Size): void {
  const columns = (bounds.width - 1) / pitch.width;
  for (let row = 0; row < bounds.height; row++) {
    const between = row % pitch.height === 0 ? "├─┼┤" : "│ ││";
    const [left, fill, joint, right] = row === 0 ? "┌─┬┐" : row === bounds.height - 1 ? "└─┴┘" : between;
    const squares = new Array(columns).fill(fill.repeat(pitch.width - 1));
    canvas.put({ x: bounds.x, y: bounds.y + row }, [span(left + squares.join(joint) + right, "faint")]);
  }
}
