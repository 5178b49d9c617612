import { distance, type Point } from "./geometry.js";

export type Arrow = "left" | "up" | "down" | "right";

/** The way that each arrow key points. */
export const ARROWS: Readonly<Record<Arrow, Point>> = {
  left: { x: -1, y: 0 },
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  right: { x: 1, y: 0 },
};

/** The cosine of the widest angle between an arrow and the way to its target. */
const WIDEST = 0.3;

/**
 * Shares the arrow keys out among the targets around a point, so that each leads to a near one that lies about its way,
 * and no two lead to the same. On a board an arrow leads only along a row or a column.
 */
export function byArrow<Target extends Point>(
  from: Point,
  targets: readonly Target[],
  onBoard = false,
): Partial<Record<Arrow, Target>> {
  const candidates = targets.filter(({ x, y }) => !onBoard || x === from.x || y === from.y);
  const choices = Object.entries(ARROWS).map(([arrow, way]) => {
    const fitting = candidates.flatMap((target) => {
      const length = distance(from, target);
      const ahead = (target.x - from.x) * way.x + (target.y - from.y) * way.y;
      return ahead > WIDEST * length ? { arrow, target, fit: 1 / (3 * length - 2 * ahead) ** 2 } : [];
    });
    // The other arrows can take three at most.
    return fitting.sort((a, b) => b.fit - a.fit).slice(0, 4);
  });
  return Object.fromEntries(bestSharing(choices).map(({ arrow, target }) => [arrow, target]));
}

interface Choice {
  readonly arrow: string;
  readonly target: Point;
  readonly fit: number;
}

/** At most one of each arrow's choices, with different targets and the greatest fit in all. */
function bestSharing<Chosen extends Choice>([own, ...others]: readonly Chosen[][]): Chosen[] {
  if (own === undefined) return [];
  const sharings = own.map((choice) => {
    const left = others.map((choices) => choices.filter(({ target }) => target !== choice.target));
    return [choice, ...bestSharing(left)];
  });
  const fitOf = (sharing: readonly Choice[]): number => sharing.reduce((sum, { fit }) => sum + fit, 0);
  return [...sharings, bestSharing(others)].sort((a, b) => fitOf(b) - fitOf(a))[0];
}
