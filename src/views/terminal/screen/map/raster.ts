import type { Layer, Raster } from "../../../../core/scene.js";
import { counted } from "../../../../core/words.js";
import { type Colour, type Line, oneLine, type Size, type Span, span } from "../line.js";
import type { MapPicture } from "./canvas.js";

const GREY = "#878787";

/** A whole grid, two columns to a square. Where that does not fit, each cell shows one square of a block of them. */
export function drawRaster(raster: Raster, room: Size): MapPicture {
  const scale = Math.max(1, (2 * raster.width) / room.width, raster.height / room.height);
  const [width, height] = [2 * raster.width, raster.height].map((length) => Math.max(1, Math.round(length / scale)));
  const lines = Array.from({ length: height }, (_, y) => {
    const row = Math.floor((y * raster.height) / height) * raster.width;
    const squareAt = (x: number): number => row + Math.floor((x * raster.width) / width);
    return Array.from({ length: width }, (_, x) => {
      const cell = cellOf(raster.layers, squareAt(x));
      return scale === 1 && x % 2 === 1 ? { ...cell, text: " " } : cell;
    });
  });
  return {
    width,
    height,
    lines,
    caption: captionOf(raster, scale > 1),
  };
}

function captionOf({ width, height, network }: Raster, isSample: boolean): string {
  if (network === undefined) return isSample ? `a sample of ${width} by ${height} squares` : "";
  return `${isSample ? "a sample of " : ""}${counted(network.nodes, "node")}, without their links`;
}

/** What each glyph stands for. */
export function rasterLegend({ layers }: Raster): Line[] {
  return layers.flatMap((layer) =>
    layer.paints.flatMap(({ label }, paint) =>
      label === "" ? [] : [[cellOf([{ ...layer, squares: [paint] }], 0), span(` ${label}`)]],
    ),
  );
}

/**
 * The topmost paint gives the glyph. A square's is in its own colour, so that it shows only without colour. A dot
 * with no square below it fills its cell, since the terminal's own ground may be of any shade.
 */
function cellOf(layers: readonly Layer[], square: number): Span {
  let cell: Span = { text: " " };
  for (const { shape, paints, squares } of layers) {
    const paint = paints[squares[square]];
    if (paint === undefined) continue;
    const [text, colour] = [oneLine(paint.glyph)[0] ?? " ", paint.colour as Colour];
    if (shape === "square") cell = { text, tone: colour, ground: colour };
    else cell = cell.ground === undefined ? { text, tone: GREY, ground: colour } : { ...cell, text, tone: colour };
  }
  return cell;
}
