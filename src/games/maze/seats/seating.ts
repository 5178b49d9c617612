import type { Seating } from "../../../core/seating.js";
import type { MazeEvent } from "../rules/events.js";
import { SHOUT, spell } from "../rules/intents.js";
import type { World } from "../rules/world.js";
import { GUARD, OUTSIDE } from "../setup.js";
import { state } from "../words/view.js";
import { completions, interpret } from "./commands.js";
import { type Memory, remember } from "./memory.js";
import { narrate } from "./narration.js";
import { Post } from "./post.js";
import { scene } from "./scene.js";

/** A guard wins if the player loses, and an escapee if it has left by the exit. */
function outcomeFor({ setup, now }: World, creature: number, outcome: string): string {
  if (creature === setup.player) return outcome;
  if (now.room[creature] === OUTSIDE) return "won";
  if (outcome !== "won" && outcome !== "lost") return outcome;
  return setup.creatureKind[creature] === GUARD && outcome === "lost" ? "won" : "lost";
}

/** For a scene, which is not told the outcome. */
function outcomeSoFar(world: World, creature: number): string | null {
  const { setup, now } = world;
  if (now.room[setup.player] === OUTSIDE) return outcomeFor(world, creature, "won");
  return now.caught >= setup.lives ? outcomeFor(world, creature, "lost") : null;
}

export const seats: Seating<unknown, World, MazeEvent> = {
  outcomeFor,
  remember: (world, creature, before, events) => remember(world, creature, before as Memory | undefined, events),
  words(creature, memory) {
    const postIn = (world: World): Post => new Post(world, creature, memory as Memory | undefined);
    return {
      commands: {
        interpret: (world, line) => interpret(postIn(world), line),
        legal: (world) => postIn(world).intents,
        spell: (_world, _creature, intent) => (intent === SHOUT ? "shout" : spell(intent)),
        completions: (world) => completions(postIn(world)),
      },
      telling: {
        view: (world) => postIn(world).view,
        state,
        witness: (world, event) => postIn(world).witness(event),
        narrate: (world, passage) => narrate(postIn(world), passage).join("\n"),
        scene: (world, _viewer, bounds) => scene(postIn(world), bounds, outcomeSoFar(world, creature)),
      },
    };
  },
};
