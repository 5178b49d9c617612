import { rule, strict } from "../../../core/course.js";
import type { Dice } from "../../../core/dice.js";
import { TUNNELS } from "../rules/cave.js";
import { HAZARDS, PIECES } from "../rules/world.js";
import {
  awayFrom,
  counting,
  isEven,
  lost,
  low,
  onSide,
  playing,
  type Sketch,
  type SketchedRule,
  won,
} from "./sketch.js";

/** Puts the player in a room, with no hazard next door. */
function alone(room: number, dice: Dice): string {
  const hazards = awayFrom([room], HAZARDS.length, dice).map((far, i) => `${PIECES[HAZARDS[i]]}?=${far}`);
  return `R player=${room} ${hazards.join(" ")}`;
}

/** Goes out of four rooms by each of their tunnels. */
function survey(first: number): Sketch {
  const visit = (room: number, dice: Dice): string =>
    `${alone(room, dice)}, ${TUNNELS[room].map((next) => `M ${next}`).join(`, M ${room}, `)}`;
  const point = `The player leaves each of rooms ${first} to ${first + 3} by all three tunnels.`;
  return playing(`${first}-to-${first + 3}`, point, (dice) =>
    [0, 1, 2, 3].map((i) => visit(first + i, dice)).join(", "),
  );
}

/** Tries to leave ten rooms where there is no tunnel. */
function deadEnds(first: number): Sketch {
  const visit = (room: number, dice: Dice): string => `${alone(room, dice)}, M ${awayFrom([room], 1, dice)}`;
  const point = `From each of rooms ${first} to ${first + 9}, a room that no tunnel leads to is refused.`;
  return playing(`no-others-${first}-to-${first + 9}`, point, (dice) =>
    Array.from({ length: 10 }, (_, i) => visit(first + i, dice)).join(", "),
  );
}

function showing(name: string, key: string): Sketch {
  const point = `After ${key} the game goes on, and the next move is still move 2.`;
  return { ...counting(playing(name, point, `R, M b, ${key}, M c`)), isBaseline: true };
}

export const WALKING_RULES: readonly SketchedRule[] = [
  rule(
    "quit",
    "X ends the game, which is then neither won nor lost.",
    { ...playing("at-once", "The player quits as soon as the pieces are placed.", "R"), isBaseline: true },
    playing("is-final", "The command after X is not played.", "R, X, M b"),
  ),
  rule(
    "guess",
    "G wins if it names the Wumpus's room, and loses for any other room from 1 to 20.",
    won("right", "The Wumpus is far away, and the guess is right.", "R, G den"),
    lost("wrong", "The guess is the room next to the Wumpus.", "R wumpus=c, G b"),
    won("room-1", "Room 1 may be guessed.", "R wumpus=1, G 1", ({ a }) => a !== 1),
    lost("room-20", "Room 20 may be guessed, and here it is wrong.", "R, G 20", ({ den }) => den !== 20),
    strict(counting(won("no-such-room", "Rooms 0 and 21 are refused, and spend no move.", "R, G 0, G 21, G den"))),
  ),
  rule(
    "move",
    "M walks into an adjacent room and spends a move. Any other room is refused, and spends none.",
    ...onSide(
      "allowed",
      playing("adjacent", "The player walks two rooms, and one back.", "R, M b, M c, M b"),
      counting(playing("counts", "Each step is one move.", "R, M b, M c, M d")),
    ),
    ...onSide(
      "refused",
      playing("not-adjacent", "A room two tunnels away is refused.", "R, M c, M b"),
      playing("no-such-tunnel", "The player's own room is refused, and so are 0 and 21.", "R, M a, M 0, M 21, M b"),
      counting(playing("refusal-is-free", "A refused step is no move.", "R, M c, M b")),
    ),
  ),
  rule(
    "tunnels",
    "Each of the twenty rooms has the three tunnels that the map gives it.",
    ...onSide("allowed", ...[1, 5, 9, 13, 17].map(survey)),
    ...onSide("refused", ...[1, 11].map(deadEnds)),
  ),
  rule(
    "show",
    "C, D and P only show something, and spend no move.",
    showing("cheat", "C"),
    showing("directions", "D"),
    showing("map", "P"),
  ),
  rule(
    "reset",
    "R places the pieces, and spends no move.",
    counting(playing("mid-game", "The moves go on being counted after it.", "R, M b, R player=d, M e")),
    playing("takes-pits-away", "A pit is no longer where it was before.", "R pit1=b, R, M b"),
    playing("takes-the-arrow", "An arrow that is given a room leaves the player's hand.", "R, R arrow=d, S, M b"),
    strict(
      playing(
        "bad-room",
        "A bad room for the arrow, or for a pit, refuses it whole.",
        "R, R player=d wumpus=e arrow=21, R player=d pit2=0, M b",
      ),
    ),
    strict(playing("only-the-arrow-is-held", "-1 is refused for any other piece.", "R, R player=d pit1=-1, M b")),
  ),
  rule(
    "pits",
    "Arriving in a room with a pit loses, whatever else is there.",
    lost("first", "The player walks into the first pit.", "R pit1=b, M b"),
    lost("second", "The player walks into the second pit.", "R pit2=b, M b"),
    playing("next-door", "A pit next door does no harm.", "R pit1=c, M b, M a"),
    playing("second-next-door", "Nor does the second pit.", "R pit2=c, M b, M a"),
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
    playing(
      "odd-room",
      "The player walks in on it in an odd room, and lives.",
      "R wumpus=b, M b",
      ({ a, b }) => !isEven(b) && isEven(a),
    ),
    lost(
      "flees-to-lowest",
      "It flees from an odd room, and the player follows it into an even one.",
      "R wumpus=b, M b, M c",
      ({ b, c }) => !isEven(b) && low(b) === c && isEven(c),
    ),
    playing(
      "flees-into-pit",
      "It flees to its lowest neighbour though a pit is there, so the way back is clear.",
      "R wumpus=b pit1=c bats1?=c, M b, M a",
      ({ a, b, c }) => !isEven(b) && low(b) === c && TUNNELS[b][1] === a && isEven(a),
    ),
    lost(
      "sleeps",
      "It does not stir while the player walks up to it.",
      "R wumpus=d, M b, M c, M d",
      ({ d }) => isEven(d) && low(low(d)) !== d,
    ),
  ),
];
