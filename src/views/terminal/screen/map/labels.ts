import type { Scene, Token } from "../../../../core/scene.js";
import { clipped, joined, type Line, oneLine, span, widthOf } from "../line.js";

export const LOCK = "#";
const PROMINENCE: readonly Token["kind"][] = ["player", "foe", "hazard", "friend", "goal", "item"];

/** "Room 12" is "12" on a map. */
export function labelOf({ name }: { readonly name: string }): string {
  return oneLine(name).replace(/^(room|door) (?=\d+$)/i, "");
}

/** Whether the places go by numbers or letters, rather than by names. */
export function isNumbered({ places }: Scene): boolean {
  return places.every((place) => /^(\d+|.{1,2})$/.test(labelOf(place)));
}

/** "P1,3" where Officer Pike's route has its first and third stops, or with no glyph "4:2" at the second stop of guard 4. */
export function stopsAt({ routes = [] }: Scene, place: number): string {
  const marks = routes.flatMap(({ name, glyph, stops }) => {
    const word = oneLine(name).split(" ").at(-1) ?? "";
    const numbers = stops.flatMap((stop, i) => (stop === place ? [i + 1] : []));
    const initial = /^\d+$/.test(word) ? `${word}:` : ([...word][0] ?? "").toUpperCase();
    return numbers.length === 0 ? [] : [`${glyph ?? initial}${numbers}`];
  });
  return marks.join(" ");
}

/** What matters most comes first, so that it is the last to be left out. */
export function byProminence(tokens: readonly Token[]): Token[] {
  return tokens.toSorted((a, b) => PROMINENCE.indexOf(a.kind) - PROMINENCE.indexOf(b.kind));
}

export function tokensByPlace(scene: Scene): Map<number, Token[]> {
  const byPlace = new Map<number, Token[]>(scene.places.map(({ id }) => [id, []]));
  for (const token of byProminence(scene.tokens)) byPlace.get(token.place)?.push(token);
  return byPlace;
}

/** The glyphs of a place in a given width: spaced if they fit, then packed, then with a count of the rest. */
export function glyphs(tokens: readonly Token[], width: number): Line {
  const all = tokens.slice(0, width).map((token) => [span(token.glyph, token.kind)]);
  const spaced = joined(all, span(" "));
  if (all.length === tokens.length && widthOf(spaced) <= width) return spaced;
  for (let shown = all.length; shown > 0; shown--) {
    const rest = tokens.length - shown;
    const line = [...all.slice(0, shown).flat(), span(rest === 0 ? "" : `+${rest}`)];
    if (widthOf(line) <= width) return line;
  }
  return clipped([...all.flat(), span("+")], width);
}
