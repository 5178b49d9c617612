import type { Columns } from "../../../core/columns.js";
import { countOf, GUARD, type Setup } from "../setup.js";
import { type FloorPlan, openFloorPlan } from "./floor-plan.js";
import { Knowledge } from "./knowledge.js";
import { Position } from "./position.js";
import { Routes } from "./routes.js";

export interface World {
  readonly setup: Setup;
  readonly plan: FloorPlan;
  /** The truth. */
  readonly now: Position;
  /** The creatures that are guards. */
  readonly guards: Int32Array;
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
  /** By creature, for movers only: its way, which is twice its door plus the side that it comes from, and where to. */
  readonly wayOf: Int32Array;
  readonly roomAhead: Int32Array;
  /** A bit for each way that an escapee takes. All zero between ticks. */
  readonly crossing: Int32Array;
  /** By room: whether it has a capture. All zero between ticks. */
  readonly captured: Uint8Array;
  /** The rooms marked in `captured`. Before repeats are dropped, there may be two for each mover. */
  readonly capturedRooms: Int32Array;
}

function guardsOf({ creatureKind }: Setup): Int32Array {
  const guards = new Int32Array(creatureKind.length);
  let count = 0;
  for (let creature = 0; creature < guards.length; creature++) if (creatureKind[creature] === GUARD) guards[count++] = creature;
  return guards.subarray(0, count);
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
    guards: guardsOf(setup),
    routes: new Routes(setup, columns),
    told: new Knowledge(setup, (name, length) => columns.told(`told.${name}`, length)),
    scratch: {
      movers: new Int32Array(creatures),
      leftRooms: new Int32Array(creatures),
      wayOf: new Int32Array(creatures),
      roomAhead: new Int32Array(creatures),
      crossing: new Int32Array(Math.ceil(countOf(setup, "door") / 16)),
      captured: new Uint8Array(setup.rooms),
      capturedRooms: new Int32Array(2 * creatures),
    },
  };
}
