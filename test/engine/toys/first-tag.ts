// examples/tag.ts as the first release had it, with every member of the contract. It must go on working unchanged.
import { defineGame, defineRole, NEXT_TICK, STAY } from "warren-sim";
import { createMachine } from "xstate";

type Setup = { rooms: number; bell: number; behaviours: string[] };
/** `at` is a column of shared memory: the room of each creature. */
type World = Setup & { at: Int32Array };

const [YOU, IT] = [0, 1];
const NAMES = ["Runner", "It"];
const [LEFT, RIGHT] = [1, 2];
const COMMANDS = ["wait", "left", "right"];
const [WON, LOST] = [0, 1];
const MOVED = 0;

/** How many steps to the right the other creature is. */
const gap = ({ at, rooms }: World, id: number): number => (at[1 - id] - at[id] + rooms) % rooms;
const isNear = (world: World, id: number): boolean => Math.min(gap(world, id), world.rooms - gap(world, id)) <= 2;
const towards = (world: World, id: number): number => (2 * gap(world, id) < world.rooms ? RIGHT : LEFT);

const reactsBy = (tactic: string) =>
  createMachine({
    initial: "strolling",
    states: {
      strolling: { meta: { tactic: "stroll" }, on: { near: "running" } },
      running: { meta: { tactic }, on: { far: "strolling" } },
    },
  });

const child = defineRole<World, World>({
  name: "child",
  view: (world) => world,
  senses: { percepts: ["far", "near"], perceive: (world, self) => Number(isNear(world, self.id)) },
  tactics: {
    stroll: (_, self) => self.below(3),
    chase: (world, self) => towards(world, self.id),
    flee: (world, self) => (self.chance(0.2) ? STAY : LEFT + RIGHT - towards(world, self.id)),
  },
  behaviours: [
    { name: "dodger", summary: "runs away, but sometimes trips", machine: reactsBy("flee") },
    { name: "chaser", summary: "gives chase at close range", machine: reactsBy("chase") },
  ],
});

export default defineGame<Setup, World, unknown>({
  name: "tag",
  summary: "stay clear of It until the bell",
  options: {
    rooms: { kind: "integer", min: 4, max: 60, default: 10, summary: "rooms in the ring" },
    bell: { kind: "integer", min: 1, max: 1000, default: 15, summary: "the tick on which you win" },
    player: { kind: "behaviour", role: "child", default: "dodger", summary: "who runs when no human does" },
  },
  format: {
    compile: (_, { options: { rooms, bell, player } }) => ({
      rooms: +rooms,
      bell: +bell,
      behaviours: [`${player}`, "chaser"],
    }),
  },
  events: { moved: { fields: ["room", "creature"] } },
  roles: [child],
  invariants: [
    {
      name: "everyone is on the ring",
      check: ({ at, rooms }) => (at.every((room) => room >= 0 && room < rooms) ? undefined : `the rooms are ${at}`),
    },
  ],

  cast: ({ behaviours }) => ({
    size: 2,
    player: YOU,
    outcomes: ["won", "lost"],
    name: (id) => NAMES[id],
    behaviour: (id) => behaviours[id],
  }),
  open: (setup, columns) => ({ ...setup, at: columns.rules("at", 2) }),
  start({ at, rooms }, tick) {
    at[IT] = 2 + tick.dice.below(rooms - 3);
  },
  isAsked: () => true,
  resolve({ at, rooms, bell }, tick) {
    for (const id of [YOU, IT]) {
      if (tick.intents[id] !== LEFT && tick.intents[id] !== RIGHT) continue;
      at[id] = (at[id] + (tick.intents[id] === RIGHT ? 1 : rooms - 1)) % rooms;
      tick.emit(MOVED, at[id], id);
      if (at[YOU] === at[IT]) return LOST;
    }
    return tick.number >= bell ? WON : NEXT_TICK;
  },

  commands: {
    interpret(_, line) {
      if (line === "quit") return { kind: "quit" };
      return COMMANDS.includes(line)
        ? { kind: "move", intent: COMMANDS.indexOf(line) }
        : { kind: "refusal", text: "Try left, right, wait or quit." };
    },
    legal: () => [STAY, LEFT, RIGHT],
    spell: (_world, _id, intent) => COMMANDS[intent],
  },
  telling: {
    view: ({ at }, id) => ({ room: at[id], other: at[1 - id] }),
    state: ({ at }) => ({ rooms: [...at] }),
    narrate: ({ at }, { outcome }) =>
      outcome === "won"
        ? "The bell rings. Safe!"
        : outcome === "lost"
          ? "Tagged!"
          : `The runner is in room ${at[YOU]}, and It is in room ${at[IT]}.`,
    scene: ({ at, rooms, bell }) => ({
      shape: "graph",
      places: Array.from({ length: rooms }, (_, id) => ({ id, name: `${id}` })),
      links: Array.from({ length: rooms }, (_, id) => ({ id, name: "door", from: id, to: (id + 1) % rooms })),
      tokens: NAMES.map((name, id) => ({
        id: name,
        name,
        kind: id === IT ? "foe" : "player",
        glyph: name[0],
        place: at[id],
        creature: id,
      })),
      status: [`The bell rings at tick ${bell}.`],
      actions: COMMANDS.map((command) => ({ label: command, command })),
    }),
  },
});
