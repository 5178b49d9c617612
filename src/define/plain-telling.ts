// How a game is shown when it does not say. All of it is read from the members of its world.
import { messageOf, RunFailure, thrownAt } from "../core/errors.js";
import type { Game, Metric } from "../core/game.js";
import { Population } from "../core/population.js";
import type { Layer } from "../core/scene.js";
import type { Json, Telling, Viewer } from "../core/telling.js";
import { quote } from "../core/words.js";
import { rasterOf } from "./plain-raster.js";

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 70;

const plainMembers = new WeakSet<object>();

/** Whether a member of a game's `telling` is one that its author left out. */
export function isPlainTelling(member: object): boolean {
  return plainMembers.has(member);
}

/** `knownTo` gives what the player may know of a world, in a game that says so with its own `view`. */
export function plainTelling(
  game: () => Game,
  layersOf: ((world: unknown) => Layer[]) | undefined,
  knownTo: ((world: unknown) => Json) | undefined,
): Telling<unknown> {
  const hidesFrom = (viewer: Viewer): boolean => viewer === "player" && knownTo !== undefined;
  const shown = (world: unknown, viewer: Viewer): [string, unknown][] => {
    const { metrics, telling } = game();
    if (hidesFrom(viewer)) return Object.entries(Object(knownTo?.(world)));
    if (metrics === undefined) return Object.entries(Object(telling.state(world)));
    return Object.entries(metrics).map(([name, read]) => [name, readMetric(name, read, world)]);
  };
  const lines = (world: unknown, viewer: Viewer): string[] =>
    shown(world, viewer)
      .slice(0, MAX_LINES)
      .map(([name, value]) => shortened(`${name} ${JSON.stringify(value, rounded)}`));
  const telling: Telling<unknown> = {
    state: stateOf,
    view: (world) => game().telling.state(world),
    narrate(world, { outcome, viewer }) {
      const ending = outcome === null || outcome === "timeout" ? "" : `\nThe outcome is "${outcome}".`;
      return `${lines(world, viewer).join(", ")}.${ending}`;
    },
    scene(world, viewer) {
      const { commands } = game();
      const raster = hidesFrom(viewer) ? undefined : rasterOf(world, layersOf);
      const words = viewer === "player" ? (commands.completions?.(world) ?? []) : [];
      const actions = words.map((command) => ({ label: command, command }));
      return {
        shape: raster ? "grid" : "graph",
        places: [],
        links: [],
        tokens: [],
        raster,
        status: lines(world, viewer),
        actions,
      };
    },
  };
  for (const member of Object.values(telling)) plainMembers.add(member);
  return telling;
}

function readMetric(name: string, read: Metric<unknown>, world: unknown): number {
  try {
    return read(world);
  } catch (error) {
    throw new RunFailure(`The metric ${quote(name)} failed: ${messageOf(error)}${thrownAt(error)}`);
  }
}

function isColumn(value: unknown): value is Int32Array | Float64Array {
  return value instanceof Int32Array || value instanceof Float64Array;
}

function stateOf(world: unknown): Json {
  const members = Object.entries(isColumn(world) ? { values: world } : Object(world));
  return Object.fromEntries(
    members.flatMap(([name, member]): [string, Json][] => {
      if (isColumn(member)) return [[name, Array.from(member)]];
      if (!(member instanceof Population)) return [];
      return [[name, member.all().map((id) => ({ id, square: member.space && member.squareOf(id) }))]];
    }),
  );
}

function rounded(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
}

function shortened(line: string): string {
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH - 3)}...` : line;
}
