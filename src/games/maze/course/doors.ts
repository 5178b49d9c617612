import { rule, strict } from "../../../core/course.js";
import { playing, type SketchedRule, won } from "./sketch.js";

export const DOOR_RULES: readonly SketchedRule[] = [
  rule(
    "quit",
    "quit ends the game, which is then neither won nor lost.",
    { ...playing("at-once", "The first command is quit.", "ax P@a", ""), isBaseline: true },
    playing("is-final", "The command after quit is not played.", "ax P@a", "quit, pass ax"),
  ),
  rule(
    "exit",
    "The player wins at once by going through the exit door, from either side, and in no other way.",
    won("wins", "The exit is in the first room.", "ax P@a", "pass ax"),
    playing("other-door", "Walking into the room that has the exit is not yet an escape.", "ab bx P@a", "pass ab"),
    playing("other-way-round", "Another door to the room behind the exit is no exit.", "ax ax2 P@a", "pass ax"),
    won("from-behind", "The exit is taken from its second room.", "ax bx P@a", "pass ax, pass bx"),
    playing("locked", "The exit can be locked like any door.", "ax* P@a", "pass ax"),
    won(
      "guard-behind",
      "The player enters no room, so a guard behind the exit catches nobody.",
      "ax P@a G@x>P",
      "pass ax",
    ),
    won("shadowed", "A guard that follows the player does not come through the exit.", "ax P@a E@a G@a>P", "pass ax"),
    won(
      "with-follower",
      "The player leaves with one escapee, and without another.",
      "ax P@a E@a F@b",
      "lead E, pass ax",
    ),
  ),
  rule(
    "pass",
    "pass goes through an unlocked door of this room, in either direction.",
    won("forwards", "The door is taken from its first room.", "ab bx P@a", "pass ab, pass bx"),
    won("backwards", "The door is taken from its second room.", "ba bx P@a", "pass ba, pass bx"),
    won("there-and-back", "The same door leads back.", "ab bc ax P@a", "pass ab, pass bc, pass bc, pass ab, pass ax"),
    playing("distant-door", "A door of another room is refused.", "bc cb cx P@a", "pass bc, pass cx, pass cb, pass cx"),
    playing("distant-exit", "The exit is refused once the player has left its room.", "ab ax P@a", "pass ab, pass ax"),
    playing(
      "locked",
      "A locked door is refused from either side.",
      "ab* ba* bx P@a",
      "pass ab, pass bx, pass ba, pass bx",
    ),
    playing(
      "key-in-hand",
      "A carried key does not unlock its door by itself.",
      "ab* bx k@a>ab P@a",
      "pickup k, pass ab, pass bx",
    ),
    won(
      "twin-unlocked",
      "Two rooms share three doors, and the unlocked one is taken.",
      "ab* ab2 ab3* bx P@a",
      "pass ab2, pass bx",
    ),
    playing(
      "twin-locked",
      "A locked door is refused, though one beside it is unlocked.",
      "ab ab2* bx P@a",
      "pass ab2, pass bx",
    ),
    won("loop", "A door may lead back into its own room.", "aa ax P@a", "pass aa, pass ax"),
  ),
  rule(
    "idle",
    "wait, look, inv, map, help and any refused command change nothing, and the game goes on.",
    {
      // Its world is unlike the other baseline's, so that a crash on having no keys or no guards spares one of them.
      ...playing("show", "These commands do not end the game.", "ab ax k@a>ab P@a E@a G@b>P", "look, inv, map, help"),
      isBaseline: true,
    },
    won(
      "show-and-leave",
      "The player still has its room and its key after them.",
      "ab bx* k@a>bx P@a",
      "pickup k, pass ab, look, inv, map, help, unlock bx, pass bx",
    ),
    won(
      "wait",
      "While the player waits, the escapee and the guard stay where they are.",
      "ab bx P@a E@a G@b>P",
      "wait, wait, wait, lead E, wait, pass ab, wait, pass bx",
    ),
    strict(
      won(
        "no-such-number",
        "A number that names nothing is refused.",
        "ax k@a>ax P@a",
        "pass 7, pickup 7, drop 7, unlock 7, lock 7, lead 7, abandon 7, pass ax",
      ),
    ),
  ),
];
