import { type ReactElement, useLayoutEffect, useRef } from "react";
import type { Layer, Raster } from "../../../../core/scene.js";
import type { Box, Point } from "../../../layout/geometry.js";

/** A raster is laid out at this many pixels a square, before the camera scales it. */
export const SQUARE_PX = 24;

export function centreOfSquare({ width, height }: Raster, square: number): Point | undefined {
  if (square < 0 || square >= width * height) return undefined;
  return { x: ((square % width) + 0.5) * SQUARE_PX, y: (Math.floor(square / width) + 0.5) * SQUARE_PX };
}

export function boxOf({ width, height }: Raster): Box {
  const margin = 0.02 * Math.max(width, height) * SQUARE_PX;
  return { x: -margin, y: -margin, width: width * SQUARE_PX + 2 * margin, height: height * SQUARE_PX + 2 * margin };
}

/** A grid as one picture. `scale` is the camera's, which decides how finely a dot is worth drawing. */
export function RasterView({ raster, scale }: { raster: Raster; scale: number }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = raster;
  const shownPx = SQUARE_PX * scale * devicePixelRatio;
  const grain = shownPx < 5 ? 1 : Math.max(1, Math.min(Math.ceil(shownPx), Math.floor(1600 / Math.max(width, height))));
  useLayoutEffect(() => paint(canvas.current as HTMLCanvasElement, raster, grain), [raster, grain]);
  return (
    <canvas
      ref={canvas}
      className={grain === 1 ? "raster coarse" : "raster"}
      width={width * grain}
      height={height * grain}
      style={{ width: width * SQUARE_PX, height: height * SQUARE_PX }}
    />
  );
}

/** Each layer is one image with a pixel a square, so the cost does not grow with the number of creatures. */
function paint(canvas: HTMLCanvasElement, raster: Raster, grain: number): void {
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingEnabled = false;
  for (const layer of raster.layers) {
    const image = imageOf(raster, layer);
    pen.drawImage(layer.shape === "dot" && grain > 3 ? dotted(image, grain) : image, 0, 0, canvas.width, canvas.height);
  }
}

function sheet(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
}

function imageOf({ width, height }: Raster, { paints, squares }: Layer): OffscreenCanvas {
  const bytes = paints.flatMap(({ colour }) =>
    [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)).concat(255),
  );
  const colours = new Uint32Array(Uint8Array.from(bytes).buffer);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) if (squares[i] >= 0) pixels[i] = colours[squares[i]];
  const pen = sheet(width, height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** The image enlarged, with each of its pixels cut to a disc. */
function dotted(image: OffscreenCanvas, grain: number): OffscreenCanvas {
  const dot = sheet(grain, grain);
  dot.arc(grain / 2, grain / 2, 0.42 * grain, 0, 2 * Math.PI);
  dot.fill();
  const [width, height] = [image.width * grain, image.height * grain];
  const pen = sheet(width, height);
  pen.fillStyle = pen.createPattern(dot.canvas, "repeat") as CanvasPattern;
  pen.fillRect(0, 0, width, height);
  pen.globalCompositeOperation = "source-in";
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, 0, 0, width, height);
  return pen.canvas;
}
