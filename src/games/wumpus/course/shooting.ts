import { rule, strict } from "../../../core/course.js";
import { counting, isEven, lost, low, playing, type SketchedRule, won } from "./sketch.js";

export const SHOOTING_RULES: readonly SketchedRule[] = [
  rule(
    "arrow",
    "The player picks up the arrow on arriving in its room. Once shot, it lies in the last room that it entered. S with no arrow asks nothing, and wastes a move.",
    won("picked-up", "The player fetches the arrow, and shoots.", "R wumpus=c arrow=b, M b, S 1 c"),
    counting(playing("wasted-move", "With no arrow, S asks nothing and spends a move.", "R arrow=d, S, M b")),
    lost(
      "wakes-nobody",
      "With no arrow, S does not wake the Wumpus, which is still next door.",
      "R wumpus=b arrow=d, S, M b",
      ({ a, b }) => isEven(b) && low(b) !== a,
    ),
    won(
      "after-wumpus",
      "The Wumpus flees, and the arrow in its room is picked up.",
      "R wumpus=b arrow=b, M b, S 1 low(b)",
      ({ b }) => !isEven(b),
    ),
    won(
      "lies-in-last-room",
      "After a miss the arrow is not in the hand, nor in its first room, but in its last.",
      "R wumpus=e, S 2 b c, S, M b, S, M c, S 1 d",
      ({ d, e }) => low(e) === d,
    ),
    won(
      "lies-after-ricochet",
      "It lies where it really flew, and not in the room that was named.",
      "R wumpus=e, S 1 d, M b, S 2 c d",
      ({ a, b, d, e }) => low(a) === b && low(e) === d,
    ),
  ),
  rule(
    "shot",
    "The arrow flies through the named rooms in turn. In each it kills the Wumpus or the player. Pits and bats do not affect it.",
    won("one-room", "The Wumpus is next door.", "R wumpus=b, S 1 b"),
    won("three-rooms", "The Wumpus is three rooms away.", "R wumpus=d, S 3 b c d"),
    won("on-the-way", "The Wumpus is in the second of three rooms.", "R wumpus=c, S 3 b c d"),
    won("past-hazards", "The arrow flies over a pit and past a bat.", "R wumpus=d pit1=b bats1?=c, S 3 b c d"),
    lost("own-room", "The arrow comes back, and hits the player.", "R, S 2 b a"),
    lost("player-then-wumpus", "It hits the player before it gets to the Wumpus.", "R player=b wumpus=a, S 3 c b a"),
    won("wumpus-then-player", "It hits the Wumpus before it gets back to the player.", "R wumpus=b, S 2 b a"),
    won("rooms-1-and-20", "Rooms 1 and 20 may be named.", "R wumpus=b, S 3 b 1 20"),
    counting(playing("miss", "A shot that hits nothing spends one move.", "R, S 2 b c")),
  ),
  rule(
    "bad-shot",
    "S refuses a count outside 1 to 3, and a room outside 1 to 20. The arrow is kept, and no move is spent.",
    strict(
      counting(
        won(
          "count",
          "The counts 0 and 4 are refused at once, and the rest of the line is dropped.",
          "R wumpus=c, S 0, S 4 b c d e, M b, S 1 c",
        ),
      ),
    ),
    strict(
      counting(
        won(
          "room",
          "One bad room refuses the shot, though the Wumpus is in the room before it.",
          "R wumpus=c, S 3 b c 21, S 1 0, M b, S 1 c",
        ),
      ),
    ),
  ),
  rule(
    "ricochet",
    "Where the next named room is not adjacent to the arrow's, it flies into the lowest adjacent room instead, and goes on with the list.",
    won("lowest", "It ricochets into the Wumpus's room.", "R wumpus=b, S 1 d", ({ a, b }) => low(a) === b),
    playing("misses-named-room", "The Wumpus in the named room is not hit.", "R wumpus=d, S 1 d"),
    won("own-room", "The player's own room is not adjacent to itself.", "R wumpus=low(a), S 1 a"),
    won(
      "goes-on",
      "After the ricochet it flies on into the next named room.",
      "R wumpus=c, S 2 d c",
      ({ a, b, c }) => low(a) === b && low(b) !== c,
    ),
    won(
      "in-flight",
      "What counts is the room that the arrow is in, and not the player's.",
      "R wumpus=c, S 2 b e",
      ({ b, c }) => low(b) === c,
    ),
    won(
      "back-door",
      "A room next to the player is not adjacent to the arrow's.",
      "R player=b wumpus=d, S 2 c a",
      ({ c, d }) => low(c) === d,
    ),
    lost("into-the-player", "It ricochets back into the player's room.", "R, S 2 b e", ({ a, b }) => low(b) === a),
  ),
  rule(
    "waking",
    "After a miss the Wumpus moves to its lowest neighbour, whatever is there.",
    lost(
      "moves",
      "It moves one room nearer, where the player walks in on it.",
      "R wumpus=d, S 1 b, M b, M c",
      ({ c, d }) => low(d) === c && isEven(c),
    ),
    lost(
      "moves-once",
      "It moves one room, however many the arrow flew through.",
      "R wumpus=e, S 2 b c, M b, M c, M d",
      ({ d, e }) => low(e) === d && isEven(d),
    ),
    playing(
      "leaves",
      "It has left its even room, so the player walks in safely.",
      "R wumpus=c, S 1 b, M b, M c",
      ({ c, d }) => low(c) === d && isEven(c),
    ),
    playing(
      "into-pit",
      "It leaves, though its lowest neighbour has a pit and a bat.",
      "R wumpus=c pit1=d bats1?=d, S 1 b, M b, M c",
      ({ c, d }) => low(c) === d && isEven(c),
    ),
    strict(
      lost(
        "even-room",
        "It walks in on the player in an even room, and kills.",
        "R player=b wumpus=a, S 1 c",
        ({ a, b }) => low(a) === b && isEven(b) && !isEven(a),
      ),
    ),
    strict(
      lost(
        "odd-room",
        "It walks in on the player in an odd room and flees again, and the player follows it.",
        "R player=b wumpus=a, S 1 c, M low(b)",
        ({ a, b }) => low(a) === b && !isEven(b) && isEven(a) && low(b) !== a && isEven(low(b)),
      ),
    ),
  ),
];
