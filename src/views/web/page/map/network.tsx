import { type ReactElement, useMemo } from "react";
import type { Layer, Raster } from "../../../../core/scene.js";
import type { Box, Point } from "../../../layout/geometry.js";
import { layOutNetwork } from "../../../layout/network.js";

const [WIDTH, HEIGHT] = [900, 640];
export const NETWORK_BOX: Box = { x: 0, y: 0, width: WIDTH + 80, height: HEIGHT + 80 };

/** A network as it is drawn. */
export interface Drawn {
  readonly points: readonly Point[];
  readonly radius: number;
  readonly links: readonly number[];
}

let last: Drawn | undefined;

/** Undefined for a grid, and for a network that is too large to have its links drawn. Each is laid out only once. */
export function drawnNetwork({ network }: Raster): Drawn | undefined {
  if (network?.links === undefined) return undefined;
  const { nodes, links } = network;
  const isSame = last?.points.length === nodes && last.links.length === links.length;
  if (isSame && links.every((end, at) => end === last?.links[at])) return last;
  const margin = (NETWORK_BOX.width - WIDTH) / 2;
  const points = layOutNetwork(nodes, links, WIDTH, HEIGHT).map(({ x, y }) => ({ x: x + margin, y: y + margin }));
  last = { points, links, radius: Math.min(14, 105 / Math.sqrt(nodes)) };
  return last;
}

/** Each node has the colour of the topmost layer that paints it. */
export function NetworkView({ raster, drawn }: { raster: Raster; drawn: Drawn }): ReactElement {
  const { points, radius, links } = drawn;
  const { width, height } = NETWORK_BOX;
  const lines = useMemo(
    () =>
      links.map((end, at) => `${at % 2 ? "L" : "M"}${points[end].x.toFixed(1)},${points[end].y.toFixed(1)}`).join(""),
    [links, points],
  );
  return (
    <svg className="network" viewBox={`0 0 ${width} ${height}`} {...{ width, height }} aria-hidden="true">
      <path d={lines} strokeWidth={Math.min(1.5, 20 / Math.sqrt(links.length / 2))} />
      {[...points.keys()].map((node) => (
        <circle key={node} cx={points[node].x} cy={points[node].y} r={radius} fill={colourOf(raster.layers, node)} />
      ))}
      {raster.network?.names?.map((name, node) => (
        <text key={name} x={points[node].x} y={points[node].y + radius + 14}>
          {name}
        </text>
      ))}
    </svg>
  );
}

function colourOf(layers: readonly Layer[], node: number): string | undefined {
  return layers.map(({ paints, squares }) => paints[squares[node]]?.colour).findLast(Boolean);
}
