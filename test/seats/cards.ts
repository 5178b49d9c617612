// A user's game with secrets, and no code for seats. Its prose, events, metrics and `look` were written for its player.
import { defineGame } from "../../src/define.js";

export default defineGame({
  name: "cards",
  cast: () => ({ size: 2, player: 0, name: (creature) => ["Ann", "Bob"][creature] }),
  events: { drew: { fields: ["creature", "card"] } },
  open: (_, columns) => ({ cards: columns.rules("cards") }),
  start({ cards }, tick) {
    for (const creature of [0, 1]) cards[creature] = 1e8 + tick.dice.below(9e8);
  },
  resolve({ cards }, tick) {
    for (const creature of [0, 1]) {
      if (tick.intents[creature] !== 1) continue;
      cards[creature] = 1e8 + tick.dice.below(9e8);
      tick.emit(0, creature, cards[creature]);
    }
    if (tick.number === 6) return cards[0] > cards[1] ? "won" : "lost";
  },
  commands: {
    interpret({ cards }, line) {
      if (line === "look") return { kind: "query", text: `You hold ${cards[0]}.` };
      const intent = ["keep", "draw"].indexOf(line);
      return intent < 0 ? { kind: "refusal", text: `Keep ${cards[0]}, or draw.` } : { kind: "move", intent };
    },
    legal: () => [0, 1],
    spell: (_world, _creature, intent) => ["keep", "draw"][intent],
  },
  metrics: { highest: ({ cards }) => Math.max(...cards) },
  telling: {
    view: ({ cards }, creature) => ({ card: cards[creature] }),
    narrate: ({ cards }) => `You hold ${cards[0]}.`,
  },
});
