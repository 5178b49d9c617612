import type { Action, Place, Scene } from "../../../core/scene.js";
import type { Point } from "./map/canvas.js";
import { labelOf } from "./map/labels.js";
import type { Layout } from "./map/layout.js";

/** A command that one key gives. */
export interface KeyMove extends Action {
  /** As readline names them. */
  readonly keys: readonly string[];
  /** The key as it is shown. */
  readonly face: string;
}

const ARROWS = [
  { key: "left", face: "←", x: -1, y: 0 },
  { key: "up", face: "↑", x: 0, y: -1 },
  { key: "down", face: "↓", x: 0, y: 1 },
  { key: "right", face: "→", x: 1, y: 0 },
];
/** Each row by row from the top left. */
const KEYPAD = "789456123";
const COMPASS = "↖↑↗←·→↙↓↘";
/** Of the places next door, so many compete for the arrows. */
const MOST_WAYS = 8;

/** Whether a key is one that makes moves in this scene, though it may have none just now. */
export function isMoveKey(scene: Scene, key: string): boolean {
  return /^\d$/.test(key) ? takesDigits(scene) : key === "space" || ARROWS.some((arrow) => arrow.key === key);
}

/** Where the places to go to have bare numbers, a digit begins the name of one. */
export function takesDigits({ shape, places }: Scene): boolean {
  return shape === "grid" || !places.some(({ name, actions }) => actions !== undefined && /^\d+$/.test(name));
}

/**
 * The arrows go to the places that lie that way on the map, Space waits, and digits do the rest. A move that was among
 * those `before` keeps its digit, so that a key does not change its meaning as the player reaches for it.
 */
export function keyMoves(scene: Scene, layout: Layout, before: readonly KeyMove[] = []): KeyMove[] {
  const here = layout.get(scene.tokens.find(({ kind }) => kind === "player")?.place ?? -1);
  const ways = scene.places.flatMap((place): Way[] => {
    const [action, to] = [place.actions?.[0], layout.get(place.id)];
    return action && here && to ? [{ place, command: action.command, x: to.x - here.x, y: to.y - here.y }] : [];
  });
  const onBoard = scene.shape === "grid" && ways.length > 0;
  const steps = onBoard ? ways.flatMap(boardStep) : bestArrows(ways.slice(0, MOST_WAYS), 0).moves;
  const wait = scene.actions.find(({ command }) => command === "wait");
  const moves = wait ? [...steps, { ...wait, keys: onBoard ? ["space", "5"] : ["space"], face: "Space" }] : steps;

  const things = onBoard ? [] : [...scene.links, ...scene.tokens, ...scene.places];
  const first = things.flatMap(({ actions = [] }) => actions.slice(0, 1));
  const others = [...first, ...scene.actions, ...things.flatMap(({ actions = [] }) => actions)];
  const digits = takesDigits(scene) ? [...(onBoard ? "0" : "1234567890")] : [];
  const rest: Action[] = [];
  for (const action of others) {
    const hasKey = [...moves, ...rest].some(({ command }) => command === action.command);
    if (!action.picks && !action.warning && !hasKey && rest.length < digits.length) rest.push(action);
  }
  const kept = digits.map((digit) => {
    const earlier = before.find(({ face }) => face === digit);
    return rest.find(({ command }) => command === earlier?.command);
  });
  const fresh = rest.filter((action) => !kept.includes(action));
  for (const [i, face] of digits.entries()) {
    const action = kept[i] ?? fresh.shift();
    if (action !== undefined) moves.push({ ...action, keys: [face], face });
  }
  return moves;
}

/** A place next door, and where it lies from the player's. */
interface Way extends Point {
  readonly place: Place;
  readonly command: string;
}

function boardStep({ x, y, command }: Way): KeyMove[] {
  if (Math.max(Math.abs(x), Math.abs(y)) !== 1) return [];
  const at = 3 * y + x + 4;
  const arrow = ARROWS.filter((each) => each.x === x && each.y === y).map(({ key }) => key);
  return [{ keys: [KEYPAD[at], ...arrow], face: KEYPAD[at], label: COMPASS[at], command }];
}

/** Shares out the arrows from the `first` on, so that as many ways as can be get one that points about their way. */
function bestArrows(ways: readonly Way[], first: number): { moves: KeyMove[]; score: number } {
  const arrow = ARROWS[first];
  if (arrow === undefined) return { moves: [], score: 0 };
  let best = bestArrows(ways, first + 1);
  for (const way of ways) {
    const cosine = (way.x * arrow.x + way.y * arrow.y) / Math.hypot(way.x, way.y);
    if (!(cosine > 0)) continue;
    const rest = bestArrows(
      ways.filter((other) => other !== way),
      first + 1,
    );
    const score = rest.score + 1 + cosine;
    const label = /^\d+$/.test(labelOf(way.place)) ? `room ${labelOf(way.place)}` : labelOf(way.place);
    const move = { keys: [arrow.key], face: arrow.face, label, command: way.command };
    if (score > best.score) best = { moves: [move, ...rest.moves], score };
  }
  return best;
}
