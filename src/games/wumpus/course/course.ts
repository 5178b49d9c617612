import type { Course, PrintedPrompt } from "../../../core/course.js";
import { KeyedDice } from "../../../core/dice.js";
import { warningsIn } from "../rules/notebook.js";
import { HELD, PIECES, PLAYER, type World } from "../rules/world.js";
import { batRule } from "./bats.js";
import { misfit } from "./misfit.js";
import { SHOOTING_RULES } from "./shooting.js";
import { placed } from "./sketch.js";
import { WALKING_RULES } from "./walking.js";
import { WARNING_RULES } from "./warnings.js";

const ROOM = /you(?: +are|['’]re)(?: +now| +currently| +still)? +in +room(?: +number)?[ :#]*(\d+)/gi;
const PROMPT = /(?:(?<!\d|room[ :#]{0,3})(\d+) ?[.:)] *)?(?:please +)?enter +your +move/gi;

export const course: Course<World> = {
  options: { temper: "fixed", snatch: 1, roam: 0 },
  verbs: ["M", "S", "G", "R", "C", "D", "P", "X"],
  quit: "X",
  endings: {
    won: "you('ve| have)? (just )?(killed|shot|slain|slew|got) the wumpus",
    lost: "you('ve| have)? (just )?(died?|shot yourself|f[ae]ll(en)? in(to)? a pit)|you('re| are| were) (dead|eaten)|wumpus (ate|eats|kills|killed) you|your neck is snapped",
  },

  rules({ snatch }, seed) {
    const dice = KeyedDice.from(seed);
    return [...WALKING_RULES, ...SHOOTING_RULES, ...WARNING_RULES, batRule(Number(snatch))].map((rule) => ({
      ...rule,
      cases: rule.cases.map((sketch) => placed(sketch, dice)),
    }));
  },

  position: ({ rooms }) =>
    PIECES.map((piece, i) => `${piece} ${rooms[i] === HELD ? "held" : `in ${rooms[i]}`}`).join(", "),

  prompts: {
    sample: '"You are in room 18." and then "1. Enter your move".',
    due: ({ rooms }, ticksSpent) => ({ room: String(rooms[PLAYER]), move: String(ticksSpent + 1) }),
    read(output) {
      const printed: PrintedPrompt[] = [];
      let room = "untold";
      let from = 0;
      const matches = [...output.matchAll(PROMPT)];
      // Where prompts have numbers, the same words without one are part of some message.
      const numbered = matches.filter(([, move]) => move !== undefined);
      for (const { 0: words, 1: move, index } of numbered.length > 0 ? numbered : matches) {
        const before = output.slice(from, index);
        for (const [, told] of before.matchAll(ROOM)) room = String(Number(told));
        printed.push({ prompt: { room, move: move === undefined ? "untold" : String(Number(move)) }, before });
        from = index + words.length;
      }
      return printed;
    },
  },

  warnings: {
    patterns: { stench: "stench", draft: "draft", bats: "bat" },
    due: ({ notes }) => warningsIn(notes),
  },

  placing: { verb: "R", pieces: PIECES, required: ["player", "wumpus"], misfit },
};
