import type { Line, NamedTone, Span } from "./line.js";

/** The parameters of each tone's escape sequence. */
const STYLES: Readonly<Record<NamedTone, string>> = {
  faint: "2",
  strong: "1",
  notice: "33",
  door: "94",
  lock: "1;31",
  exit: "1;32",
  player: "1;36",
  friend: "1;32",
  foe: "1;31",
  item: "1;33",
  hazard: "1;35",
  goal: "1;32",
};

/** A line as text for a terminal, in colour unless NO_COLOR is set. */
export function painted(line: Line, styled: boolean = !process.env.NO_COLOR): string {
  const styles = line.map((span) => (styled ? styleOf(span) : ""));
  // A run of spans in one style shares its sequences, which keeps a frame of a large grid small.
  const pieces = line.map(({ text }, i) => {
    const [before, own, after] = [styles[i - 1], styles[i], styles[i + 1]];
    return own === "" ? text : `${own === before ? "" : `\u001b[${own}m`}${text}${own === after ? "" : "\u001b[0m"}`;
  });
  return pieces.join("").trimEnd();
}

function styleOf({ tone, ground }: Span): string {
  const own = tone === undefined ? [] : [STYLES[tone as NamedTone] ?? `38;5;${nearestOf256(tone)}`];
  return (ground === undefined ? own : [...own, `48;5;${nearestOf256(ground)}`]).join(";");
}

/** "#rrggbb" in the colour cube that all terminals have. Its six levels are 0, 95, 135, 175, 215 and 255. */
function nearestOf256(colour: string): number {
  const level = (at: number): number => {
    const value = Number.parseInt(colour.slice(at, at + 2), 16) || 0;
    return value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40));
  };
  return 16 + 36 * level(1) + 6 * level(3) + level(5);
}
