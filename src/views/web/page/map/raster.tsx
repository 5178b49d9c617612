import { type ReactElement, useLayoutEffect, useRef } from "react";
import type { Layer, Raster } from "../../../../core/scene.js";
import { type Box, distance, type Point } from "../../../layout/geometry.js";
import { drawnNetwork, NETWORK_BOX, NetworkView } from "./network.js";

/** A raster is laid out at this many pixels a square, before the camera scales it. */
export const SQUARE_PX = 24;

export function centreOfSquare(raster: Raster, square: number): Point | undefined {
  const { width, height, network } = raster;
  // Where its nodes lie side by side, a network has no distances for an arrow to show.
  if (network !== undefined && network.links === undefined) return undefined;
  return square < 0 || square >= (network?.nodes ?? width * height) ? undefined : discOf(raster, square);
}

/** A click this far from a node's edge is on it. */
const NEAR_PX = 10;

export function boxOf({ width, height, network }: Raster): Box {
  if (network?.links !== undefined) return NETWORK_BOX;
  const margin = 0.02 * Math.max(width, height) * SQUARE_PX;
  return { x: -margin, y: -margin, width: width * SQUARE_PX + 2 * margin, height: height * SQUARE_PX + 2 * margin };
}

/** The square or the node at a point, if there is one. */
export function squareAt(raster: Raster, point: Point): number | undefined {
  const drawn = drawnNetwork(raster);
  if (drawn !== undefined) {
    const gaps = drawn.points.map((node) => distance(node, point));
    const least = Math.min(...gaps);
    return least <= drawn.radius + NEAR_PX ? gaps.indexOf(least) : undefined;
  }
  const [x, y] = [point.x, point.y].map((px) => Math.floor(px / SQUARE_PX));
  return x >= 0 && x < raster.width && y >= 0 && y < raster.height ? y * raster.width + x : undefined;
}

/** The disc in which a square's dot is drawn. */
function discOf(raster: Raster, square: number): Point & { readonly radius: number } {
  const drawn = drawnNetwork(raster);
  if (drawn !== undefined) return { ...drawn.points[square], radius: drawn.radius };
  const [x, y] = [square % raster.width, Math.floor(square / raster.width)].map((at) => (at + 0.5) * SQUARE_PX);
  return { x, y, radius: 0.42 * SQUARE_PX };
}

/** Marks the square of the creature that is being looked into. */
export function Ring({ raster, square }: { raster: Raster; square?: number | null }): ReactElement | null {
  if (typeof square !== "number") return null;
  const { x, y, radius } = discOf(raster, square);
  return <circle className="picked" cx={x} cy={y} r={radius + 4} />;
}

interface Props {
  raster: Raster;
  /** The camera's, which decides how finely a dot is worth drawing. */
  scale: number;
}

export function RasterView(props: Props): ReactElement {
  const drawn = drawnNetwork(props.raster);
  return drawn === undefined ? <Squares {...props} /> : <NetworkView raster={props.raster} drawn={drawn} />;
}

/** A grid as one picture. */
function Squares({ raster, scale }: Props): ReactElement {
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
