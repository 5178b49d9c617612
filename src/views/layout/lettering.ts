/** Lettering may shrink to this share of its size, and no further, before it is cut short. */
const SMALLEST = 0.78;

/** In ems, of the widest font that a page may get. They are reckoned because a report is drawn with no browser. */
const WIDTHS: readonly [letters: RegExp, ems: number][] = [
  [/\p{M}/u, 0],
  [/[ijlI .,:']/, 0.38],
  [/[frt-]/, 0.5],
  [/[mwMW]/, 1.1],
  [/[a-z\d]/, 0.7],
  [/[ -\u052f]/, 0.85],
];

function emsOf(text: string): number {
  return [...text].reduce((sum, letter) => sum + (WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 1.2), 0);
}

/** Text cut to a length, without splitting a character. */
export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** The attributes of a `<text>` that keeps within a width. `brief` is tried when the whole text does not fit. */
export function lettering(
  whole: string,
  width: number,
  size: number,
  brief: string = whole,
): { children: string; fontSize: number } {
  const fits = (text: string): boolean => emsOf(text) * size * SMALLEST <= width;
  let text = fits(whole) ? whole : brief;
  for (let length = Math.min(text.length, 40); !fits(text); length--) text = shortened(brief, length);
  return { children: text, fontSize: Math.min(size, Math.floor((10 * width) / emsOf(text)) / 10) };
}
