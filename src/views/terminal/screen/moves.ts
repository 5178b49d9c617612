import type { Action, Place, Scene } from "../../../core/scene.js";
import { ARROWS, type Arrow, byArrow } from "../../layout/arrows.js";
import type { Point } from "../../layout/geometry.js";
import type { Positions } from "../../layout/layout.js";
import { labelOf } from "./map/labels.js";

/** A command that one key gives. */
export interface KeyMove extends Action {
  /** As readline names them. */
  readonly keys: readonly string[];
  /** The key as it is shown. */
  readonly face: string;
}

const FACES: Readonly<Record<Arrow, string>> = { left: "←", up: "↑", down: "↓", right: "→" };
/** Each row by row from the top left. */
const KEYPAD = "789456123";
const COMPASS = "↖↑↗←·→↙↓↘";

/** Whether a key is one that makes moves in this scene, though it may have none just now. */
export function isMoveKey(scene: Scene, key: string): boolean {
  return /^\d$/.test(key) ? takesDigits(scene) : key === "space" || Object.hasOwn(ARROWS, key);
}

/** Where the places to go to have bare numbers, a digit begins the name of one. */
export function takesDigits({ shape, places }: Scene): boolean {
  return shape === "grid" || !places.some(({ name, actions }) => actions !== undefined && /^\d+$/.test(name));
}

/**
 * The arrows go to the places that lie that way on the map, Space waits, and digits do the rest. A move that was among
 * those `before` keeps its digit, so that a key does not change its meaning as the player reaches for it.
 */
export function keyMoves(scene: Scene, layout: Positions, before: readonly KeyMove[] = []): KeyMove[] {
  const here = layout.get(scene.tokens.find(({ kind }) => kind === "player")?.place ?? -1);
  const ways = scene.places.flatMap((place): Way[] => {
    const [action, to] = [place.actions?.[0], layout.get(place.id)];
    return action && here && to ? [{ place, command: action.command, x: to.x - here.x, y: to.y - here.y }] : [];
  });
  const onBoard = scene.shape === "grid" && ways.length > 0;
  const arrows = Object.entries(byArrow({ x: 0, y: 0 }, ways, onBoard)) as [Arrow, Way][];
  const steps = onBoard ? ways.flatMap((way) => boardStep(way, arrows)) : arrows.map(arrowStep);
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

function boardStep(way: Way, arrows: readonly [Arrow, Way][]): KeyMove[] {
  const { x, y, command } = way;
  if (Math.max(Math.abs(x), Math.abs(y)) !== 1) return [];
  const at = 3 * y + x + 4;
  const own = arrows.filter(([, target]) => target === way).map(([arrow]) => arrow);
  return [{ keys: [KEYPAD[at], ...own], face: KEYPAD[at], label: COMPASS[at], command }];
}

function arrowStep([arrow, { place, command }]: [Arrow, Way]): KeyMove {
  const label = /^\d+$/.test(labelOf(place)) ? `room ${labelOf(place)}` : labelOf(place);
  return { keys: [arrow], face: FACES[arrow], label, command };
}
