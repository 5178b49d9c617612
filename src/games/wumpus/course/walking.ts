import { rule } from "../../../core/course.js";
import type { Dice } from "../../../core/dice.js";
import { TUNNELS } from "../rules/cave.js";
import { HAZARDS, PIECES } from "../rules/world.js";
import { awayFrom, isEven, lost, playing, type Sketch, type SketchedRule, won } from "./sketch.js";

/** Goes out of four rooms by each of their tunnels. */
function survey(first: number): Sketch {
  const visit = (room: number, dice: Dice): string => {
    const walks = TUNNELS[room].map((next) => `M ${next}`).join(`, M ${room}, `);
    const hazards = awayFrom([room], HAZARDS.length, dice).map((far, i) => `${PIECES[HAZARDS[i]]}=${far}`);
    return `R player=${room} ${hazards.join(" ")}, ${walks}`;
  };
  const point = `The player leaves each of rooms ${first} to ${first + 3} by all three tunnels.`;
  return playing(`${first}-to-${first + 3}`, point, (dice) =>
    [0, 1, 2, 3].map((i) => visit(first + i, dice)).join(", "),
  );
}

export const WALKING_RULES: readonly SketchedRule[] = [
  rule(
    "quit",
    "X ends the game, which is then neither won nor lost.",
    { ...playing("at-once", "The player quits as soon as the pieces are placed.", "R"), isBaseline: true },
    playing("is-final", "The command after X is not played.", "R, X, G den"),
  ),
  rule(
    "guess",
    "G wins if it names the Wumpus's room, loses for any other room from 1 to 20, and refuses other numbers.",
    won("right", "The Wumpus is far away, and the guess is right.", "R, G den"),
    lost("wrong", "The guess is the room next to the Wumpus.", "R wumpus=c, G b"),
    won("room-1", "Room 1 may be guessed.", "R wumpus=1, G 1", ({ a }) => a !== 1),
    lost("room-20", "Room 20 may be guessed, and here it is wrong.", "R, G 20", ({ den }) => den !== 20),
    won("no-such-room", "Rooms 0 and 21 are refused, and spend no move.", "R, G 0, G 21, M b, G den"),
  ),
  rule(
    "move",
    "M walks into an adjacent room and spends a move. Any other room is refused, and spends none.",
    won("adjacent", "The player walks two rooms, and one back.", "R, M b, M c, M b, G den"),
    won("not-adjacent", "A room two tunnels away is refused, so its pit does no harm.", "R pit1=c, M c, M b, G den"),
    won("no-such-tunnel", "The player's own room is refused, and so are 0 and 21.", "R, M a, M 0, M 21, M b, G den"),
  ),
  rule(
    "tunnels",
    "Each of the twenty rooms has the three tunnels that the map gives it.",
    ...[1, 5, 9, 13, 17].map(survey),
  ),
  rule(
    "show",
    "C, D and P only show something, and spend no move.",
    { ...playing("goes-on", "They do not end the game.", "R, C, D, P"), isBaseline: true },
    won("free", "The next move is still move 2.", "R, M b, C, D, P, M c, G den"),
  ),
  rule(
    "reset",
    "R places all seven pieces, triggers nothing and spends no move. One bad room refuses it whole.",
    won("mid-game", "The moves go on being counted after it.", "R, M b, R player=d wumpus=a, M e, G a"),
    won(
      "triggers-nothing",
      "The player is placed with the Wumpus, both pits and both bats, and walks away.",
      "R wumpus=a pit1=a pit2=a bats1=a bats2=a, M b, G a",
      ({ a }) => isEven(a),
    ),
    won(
      "arrow-stays-lying",
      "An arrow that is placed in the player's room is not picked up.",
      "R wumpus=c arrow=a, S, M b, G c",
    ),
    won(
      "takes-the-arrow",
      "An arrow that is given a room leaves the player's hand.",
      "R, R wumpus=c arrow=d, S, M b, G c",
    ),
    won(
      "bad-room",
      "A bad room for the arrow, or for a pit, leaves everything where it was.",
      "R, R player=d wumpus=e arrow=21, R player=d pit2=0, M b, G den",
    ),
    won("only-the-arrow-is-held", "-1 is refused for any other piece.", "R, R player=d bats1=-1, M b, G den"),
  ),
  rule(
    "pits",
    "Arriving in a room with a pit loses, after the Wumpus has had its turn and before a bat has.",
    lost("first", "The player walks into the first pit.", "R pit1=b, M b"),
    lost("second", "The player walks into the second pit.", "R pit2=b, M b"),
    won("next-door", "A pit on either side does no harm.", "R pit1=a pit2=c, M b, G den"),
    lost(
      "before-bats",
      "The bats in the same room do not save the player.",
      "R pit1=b pit2=b bats1=b bats2=b, M b",
      ({ den }) => !isEven(den),
    ),
    lost(
      "after-wumpus",
      "The Wumpus flees, and the pit is still there.",
      "R wumpus=b pit1=b, M b",
      ({ b }) => !isEven(b),
    ),
  ),
  rule(
    "wumpus",
    "The Wumpus kills a player who arrives in its room if that is even, and flees to its lowest neighbour if odd. Otherwise it sleeps.",
    lost(
      "even-room",
      "The player walks in on it in an even room.",
      "R wumpus=b, M b",
      ({ a, b }) => isEven(b) && !isEven(a),
    ),
    won(
      "odd-room",
      "The player walks in on it in an odd room, and names the room that it fled to.",
      "R wumpus=b, M b, G low(b)",
      ({ a, b }) => !isEven(b) && isEven(a),
    ),
    won(
      "flees-into-pit",
      "It flees into a pit and a bat's room, unharmed.",
      "R wumpus=b pit1=low(b) bats1=low(b), M b, G low(b)",
      ({ b }) => !isEven(b),
    ),
    won("sleeps", "It does not stir while the player walks about next door.", "R wumpus=d, M b, M c, M b, G d"),
  ),
  rule("bats", "With snatch=0, a bat leaves the player alone.", {
    ...won(
      "harmless",
      "The player stays in the bat's room, and picks up the arrow there.",
      "R wumpus=c bats1=b arrow=b, M b, S 1 c",
    ),
    options: { snatch: 0 },
  }),
];
