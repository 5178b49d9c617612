import type { Scene } from "../../core/scene.js";
import { stdio } from "../../host/stdio.js";
import type { RemoteSeat } from "../../match/remote.js";
import { flowed, type Line, span } from "./screen/line.js";
import { MapView, placesFor } from "./screen/map/map-view.js";
import { painted } from "./screen/paint.js";

/** Rows that are left for the command, the legend and the next prompt. */
const SPARE_ROWS = 4;

/** The marks that need a word, each of which begins with its mark. */
const MARKS = ["# locked", "┄ not yet visited", "↺ a way back into the same place"];

/** The answer to `map` in scrolling text. Places stay where they were from one drawing to the next. */
export class DrawnMap {
  private readonly view = new MapView();

  constructor(private readonly seat: RemoteSeat) {}

  /** The game's own `answer` comes first when the drawing has no room for everything. */
  insteadOf(answer: string): string {
    const { columns, rows } = stdio.stdout;
    const room = { width: columns || 80, height: Math.max(8, (rows || 24) - SPARE_ROWS) };
    const { shape } = this.seat.frames.frame({ maxPlaces: 1 }).scene;
    const { scene } = this.seat.frames.frame({ maxPlaces: placesFor(room, shape) });
    const { lines, caption } = this.view.draw(scene, room);
    if (lines.length === 0) return answer;
    const drawn = lines.map((line) => painted(line, false)).join("");
    const marks = [...MARKS.filter((mark) => drawn.includes(mark[0])), ...(caption === "" ? [] : [caption])];
    const legend = flowed([...glyphsIn(scene), ...marks.map((mark) => [span(mark)])], room.width);
    const text = [...lines, ...legend].map((line) => `${painted(line)}\n`).join("");
    return caption === "" ? text : answer + text;
  }
}

/** Each glyph, with its bearer's name or, where several share it, their kind. */
function glyphsIn({ tokens, legend }: Scene): Line[] {
  return [...new Set(tokens.map(({ glyph }) => glyph))].map((glyph) => {
    const [{ kind, name }, ...others] = tokens.filter((token) => token.glyph === glyph);
    const meaning = others.length > 0 ? (legend?.[kind] ?? kind) : name;
    return [span(glyph, kind), span(` ${kind === "player" ? "you" : meaning}`)];
  });
}
