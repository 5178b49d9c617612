import { createMachine } from "xstate";
import type { Behaviour, Self, Senses } from "../../../core/behaviour.js";
import { STAY } from "../../../core/behaviour.js";
import type { FloorPlan } from "../rules/floor-plan.js";
import { intentOf, PASS } from "../rules/intents.js";
import type { Position } from "../rules/position.js";
import type { Routes } from "../rules/routes.js";
import type { World } from "../rules/world.js";
import { NONE, type Setup } from "../setup.js";
import { Flood } from "./flood.js";

/** The view of guards and escapees, who know the building. Their senses say how much of it each attends to. */
export class Surroundings {
  readonly setup: Setup;
  readonly plan: FloorPlan;
  readonly now: Position;
  readonly routes: Routes;
  private readonly flood: Flood;

  constructor({ setup, plan, now, routes }: World) {
    this.routes = routes;
    this.setup = setup;
    this.plan = plan;
    this.now = now;
    this.flood = new Flood(setup.rooms);
  }

  /** Picks evenly among staying and each unlocked door of the creature's room but `barred`. */
  stroll(self: Self, barred: number): number {
    const { doorsStart, doors } = this.plan;
    const room = this.now.room[self.id];
    const first = doorsStart[room];
    const count = doorsStart[room + 1] - first;
    for (;;) {
      const pick = self.below(count + 1);
      if (pick === count) return STAY;
      const door = doors[first + pick];
      if (door !== barred && this.now.isUnlocked(door)) return intentOf(PASS, door);
    }
  }

  /**
   * The first door of a shortest way between two different rooms through unlocked doors, or `NONE` if there is none of
   * at most `maxDoors` among the nearest `maxRooms`.
   */
  firstDoor(from: number, to: number, maxDoors: number, maxRooms: number): number {
    const { flood, now } = this;
    const { doorsStart, doors, beyond } = this.plan;
    const { exit } = this.setup;
    flood.begin(from);
    for (let at = 0, depth = 1; depth <= maxDoors && at < flood.size; depth++) {
      for (const end = flood.size; at < end; at++) {
        const room = flood.rooms[at];
        for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) {
          const far = beyond[i];
          // On the last ring only the goal matters, which spares most of the memory traffic.
          if ((depth === maxDoors && far !== to) || doors[i] === exit || !now.isUnlocked(doors[i])) continue;
          const first = at === 0 ? doors[i] : flood.firstDoors[at];
          if (far === to) return first;
          if (flood.size < maxRooms) flood.add(far, first);
        }
      }
    }
    return NONE;
  }
}

export function passOrStay(door: number): number {
  return door === NONE ? STAY : intentOf(PASS, door);
}

const UNHEEDING: Senses<unknown> = { percepts: ["tick"], perceive: () => 0 };

/** A behaviour of one state, which needs to perceive nothing. */
export function habit<View>(name: string, summary: string, state: string, tactic: string): Behaviour<View> {
  const machine = createMachine({ id: name, initial: state, states: { [state]: { meta: { tactic } } } });
  return { name, summary, machine, senses: UNHEEDING };
}
