import type { Ablation, Game, Scenario } from "../../core/game.js";
import type { Bounds, Scene } from "../../core/scene.js";
import { Run } from "../../engine/run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import type { SeriesPoint, Summary } from "../../tools/stress/summary/summary.js";
import { floorPlan, type MapPlan } from "../layout/floor-plan.js";
import { layOut } from "../layout/layout.js";

/** One scenario with one set of options, and what came of it. */
export interface ReportPart {
  readonly summary: Summary;
  readonly series?: readonly SeriesPoint[];
  readonly ablation?: Ablation;
  readonly game: Game;
  scenario(): Scenario | Promise<Scenario>;
}

const MAX_PLACES = 2000;
/** Keeps the file to a few megabytes. The parts that come after this many rooms were drawn get tables instead. */
const MAX_ROOMS_DRAWN = 12_000;

export interface PartMap {
  readonly plan: MapPlan;
  /** Set when the plan is only the neighbourhood of the busiest place. */
  readonly totalPlaces: number | undefined;
}

/** The map on which each part's heat is drawn. */
export async function mapsOf(parts: readonly ReportPart[]): Promise<(PartMap | undefined)[]> {
  let drawn = 0;
  const maps: (PartMap | undefined)[] = parts.map(() => undefined);
  for (const [index, part] of parts.entries()) {
    const heats = part.summary.tallies.filter(({ byPlace, total }) => byPlace && total > 0);
    if (heats.length === 0 || drawn >= MAX_ROOMS_DRAWN) continue;
    const scene = await openingScene(part, { maxPlaces: MAX_PLACES, around: heats[0].counts[0].id });
    drawn += scene.places.length * heats.length;
    maps[index] = { plan: floorPlan(scene, layOut(scene.places, scene.links)), totalPlaces: scene.totalPlaces };
  }
  return maps;
}

/** A part's world before its first tick. */
export async function openingScene({ game, summary, scenario }: ReportPart, bounds: Bounds): Promise<Scene> {
  const run = new Run(game, scenarioForSeed(game, await scenario(), summary.seed));
  run.start(summary.seed);
  return game.telling.scene(run.world, "spectator", bounds);
}
