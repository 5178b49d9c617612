import { createMachine } from "xstate";
import type { Behaviour, Self, Senses } from "../../../core/behaviour.js";
import { STAY } from "../../../core/behaviour.js";
import type { FloorPlan } from "../rules/floor-plan.js";
import { intentOf, PASS } from "../rules/intents.js";
import type { Position } from "../rules/position.js";
import type { Routes } from "../rules/routes.js";
import type { World } from "../rules/world.js";
import { NONE, type Setup } from "../setup.js";
import { KnownWays } from "./known-ways.js";
import { UNLIMITED, Wayfinder } from "./wayfinder.js";

/** In a room with more doors than this, what one creature works out is kept for the others there. */
const MANY_DOORS = 32;
const READ_AHEAD = 64;
/** Rooms whose numbers are this close are read ahead by the processor itself. */
const NEARBY_ROOMS = 8192;

type Question = (view: Surroundings, room: number) => number;

/** The view of guards and escapees, who know the building. Their senses say how much of it each attends to. */
export class Surroundings {
  readonly setup: Setup;
  readonly plan: FloorPlan;
  readonly now: Position;
  readonly routes: Routes;
  private readonly wayfinder: Wayfinder;
  private readonly knownWays: KnownWays;
  private readonly lastWay = { serial: 0, from: NONE, to: NONE, maxDoors: 0, door: NONE };
  /** By question and room, for the batch of decisions that `answersSerial` names. */
  private readonly answers = new Map<Question, Map<number, number>>();
  private answersSerial = 0;
  /** Never used. It keeps `readAhead` from being optimised away. */
  sink = 0;

  constructor(world: World) {
    this.setup = world.setup;
    this.plan = world.plan;
    this.now = world.now;
    this.routes = world.routes;
    this.wayfinder = new Wayfinder(world);
    this.knownWays = new KnownWays(world, this.wayfinder);
  }

  /** Picks evenly among staying and each unlocked door of the creature's room but `barred`. */
  stroll(self: Self, barred: number): number {
    const { doorsStart, doors } = this.plan;
    const room = this.now.room[self.id];
    if (self.id % READ_AHEAD === READ_AHEAD - 1) this.readAhead(self.id + 1);
    const first = doorsStart[room];
    const count = doorsStart[room + 1] - first;
    for (;;) {
      const pick = self.below(count + 1);
      if (pick === count) return STAY;
      const door = doors[first + pick];
      if (door !== barred && this.now.isUnlocked(door)) return intentOf(PASS, door);
    }
  }

  /** The `Wayfinder`'s door from the creature's room to another. Senses and tactic often ask the same, so the last is kept. */
  doorTowards(self: Self, to: number, maxDoors: number, maxRooms: number = UNLIMITED): number {
    const { lastWay } = this;
    const from = this.now.room[self.id];
    if (to < 0 || to === from) return NONE;
    if (maxDoors === UNLIMITED) return this.knownWays.firstDoor(from, to, self.serial);
    if (lastWay.serial !== self.serial || lastWay.from !== from || lastWay.to !== to || lastWay.maxDoors !== maxDoors) {
      lastWay.serial = self.serial;
      lastWay.from = from;
      lastWay.to = to;
      lastWay.maxDoors = maxDoors;
      lastWay.door = this.wayfinder.firstDoor(from, to, maxDoors, maxRooms);
    }
    return lastWay.door;
  }

  /** The answer to a question about the creature's room, which must not depend on who asks. */
  ask(self: Self, question: Question): number {
    const { doorsStart } = this.plan;
    const room = this.now.room[self.id];
    const isHub = doorsStart[room + 1] - doorsStart[room] > MANY_DOORS;
    return isHub ? this.askOnce(self.serial, question, room) : question(this, room);
  }

  /** Creatures may be listed in any order. Reading their doors together lets the waits for memory overlap. */
  private readAhead(first: number): void {
    const { doorsStart, doors } = this.plan;
    const { room } = this.now;
    if (Math.abs(room[Math.min(first + READ_AHEAD, room.length - 1)] - room[first - 1]) < NEARBY_ROOMS) return;
    let sum = 0;
    for (let creature = first, end = Math.min(first + READ_AHEAD, room.length); creature < end; creature++) {
      sum ^= doors[Math.min(doorsStart[Math.max(0, room[creature])], doors.length - 1)];
    }
    this.sink = sum;
  }

  private askOnce(serial: number, question: Question, room: number): number {
    if (this.answersSerial !== serial) this.answers.clear();
    this.answersSerial = serial;
    const byRoom = this.answers.get(question) ?? new Map<number, number>();
    const answer = byRoom.get(room) ?? question(this, room);
    this.answers.set(question, byRoom.set(room, answer));
    return answer;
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
