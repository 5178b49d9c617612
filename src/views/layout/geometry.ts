export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** A position as a scene gives it. */
export type At = readonly [x: number, y: number];

export function pointAt([x, y]: At): Point {
  return { x, y };
}

/** The smallest box that holds the points with a margin around them. */
export function boxAround(points: Iterable<Point>, marginX: number, marginY: number): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  if (left > right) [left, top, right, bottom] = [0, 0, 0, 0];
  return { x: left - marginX, y: top - marginY, width: right - left + 2 * marginX, height: bottom - top + 2 * marginY };
}

export function isInside({ x, y }: Point, box: Box): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function holds(outer: Box, inner: Box): boolean {
  return isInside(inner, outer) && isInside({ x: inner.x + inner.width, y: inner.y + inner.height }, outer);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function along({ x, y }: Point, angle: number, length: number): Point {
  return { x: x + Math.cos(angle) * length, y: y + Math.sin(angle) * length };
}

/** How far it is from the middle of a box to its edge, in a direction. */
export function toEdge({ width, height }: Omit<Box, keyof Point>, angle: number): number {
  return Math.min(width / 2 / Math.abs(Math.cos(angle)), height / 2 / Math.abs(Math.sin(angle)));
}

/** The path of the head of an arrow that points in a direction. */
export function arrowHead(tip: Point, angle: number, length: number): string {
  const [left, right] = [-0.5, 0.5].map((turn) => pair(along(tip, angle + turn, -length)));
  return `M${left}L${pair(tip)}L${right}`;
}

/** Of sixteen directions, the one furthest from all that are taken. Straight ones win a tie. */
export function freestAngle(taken: readonly number[]): number {
  let [best, widest] = [0, -1];
  for (const sixteenth of [0, 4, 8, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15]) {
    const angle = (sixteenth * Math.PI) / 8;
    const gap = taken.reduce((least, other) => Math.min(least, Math.acos(Math.cos(angle - other))), Math.PI / 2);
    if (gap > widest + 0.01) [best, widest] = [angle, gap];
  }
  return best;
}

/** "12.5,40", for a path or a transform. */
export function pair({ x, y }: Point): string {
  return `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;
}
