import { GUARD, type Setup } from "../setup.js";
import { ownName } from "./names.js";

/** From G, so that a guard with no name is G where it can be. */
const LETTERS = [..."GHJKLMNPQRSTUVWXYZABCDEFIO"];

const known = new WeakMap<Setup, ReadonlyMap<number, string>>();

/** A capital letter of a guard's own. Where there are more guards than letters, none has one. */
export function guardGlyph(setup: Setup, guard: number): string | undefined {
  const glyphs = known.get(setup) ?? dealLetters(setup);
  known.set(setup, glyphs);
  return glyphs.get(guard);
}

/** First each gets the initial of the last word of its name, if that is free. The rest take another of their letters, or any. */
function dealLetters(setup: Setup): Map<number, string> {
  const guards: number[] = [];
  const glyphs = new Map<number, string>();
  for (
    let guard = setup.creatureKind.indexOf(GUARD);
    guard >= 0;
    guard = setup.creatureKind.indexOf(GUARD, guard + 1)
  ) {
    if (guards.push(guard) > LETTERS.length) return glyphs;
  }
  const free = new Set(LETTERS);
  const deal = (guard: number, wishes: readonly string[]): void => {
    const letter = glyphs.has(guard) ? undefined : wishes.find((wish) => free.delete(wish));
    if (letter !== undefined) glyphs.set(guard, letter);
  };
  const lettersOf = (guard: number): string[] => [
    ...ownName(setup, "creature", guard).toUpperCase().split(" ").reverse().join(""),
  ];
  for (const guard of guards) deal(guard, lettersOf(guard).slice(0, 1));
  for (const guard of guards) deal(guard, [...lettersOf(guard), ...LETTERS]);
  return glyphs;
}
