import type { Course } from "../../../core/course.js";
import { KeyedDice } from "../../../core/dice.js";
import { HELD, PIECES, PLAYER, type World } from "../rules/world.js";
import { SHOOTING_RULES } from "./shooting.js";
import { placed } from "./sketch.js";
import { WALKING_RULES } from "./walking.js";

const ROOM_OR_PROMPT = /you are in room +(\d+)|(?<!\d)(\d+)\. +enter your move/gi;

export const course: Course<World> = {
  options: { temper: "fixed", snatch: 1, roam: 0 },
  verbs: ["M", "S", "G", "R", "C", "D", "P", "X"],
  quit: "X",
  endings: {
    won: "you('ve| have)? (just )?(killed|shot|slain|slew|got) the wumpus",
    lost: "you('ve| have)? (just )?(died?|shot yourself|f[ae]ll(en)? in(to)? a pit)|you('re| are| were) (dead|eaten)|wumpus (ate|eats|kills|killed) you",
  },

  rules(_, seed) {
    const dice = KeyedDice.from(seed);
    return [...WALKING_RULES, ...SHOOTING_RULES].map((rule) => ({
      ...rule,
      cases: rule.cases.map((sketch) => placed(sketch, dice)),
    }));
  },

  position: ({ rooms }) =>
    PIECES.map((piece, i) => `${piece} ${rooms[i] === HELD ? "held" : `in ${rooms[i]}`}`).join(", "),

  prompts: {
    due: ({ rooms }, ticksSpent) => `room ${rooms[PLAYER]}, move ${ticksSpent + 1}`,
    read(output) {
      const prompts: string[] = [];
      let room = "untold";
      for (const [, told, move] of output.matchAll(ROOM_OR_PROMPT)) {
        if (told === undefined) prompts.push(`room ${room}, move ${Number(move)}`);
        else room = String(Number(told));
      }
      return prompts;
    },
  },
};
