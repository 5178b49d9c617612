import type { Columns } from "../../../core/columns.js";
import { countOf, type Setup } from "../setup.js";
import { type FloorPlan, openFloorPlan } from "./floor-plan.js";
import { Knowledge } from "./knowledge.js";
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
  readonly scratch: Scratch;
}

/** Working space for one call of the rules. Threads that never resolve a tick never touch it, so it costs them nothing. */
interface Scratch {
  /** Those who move in this tick, and beside them the rooms that they leave. */
  readonly movers: Int32Array;
  readonly leftRooms: Int32Array;
  /** By creature, for movers only: the door that it goes through. */
  readonly doorOf: Int32Array;
  /** By door: from which sides escapees come through it. All zero between ticks. */
  readonly crossing: Uint8Array;
  /** By room: whether it has a capture. All zero between ticks. */
  readonly captured: Uint8Array;
  /** The rooms marked in `captured`. */
  readonly capturedRooms: Int32Array;
}

export function open(setup: Setup, columns: Columns): World {
  const creatures = countOf(setup, "creature");
  return {
    setup,
    plan: openFloorPlan(setup, columns),
    now: new Position(
      setup,
      (name, length) => columns.rules(name, length),
      (name, length) => columns.derived(name, length),
    ),
    routes: new Routes(setup, columns),
    told: new Knowledge(setup, (name, length) => columns.told(`told.${name}`, length)),
    scratch: {
      movers: new Int32Array(creatures),
      leftRooms: new Int32Array(creatures),
      doorOf: new Int32Array(creatures),
      crossing: new Uint8Array(countOf(setup, "door")),
      captured: new Uint8Array(setup.rooms),
      capturedRooms: new Int32Array(creatures),
    },
  };
}
