// A whole game: stay clear of It on a ring of rooms until the bell.
//
//   warren play tag --load examples/tag.ts
import { defineGame, defineRole } from "warren-sim";
import { createMachine } from "xstate";

type Setup = { rooms: number; bell: number; player: string };
/** `at` is a column of shared memory: the room of each creature. */
type World = Setup & { at: Int32Array };

const [YOU, IT] = [0, 1];
const [LEFT, RIGHT] = [1, 2];
const MOVED = 0;
const ENDINGS: Record<string, string> = { won: "The bell rings. Safe!", lost: "Tagged!" };

/** How many steps to the right the other creature is. */
const gap = ({ at, rooms }: World, id: number) => (at[1 - id] - at[id] + rooms) % rooms;
const isNear = (world: World, id: number) => Math.min(gap(world, id), world.rooms - gap(world, id)) <= 2;
const isToTheRight = (world: World, id: number) => 2 * gap(world, id) < world.rooms;

const strolling = { meta: { tactic: "stroll" }, on: { near: "running" } };
const reactsBy = (tactic: string) =>
  createMachine({
    initial: "strolling",
    states: { strolling, running: { meta: { tactic }, on: { far: "strolling" } } },
  });

const child = defineRole<World>({
  name: "child",
  senses: { percepts: ["far", "near"], perceive: (world, self) => (isNear(world, self.id) ? "near" : "far") },
  tactics: {
    stroll: (_, self) => self.pick(self.legal),
    chase: (world, self) => (isToTheRight(world, self.id) ? "right" : "left"),
    flee: (world, self) => (self.chance(0.2) ? "wait" : isToTheRight(world, self.id) ? "left" : "right"),
  },
  behaviours: [
    { name: "dodger", summary: "runs away, but sometimes trips", machine: reactsBy("flee") },
    { name: "chaser", summary: "gives chase at close range", machine: reactsBy("chase") },
  ],
});

export default defineGame<Setup, World>({
  name: "tag",
  summary: "stay clear of It until the bell",
  options: {
    rooms: { kind: "integer", min: 4, max: 60, default: 10, summary: "rooms in the ring" },
    bell: { kind: "integer", min: 1, max: 1000, default: 15, summary: "the tick on which you win" },
    player: { kind: "behaviour", role: "child", default: "dodger", summary: "who runs when no human does" },
  },
  commands: ["wait", "left", "right"],
  events: { moved: { fields: ["room", "creature"] } },
  roles: [child],
  cast: ({ player }) => ({ size: 2, player: YOU, behaviour: (id) => (id === YOU ? player : "chaser") }),
  open: (setup, columns) => ({ ...setup, at: columns.rules("at") }),
  start({ at, rooms }, tick) {
    at[IT] = 2 + tick.dice.below(rooms - 3);
  },
  resolve({ at, rooms, bell }, tick) {
    for (const id of [YOU, IT]) {
      if (tick.intents[id] !== LEFT && tick.intents[id] !== RIGHT) continue;
      at[id] = (at[id] + (tick.intents[id] === RIGHT ? 1 : rooms - 1)) % rooms;
      tick.emit(MOVED, at[id], id);
      if (at[YOU] === at[IT]) return "lost";
    }
    return tick.number >= bell ? "won" : undefined;
  },
  telling: {
    narrate: ({ at }, { outcome }) => ENDINGS[`${outcome}`] ?? `You are in room ${at[YOU]}, and It is in ${at[IT]}.`,
  },
});
