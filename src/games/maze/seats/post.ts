import type { Self } from "../../../core/behaviour.js";
import type { Json } from "../../../core/telling.js";
import { escapee } from "../behaviours/escapee.js";
import { guard } from "../behaviours/guard.js";
import { Surroundings } from "../behaviours/surroundings.js";
import { legal } from "../rules/allowed.js";
import type { MazeEvent } from "../rules/events.js";
import { SHOUT } from "../rules/intents.js";
import { BEGAN_IN } from "../rules/knowledge.js";
import type { World } from "../rules/world.js";
import { farSide, GUARD, NONE, OUTSIDE } from "../setup.js";
import { called } from "../words/names.js";
import { view, witnessFrom } from "../words/view.js";
import { type Memory, remember } from "./memory.js";

const surroundings = new WeakMap<World, Surroundings>();
let serial = 0;

/** The maze from where a guard or an escapee stands: its own room as it is, and the rest as it remembers it. */
export class Post {
  readonly here: number;
  readonly isGuard: boolean;
  readonly memory: Memory;

  constructor(
    readonly world: World,
    readonly creature: number,
    memory: Memory | undefined,
  ) {
    this.here = world.now.room[creature];
    this.isGuard = world.setup.creatureKind[creature] === GUARD;
    // A picture may be drawn of a tick whose news has yet to arrive.
    this.memory = memory?.here === this.here ? memory : remember(world, creature, memory, []);
  }

  /** What its role's senses tell it now. They are given no memory, since the seat has its own. */
  get percept(): string | null {
    const { world, creature: id } = this;
    if (this.here === OUTSIDE) return null;
    const around = surroundings.get(world) ?? new Surroundings(world);
    surroundings.set(world, around);
    const self: Partial<Self> = { id, tick: 1, serial: ++serial, recall: () => 0, remember() {} };
    const { senses } = this.isGuard ? guard : escapee;
    return senses.percepts[senses.perceive(around, self as Self) as number];
  }

  get intents(): number[] {
    const moves = legal(this.world, this.creature);
    return this.isGuard ? [...moves, SHOUT] : moves;
  }

  /** The world with this creature in the player's place, for the words that pick and name the doors of its room. */
  get asPlayer(): World {
    const { setup, told, now } = this.world;
    return {
      ...this.world,
      setup: { ...setup, player: this.creature },
      told: Object.create(told, { seen: { value: now } }),
    };
  }

  /** Its room as a behaviour would be shown it, but with no more footsteps than it hears. */
  get view(): Json {
    const seen = view(this.world, this.creature) as { readonly doors: readonly { readonly id: number }[] };
    const doors = seen.doors.map((door) => ({ ...door, footsteps: this.hearsFootsteps(door.id) }));
    return { ...seen, doors, percept: this.percept };
  }

  /** Behind a door of its room. A guard's senses tell it nothing of other guards. */
  hearsFootsteps(door: number): boolean {
    const { setup, now } = this.world;
    const far = farSide(setup, door, this.here);
    return !this.isGuard && far !== this.here && now.isUnlocked(door) && now.guardsIn[far] > 0;
  }

  whom(other: number): string {
    return other === this.creature ? "you" : called(this.world.setup, "creature", other);
  }

  /** What it learns of an event of the last tick. A field that it cannot know is -1. */
  witness(event: MazeEvent): MazeEvent | undefined {
    const { setup, now, told } = this.world;
    const { began, cameTo, catches } = this.memory;
    if (event.type === "won") return { ...event, rescued: NONE };
    if (event.type === "lost") return event.room === cameTo ? event : { ...event, room: NONE };
    if (began === OUTSIDE && cameTo === OUTSIDE) return undefined;
    switch (event.type) {
      case "pickedUp":
      case "dropped":
      case "unlocked":
      case "locked":
      case "led":
      case "abandoned":
        return told.lately[BEGAN_IN] === began ? event : undefined;
      case "caught":
        return event.times === catches ? witnessFrom(setup, now, this.memory, event) : undefined;
      case "moved":
      case "escaped":
      case "captured":
      case "sentHome":
      case "shadowed":
      case "shouted":
        return cameTo === OUTSIDE && event.type !== "escaped" ? undefined : witnessFrom(setup, now, this.memory, event);
      default:
        return undefined;
    }
  }
}
