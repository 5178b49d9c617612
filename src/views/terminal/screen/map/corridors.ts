import { centreOf, enclosing, keyOf, type Point, type Rect } from "./canvas.js";

/** A cell of a corridor, with a bit for each of its sides that is open: 1 north, 2 east, 4 south, 8 west. */
export interface CorridorCell extends Point {
  readonly sides: number;
}

interface DigStep extends Point {
  /** An index of `HEADINGS`: the way in which this cell was entered. */
  readonly heading: number;
  readonly cost: number;
  readonly previous?: DigStep;
}

/** North, east, south, west. A row costs more than a column, being taller. */
const HEADINGS = [
  { x: 0, y: -1, cost: 2 },
  { x: 1, y: 0, cost: 1 },
  { x: 0, y: 1, cost: 2 },
  { x: -1, y: 0, cost: 1 },
];
const COST = { turn: 4, crossing: 8 };
const MARGIN = { x: 16, y: 4 };
const MOST_STEPS = 3000;
const STRAIGHT = [0b0101, 0b1010];

/** Digs corridors between boxes. They go round other boxes, and meet other corridors only to cross them squarely. */
export class Digger {
  private readonly solid = new Set<string>();
  private readonly dug = new Map<string, number>();

  constructor(obstacles: Iterable<Rect>) {
    for (const { x, y, width, height } of obstacles)
      for (let i = 0; i < width * height; i++)
        this.solid.add(keyOf({ x: x + (i % width), y: y + Math.floor(i / width) }));
  }

  /** The cheapest corridor, found by A*. Undefined if there is no room for one. */
  dig(from: Rect, to: Rect): CorridorCell[] | undefined {
    const area = enclosing([from, to]);
    const byEstimate: DigStep[][] = [];
    const offer = (step: DigStep): void => {
      const gap = gapTo(to, step);
      const strayed = gapTo(area, step);
      if (this.solid.has(keyOf(step)) || strayed.x > MARGIN.x || strayed.y > MARGIN.y) return;
      const crossed = this.dug.get(keyOf(step));
      if (crossed !== undefined && crossed !== STRAIGHT[(step.heading + 1) % 2]) return;
      const cost = step.cost + (crossed === undefined ? 0 : COST.crossing);
      const estimate = cost + Math.max(0, gap.x + 2 * gap.y - 2);
      byEstimate[estimate] ??= [];
      byEstimate[estimate].push({ ...step, cost });
    };
    for (const step of doorsteps(from)) offer(step);

    const seen = new Set<string>();
    for (let estimate = 0; estimate < byEstimate.length && seen.size < MOST_STEPS; estimate++)
      for (const step of byEstimate[estimate] ?? []) {
        const key = `${keyOf(step)},${step.heading}`;
        if (seen.has(key)) continue;
        seen.add(key);
        for (const turn of this.dug.has(keyOf(step)) ? [0] : [0, 1, 3]) {
          const heading = (step.heading + turn) % 4;
          const way = HEADINGS[heading];
          const next = { x: step.x + way.x, y: step.y + way.y };
          if (entersBy(to, next, heading)) return this.open(step, heading);
          offer({ ...next, heading, cost: step.cost + way.cost + (turn === 0 ? 0 : COST.turn), previous: step });
        }
      }
    return undefined;
  }

  private open(last: DigStep, lastHeading: number): CorridorCell[] {
    const cells: CorridorCell[] = [];
    let leaving = lastHeading;
    for (let step: DigStep | undefined = last; step !== undefined; step = step.previous) {
      const sides = (1 << leaving) | (1 << ((step.heading + 2) % 4)) | (this.dug.get(keyOf(step)) ?? 0);
      this.dug.set(keyOf(step), sides);
      cells.push({ x: step.x, y: step.y, sides });
      leaving = step.heading;
    }
    return cells.reverse();
  }
}

function gapTo({ x, y, width, height }: Rect, point: Point): Point {
  return {
    x: Math.max(0, x - point.x, point.x - (x + width - 1)),
    y: Math.max(0, y - point.y, point.y - (y + height - 1)),
  };
}

/** A corridor that met a corner from above or below would seem to miss the box. */
function entersBy(box: Rect, cell: Point, heading: number): boolean {
  const gap = gapTo(box, cell);
  return gap.x + gap.y === 0 && (heading % 2 === 1 || (cell.x > box.x && cell.x < box.x + box.width - 1));
}

/** The cells just outside a box. Those at the middle of a side are the cheapest. */
function doorsteps(box: Rect): DigStep[] {
  const middle = centreOf(box);
  const steps: DigStep[] = [];
  for (let x = box.x + 1; x < box.x + box.width - 1; x++) {
    const cost = Math.abs(x - middle.x);
    steps.push({ x, y: box.y - 1, heading: 0, cost }, { x, y: box.y + box.height, heading: 2, cost });
  }
  for (let y = box.y; y < box.y + box.height; y++) {
    const cost = Math.abs(y - middle.y);
    steps.push({ x: box.x + box.width, y, heading: 1, cost }, { x: box.x - 1, y, heading: 3, cost });
  }
  return steps;
}
