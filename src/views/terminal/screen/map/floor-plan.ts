import type { Link, Place, Scene, Token } from "../../../../core/scene.js";
import type { Positions } from "../../../layout/layout.js";
import { cellsOf, clamped, clipped, type Line, type Size, span, type Tone, widthOf } from "../line.js";
import { type Canvas, cellAt, type Drawing, enclosing, type Rect } from "./canvas.js";
import { type CorridorCell, Digger } from "./corridors.js";
import { glyphs, LOCK, labelOf, stopsAt, tokensByPlace } from "./labels.js";

/** Where the boxes, corridors and exit signs of a scene go. It holds until a place or a link comes or goes. */
export interface BoxPlan {
  readonly bounds: Rect;
  readonly rects: ReadonlyMap<number, Rect>;
  /** By link id. */
  readonly corridors: ReadonlyMap<number, readonly CorridorCell[]>;
  readonly signs: readonly (Rect & { readonly link: number; readonly arrow: string })[];
  readonly linksLeftOut: number;
}

const BOX_WIDTH = { least: 8, squeezed: 12, most: 24 };
const SIGN_WIDTH = 6;
const MOST_CORRIDORS = 300;
/** By the open sides of a cell. */
const CORRIDOR = "   ╚ ║╔  ╝═ ╗  ╬";

export function planFloor(scene: Scene, layout: Positions, room: Size): BoxPlan {
  const fits = ({ width, height }: Size): boolean => width <= room.width && height <= room.height;
  const forSign = scene.links.some(leadsOut) ? 1 : 0;
  const spread = connect(scene, placeBoxes(scene, layout, { ...room, height: room.height - forSign }));
  if (fits(spread.bounds) || !fits(enclosing([...spread.rects.values()]))) return spread;
  // Only corridors or signs stick out, so the boxes may move closer to make way for them.
  const closer = connect(scene, placeBoxes(scene, layout, { width: room.width - 4, height: room.height - 3 }));
  return fits(closer.bounds) ? closer : spread;
}

function connect(scene: Scene, rects: ReadonlyMap<number, Rect>): BoxPlan {
  const top = Math.min(...[...rects.values()].map(({ y }) => y));
  // The exit leaves the world from either side, so each of its rooms gets a sign and no corridor joins them.
  const signs = scene.links.filter(leadsOut).flatMap(({ id, from, to }) =>
    [...new Set([from, to ?? from])].flatMap((place) => {
      const box = rects.get(place);
      if (box === undefined) return [];
      const [y, arrow] = box.y === top ? [box.y - 1, "▲"] : [box.y + box.height, "▼"];
      return [{ link: id, arrow, x: box.x + box.width - SIGN_WIDTH, y, width: SIGN_WIDTH, height: 1 }];
    }),
  );

  const wanted = scene.links.flatMap((link) => {
    const [from, to] = [rects.get(link.from), rects.get(link.to ?? link.from)];
    if (from === undefined || to === undefined || from === to || leadsOut(link)) return [];
    return [{ id: link.id, from, to, length: Math.abs(from.x - to.x) / 4 + Math.abs(from.y - to.y) }];
  });
  const digger = new Digger([...rects.values(), ...signs]);
  const corridors = new Map<number, CorridorCell[]>();
  for (const { id, from, to } of wanted.sort((a, b) => a.length - b.length).slice(0, MOST_CORRIDORS)) {
    const cells = digger.dig(from, to);
    if (cells !== undefined) corridors.set(id, cells);
  }
  const dug = [...corridors.values()].map((cells) => enclosing(cells.map(cellAt)));
  const bounds = enclosing([...rects.values(), ...signs, ...dug]);
  return { bounds, rects, corridors, signs, linksLeftOut: wanted.length - corridors.size };
}

function leadsOut(link: Link): boolean {
  return link.to === null || link.exit === true;
}

/** The largest boxes and widest gaps that fit the room, or the smallest that can still be read. */
function placeBoxes(scene: Scene, layout: Positions, room: Size): Map<number, Rect> {
  const { width: columns, height: rows } = enclosing([...layout.values()].map(cellAt));
  const longest = Math.max(...scene.places.map((place) => cellsOf(labelOf(place))));
  const wanted = clamped(longest + 2, BOX_WIDTH.least, BOX_WIDTH.most);
  const widthWith = (gap: number): number => Math.floor((room.width + gap) / columns) - gap;
  const roomy = Math.min(widthWith(5), Math.max(wanted + 2, BOX_WIDTH.squeezed));
  const width = Math.max(roomy, Math.min(wanted, Math.max(widthWith(2), BOX_WIDTH.squeezed)));
  const height = rows * 4 - 1 <= room.height ? 3 : 2;
  const spare = (total: number, each: number, count: number): number =>
    Math.floor((total - each * count) / Math.max(1, count - 1));
  const gapAcross = spare(room.width, width, columns);
  const gapDown = spare(room.height, height, rows);
  // A map that has to scroll anyway may as well leave room for corridors to pass each other.
  const across = width + (gapAcross < 2 ? 4 : Math.min(gapAcross, 9));
  const down = height + (gapDown < 1 ? 2 : Math.min(gapDown, 3));
  return new Map(
    [...layout].map(([id, { x, y }]) => [id, { x: Math.round(x * across), y: Math.round(y * down), width, height }]),
  );
}

/** Rooms as boxes, with the name on the top wall and the glyphs below it, joined by double lines. */
export function drawFloor(scene: Scene, plan: BoxPlan): Drawing {
  const paint = (canvas: Canvas): void => {
    for (const cells of plan.corridors.values())
      for (const cell of cells) canvas.put(cell, [span(CORRIDOR[cell.sides], "door")]);
    const tokens = tokensByPlace(scene);
    for (const place of scene.places)
      paintBox(canvas, plan.rects.get(place.id) as Rect, place, tokens.get(place.id) ?? [], stopsAt(scene, place.id));
    for (const link of scene.links) paintMarks(canvas, link, plan);
  };
  return { ...plan, paint };
}

function paintBox(canvas: Canvas, box: Rect, place: Place, tokens: readonly Token[], stops: string): void {
  const inner = box.width - 2;
  const tone: Tone = tokens[0]?.kind === "player" ? "player" : "faint";
  const [level, upright] = place.unexplored ? "┄┆" : "─│";
  const row = (y: number, [left, fill, right]: string, content: Line): void => {
    const margin = span(widthOf(content) + 2 <= inner && content.length > 0 ? " " : "");
    const middle = [margin, ...content, margin];
    canvas.put({ x: box.x, y }, [
      span(left, tone),
      ...middle,
      span(fill.repeat(inner - widthOf(middle)) + right, tone),
    ]);
  };
  const here = glyphs(tokens, inner);
  const notes = span(`${here.length > 0 ? " " : ""}${place.notes?.join(", ") ?? ""}`, "notice");
  const showsNotes = notes.text.trim() !== "" && inner - widthOf(here) >= 4;
  const contents = showsNotes ? clipped([...here, notes], inner) : here;
  row(box.y, `╭${level}╮`, clipped([span(labelOf(place), place.unexplored ? "faint" : undefined)], inner));
  if (box.height > 2) row(box.y + 1, `${upright} ${upright}`, contents);
  row(box.y + box.height - 1, `╰${level}╯`, box.height > 2 ? [] : contents);
  const beat = clipped(
    [span(stops, "foe")],
    inner - (box.height > 2 || contents.length === 0 ? 0 : widthOf(contents) + 2),
  );
  canvas.put({ x: box.x + box.width - 1 - widthOf(beat), y: box.y + box.height - 1 }, beat);
}

/** What a link adds to the bare plan: an exit sign, a loop, a lock, and its number if that is its name. */
function paintMarks(canvas: Canvas, link: Link, plan: BoxPlan): void {
  const lock = span(link.locked ? LOCK : "", "lock");
  for (const sign of plan.signs) if (sign.link === link.id) canvas.put(sign, [span(`${sign.arrow}EXIT`, "exit"), lock]);

  const box = plan.rects.get(link.from);
  if (box !== undefined && link.to === link.from && !leadsOut(link))
    canvas.put({ x: box.x + box.width - 1, y: box.y }, [span("↺", link.locked ? "lock" : "door")]);

  const cells = plan.corridors.get(link.id);
  if (cells === undefined) return;
  const plain = cells.filter(({ sides }) => CORRIDOR[sides] !== "╬");
  const middle = plain[Math.floor((plain.length - 1) / 2)] ?? cells[0];
  const label = labelOf(link);
  // A number on every line would bury the map. It is of use to a player who can type it now.
  const number = span(link.actions?.length && /^\d{1,4}$/.test(label) ? label : "", "door");
  const under = span(CORRIDOR[middle.sides], "door");
  if (under.text === "║") {
    canvas.put(middle, [link.locked ? lock : under, number]);
    return;
  }
  const run = enclosing([middle, ...plain.filter(({ y }) => y === middle.y)].map(cellAt));
  const mark = widthOf([lock, number]) <= run.width ? [lock, number] : [lock];
  canvas.put(
    { x: clamped(middle.x - (widthOf(mark) >> 1), run.x, run.x + run.width - widthOf(mark)), y: middle.y },
    mark,
  );
}
