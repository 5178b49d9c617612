import { rule } from "../../../core/course.js";
import type { Dice } from "../../../core/dice.js";
import { TUNNELS } from "../rules/cave.js";
import { HELD } from "../rules/world.js";
import { awayFrom, isEven, lost, low, playing, type Sketch, type SketchedRule, won } from "./sketch.js";

/** Goes out of four rooms by each of their tunnels. */
function survey(first: number, dice: Dice): Sketch {
  const visit = (room: number): string => {
    const walks = TUNNELS[room].map((next) => `M ${next}`).join(`, M ${room}, `);
    return `R ${room} ${awayFrom([room], 5, dice).join(" ")} ${HELD}, ${walks}`;
  };
  const point = `The player leaves each of rooms ${first} to ${first + 3} by all three tunnels.`;
  return playing(`${first}-to-${first + 3}`, point, () => [0, 1, 2, 3].map((i) => visit(first + i)).join(", "));
}

export function walkingRules(dice: Dice): SketchedRule[] {
  return [
    rule(
      "quit",
      "X ends the game, which is then neither won nor lost.",
      {
        ...playing("at-once", "The player quits as soon as the pieces are placed.", ({ reset }) => reset()),
        isBaseline: true,
      },
      playing("is-final", "The command after X is not played.", ({ reset, den }) => `${reset()}, X, G ${den}`),
    ),
    rule(
      "guess",
      "G wins if it names the Wumpus's room, loses for any other room from 1 to 20, and refuses other numbers.",
      won("right", "The Wumpus is far away, and the guess is right.", ({ reset, den }) => `${reset()}, G ${den}`),
      lost(
        "wrong",
        "The guess is the room next to the Wumpus.",
        ({ reset, b, c }) => `${reset({ wumpus: c })}, G ${b}`,
      ),
      won(
        "room-1",
        "Room 1 may be guessed.",
        ({ reset }) => `${reset({ wumpus: 1 })}, G 1`,
        ({ a }) => a !== 1,
      ),
      lost(
        "room-20",
        "Room 20 may be guessed, and here it is wrong.",
        ({ reset }) => `${reset()}, G 20`,
        ({ den }) => den !== 20,
      ),
      won(
        "no-such-room",
        "Rooms 0 and 21 are refused, and spend no move.",
        ({ reset, b, den }) => `${reset()}, G 0, G 21, M ${b}, G ${den}`,
      ),
    ),
    rule(
      "move",
      "M walks into an adjacent room and spends a move. Any other room is refused, and spends none.",
      won(
        "adjacent",
        "The player walks two rooms, and one back.",
        ({ reset, b, c, den }) => `${reset()}, M ${b}, M ${c}, M ${b}, G ${den}`,
      ),
      won(
        "not-adjacent",
        "A room two tunnels away is refused, so its pit does no harm.",
        ({ reset, b, c, den }) => `${reset({ pit1: c })}, M ${c}, M ${b}, G ${den}`,
      ),
      won(
        "no-such-tunnel",
        "The player's own room is refused, and so are 0 and 21.",
        ({ reset, a, b, den }) => `${reset()}, M ${a}, M 0, M 21, M ${b}, G ${den}`,
      ),
    ),
    rule(
      "tunnels",
      "Each of the twenty rooms has the three tunnels that the map gives it.",
      ...[1, 5, 9, 13, 17].map((first) => survey(first, dice)),
    ),
    rule(
      "show",
      "C, D and P only show something, and spend no move.",
      { ...playing("goes-on", "They do not end the game.", ({ reset }) => `${reset()}, C, D, P`), isBaseline: true },
      won(
        "free",
        "The next move is still move 2.",
        ({ reset, b, c, den }) => `${reset()}, M ${b}, C, D, P, M ${c}, G ${den}`,
      ),
    ),
    rule(
      "reset",
      "R places all seven pieces, triggers nothing and spends no move. One bad room refuses it whole.",
      won(
        "mid-game",
        "The moves go on being counted after it.",
        ({ reset, b, d, e, a }) => `${reset()}, M ${b}, ${reset({ player: d, wumpus: a })}, M ${e}, G ${a}`,
      ),
      won(
        "triggers-nothing",
        "The player is placed with the Wumpus, both pits and both bats, and walks away.",
        ({ reset, a, b }) => `${reset({ wumpus: a, pit1: a, pit2: a, bats1: a, bats2: a })}, M ${b}, G ${a}`,
        ({ a }) => isEven(a),
      ),
      won(
        "arrow-stays-lying",
        "An arrow that is placed in the player's room is not picked up.",
        ({ reset, a, b, c }) => `${reset({ wumpus: c, arrow: a })}, S, M ${b}, G ${c}`,
      ),
      won(
        "takes-the-arrow",
        "An arrow that is given a room leaves the player's hand.",
        ({ reset, b, c, d }) => `${reset()}, ${reset({ wumpus: c, arrow: d })}, S, M ${b}, G ${c}`,
      ),
      won(
        "bad-room",
        "A bad room for the arrow, or for a pit, leaves everything where it was.",
        ({ reset, b, d, e, den }) =>
          `${reset()}, ${reset({ player: d, wumpus: e, arrow: 21 })}, ${reset({ player: d, pit2: 0 })}, M ${b}, G ${den}`,
      ),
      won(
        "only-the-arrow-is-held",
        "-1 is refused for any other piece.",
        ({ reset, b, d, den }) => `${reset()}, ${reset({ player: d, bats1: HELD })}, M ${b}, G ${den}`,
      ),
    ),
    rule(
      "pits",
      "Arriving in a room with a pit loses, after the Wumpus has had its turn and before a bat has.",
      lost("first", "The player walks into the first pit.", ({ reset, b }) => `${reset({ pit1: b })}, M ${b}`),
      lost("second", "The player walks into the second pit.", ({ reset, b }) => `${reset({ pit2: b })}, M ${b}`),
      won(
        "next-door",
        "A pit on either side does no harm.",
        ({ reset, a, b, c, den }) => `${reset({ pit1: a, pit2: c })}, M ${b}, G ${den}`,
      ),
      lost(
        "before-bats",
        "The bats in the same room do not save the player.",
        ({ reset, b }) => `${reset({ pit1: b, pit2: b, bats1: b, bats2: b })}, M ${b}`,
        ({ den }) => !isEven(den),
      ),
      lost(
        "after-wumpus",
        "The Wumpus flees, and the pit is still there.",
        ({ reset, b }) => `${reset({ wumpus: b, pit1: b })}, M ${b}`,
        ({ b }) => !isEven(b),
      ),
    ),
    rule(
      "wumpus",
      "The Wumpus kills a player who arrives in its room if that is even, and flees to its lowest neighbour if odd. Otherwise it sleeps.",
      lost(
        "even-room",
        "The player walks in on it in an even room.",
        ({ reset, b }) => `${reset({ wumpus: b })}, M ${b}`,
        ({ a, b }) => isEven(b) && !isEven(a),
      ),
      won(
        "odd-room",
        "The player walks in on it in an odd room, and names the room that it fled to.",
        ({ reset, b }) => `${reset({ wumpus: b })}, M ${b}, G ${low(b)}`,
        ({ a, b }) => !isEven(b) && isEven(a),
      ),
      won(
        "flees-into-pit",
        "It flees into a pit and a bat's room, unharmed.",
        ({ reset, b }) => `${reset({ wumpus: b, pit1: low(b), bats1: low(b) })}, M ${b}, G ${low(b)}`,
        ({ b }) => !isEven(b),
      ),
      won(
        "sleeps",
        "It does not stir while the player walks about next door.",
        ({ reset, b, c, d }) => `${reset({ wumpus: d })}, M ${b}, M ${c}, M ${b}, G ${d}`,
      ),
    ),
    rule("bats", "With snatch=0, a bat leaves the player alone.", {
      ...won(
        "harmless",
        "The player stays in the bat's room, and picks up the arrow there.",
        ({ reset, b, c }) => `${reset({ wumpus: c, bats1: b, arrow: b })}, M ${b}, S 1 ${c}`,
      ),
      options: { snatch: 0 },
    }),
  ];
}
