import { createMachine } from "xstate";
import { type Role, STAY, type Tactic } from "../../../core/behaviour.js";
import { defineRole } from "../../../define/defaults.js";
import { AROUND, lowest, randomRoom } from "../rules/cave.js";
import { dropRooms, flitRooms, settleRooms } from "../rules/choices.js";
import { ATTACK, CARRY, intentOf } from "../rules/intents.js";
import { BLUNDERED, INTRUDED, QUESTION, SNATCH, WOKEN } from "../rules/turn.js";
import { type Den, ferocity, type World, WUMPUS } from "../rules/world.js";

const den = ({ habits, rooms, turn }: World): Den => ({ habits, rooms, turn });

const [CALM, NOISE, PLAYER_HERE] = [0, 1, 2];

const shift: Tactic<Den> = ({ habits, rooms }, self) => {
  const around = AROUND[rooms[WUMPUS]];
  return habits.temper === "fixed" ? lowest(around) : randomRoom(around, self);
};

export const WUMPUS_ROLE: Role<World, unknown> = defineRole<World, Den>({
  name: "wumpus",
  view: den,
  senses: {
    percepts: ["calm", "noise", "player"],
    perceive({ turn }) {
      if (turn[QUESTION] === WOKEN) return NOISE;
      return turn[QUESTION] === INTRUDED || turn[QUESTION] === BLUNDERED ? PLAYER_HERE : CALM;
    },
  },
  tactics: {
    shift,
    kill: () => ATTACK,
    killOrFlee: (view, self) => (self.chance(ferocity(view.habits, view.rooms[WUMPUS])) ? ATTACK : shift(view, self)),
  },
  behaviours: [
    {
      name: "sleeper",
      summary: "sleeps; moves when an arrow misses; kills or flees, by its temper, when it meets the player",
      machine: createMachine({
        id: "sleeper",
        initial: "asleep",
        states: {
          asleep: { on: { noise: "startled", player: "cornered" } },
          startled: { meta: { tactic: "shift" }, on: { calm: "asleep", player: "cornered" } },
          cornered: { meta: { tactic: "killOrFlee" }, on: { calm: "asleep" } },
        },
      }),
    },
  ],
});

const [MOVE_OVER, PREY] = [0, 1];

const snatch: Tactic<Den> = ({ rooms }, self) => {
  const drop = randomRoom(dropRooms(rooms), self);
  return intentOf(CARRY, drop, randomRoom(settleRooms(rooms, self.id, drop), self));
};

const flit: Tactic<Den> = ({ rooms }, self) => randomRoom(flitRooms(rooms, self.id), self);

export const BAT_ROLE: Role<World, unknown> = defineRole<World, Den>({
  name: "bat",
  view: den,
  senses: {
    percepts: ["lull", "player"],
    perceive: ({ turn }) => (turn[QUESTION] === SNATCH ? PREY : MOVE_OVER),
  },
  tactics: {
    snatch,
    flit,
    maybeSnatch: (view, self) => (self.chance(view.habits.snatch) ? snatch(view, self) : STAY),
    maybeFlit: (view, self) => (self.chance(view.habits.roam) ? flit(view, self) : STAY),
  },
  behaviours: [
    {
      name: "snatcher",
      summary: "carries off a player who arrives, with chance snatch; flits after each move, with chance roam",
      machine: createMachine({
        id: "snatcher",
        initial: "roosting",
        states: {
          roosting: { meta: { tactic: "maybeFlit" }, on: { player: "swooping" } },
          swooping: { meta: { tactic: "maybeSnatch" }, on: { lull: "roosting" } },
        },
      }),
    },
  ],
});
