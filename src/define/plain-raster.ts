// The picture of a world that has a grid or a network among its members.
import { Grid } from "../core/grid.js";
import { Network } from "../core/network.js";
import { DOT_COLOURS, Population } from "../core/population.js";
import type { Layer, Raster } from "../core/scene.js";
import { type Space, spaceOf } from "../core/space.js";

/** A larger network is a tangle that takes seconds to lay out. Its nodes are shown side by side. */
const MAX_DRAWN_NODES = 2000;
const MAX_DRAWN_LINKS = 20_000;
const MAX_NAMED_NODES = 60;

/** Without `layersOf`, creatures are dots: coloured by their kind on a grid, and by their state on a network. */
export function rasterOf(world: unknown, layersOf: ((world: unknown) => Layer[]) | undefined): Raster | undefined {
  const space = spaceOf(world);
  if (space === undefined) return undefined;
  const layers = layersOf?.(world) ?? plainLayers(world, space);
  if (space instanceof Grid) return { width: space.width, height: space.height, layers };
  const network = space as Network;
  const { nodes } = network;
  const width = Math.max(1, Math.ceil(Math.sqrt(nodes)));
  const height = Math.max(1, Math.ceil(nodes / width));
  const names = nodes > MAX_NAMED_NODES ? undefined : Array.from({ length: nodes }, (_, node) => network.name(node));
  return { width, height, layers, network: { nodes, links: linksToDraw(network), names } };
}

function plainLayers(world: unknown, space: Space): Layer[] {
  return Object.values(Object(world))
    .filter((member): member is Population => member instanceof Population && member.space === space)
    .map((population, index) =>
      space instanceof Network
        ? population.dotsByState()
        : population.dots({ [population.kind]: DOT_COLOURS[index % DOT_COLOURS.length] }),
    );
}

function linksToDraw(network: Network): number[] | undefined {
  if (network.nodes > MAX_DRAWN_NODES || network.linkCount > MAX_DRAWN_LINKS) return undefined;
  const ends: number[] = [];
  for (let node = 0; node < network.nodes; node++) {
    for (const other of network.neighbours(node)) if (other > node) ends.push(node, other);
  }
  return ends;
}
