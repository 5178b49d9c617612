import type { Columns } from "../../../core/columns.js";
import type { Setup } from "../setup.js";
import { type Encounters, openEncounters } from "./encounters.js";
import { type FloorPlan, openFloorPlan } from "./floor-plan.js";
import { Knowledge } from "./knowledge.js";
import { type Movement, openMovement } from "./moves.js";
import { Position } from "./position.js";
import { Routes } from "./routes.js";

export interface World {
  readonly setup: Setup;
  readonly plan: FloorPlan;
  /** The truth. */
  readonly now: Position;
  readonly routes: Routes;
  /** What the player has seen and heard. */
  readonly told: Knowledge;
  /** The rules' loops over all creatures. Each thread has its own working space for them. */
  readonly moves: Movement;
  readonly encounters: Encounters;
}

export function open(setup: Setup, columns: Columns, keepsDiary: boolean): World {
  const plan = openFloorPlan(setup, columns);
  const now = new Position(
    setup,
    (name, length) => columns.rules(name, length),
    (name, length) => columns.derived(name, length),
  );
  const routes = new Routes(setup, columns);
  const told = new Knowledge(setup, (name, length) => columns.told(`told.${name}`, length), keepsDiary);
  const moves = openMovement(setup, now);
  return { setup, plan, now, routes, told, moves, encounters: openEncounters(setup, now, routes, moves) };
}
