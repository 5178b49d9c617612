import { rule } from "../../../core/course.js";
import { again, caught, LEAVE, lost, type SketchedRule, times, won } from "./sketch.js";

/** A guard next door, and the exit at home. */
const AMBUSH = "ab ax P@a G@b>P";

/** `lives` is how far the cases count, and `lastCatch` what the course says. */
export function captureRules(lives: number, lastCatch: number): SketchedRule[] {
  const allButOne = again(lives - 1, "pass ab");
  const crossed = "ab bc bx P@a E@a G@b>E";
  return [
    rule(
      "capture",
      "A room that holds an escapee, and at least as many guards as escapees, is a capture. The player counts as an escapee.",
      caught("one-on-one", "One guard catches the player alone.", "ab bx P@a G@b>P", LEAVE),
      caught("tie", "Two guards catch two escapees.", "ab bx P@a E@a G@b>P H@b>P", `lead E, ${LEAVE}`),
      caught("more-guards", "Two guards catch one escapee.", "ab bx P@a G@b>P H@b>P", LEAVE),
      caught(
        "other-target",
        "A guard catches the player, though its target is someone else.",
        "ab bx P@a G@b>Z Z@z",
        LEAVE,
      ),
      won("outnumbered", "One guard does not catch two escapees.", "ab bx P@a E@a G@b>P", `lead E, ${LEAVE}`),
      won("all-escapees-count", "An escapee who is not led counts too.", "ab bx P@a E@b G@b>E", LEAVE),
    ),
    rule(
      "judging",
      "Captures are judged in each room that someone entered or left, and in no other, all before anyone goes home. Going home is not entering.",
      caught(
        "room-left",
        "The escapee who is left with the guard is taken home, so the player comes back to the guard alone.",
        crossed,
        "lead E, pass ab, abandon E, pass bc, pass bc, pass bx",
      ),
      won(
        "room-left-safely",
        "Two escapees who are left with one guard are still there later.",
        "ab bc bx P@a E@a F@a G@b>Z Z@z",
        "lead E, lead F, pass ab, abandon E, abandon F, pass bc, pass bc, pass bx",
      ),
      won(
        "standing-still",
        "The player shares its home with a guard in peace while nobody moves.",
        "ab* ax k@a>ax P@a G@a>P",
        again(lives, "pickup k, drop k, wait"),
        { lives },
      ),
      won(
        "leading-in-place",
        "Leading and abandoning are no moves, so two escapees share a home with two guards in peace.",
        "ax P@a E@a G@a>P H@a>P",
        again(lives, "lead E, abandon E"),
        { lives },
      ),
      won("refused-pass", "A refused pass is no move.", "ab* ax P@a G@a>P", again(lives, "pass ab"), { lives }),
      lost(
        "walking-home",
        "Walking into its own home is entering, and the guard there catches the player.",
        "ab ax P@a G@a>P",
        again(lives, "pass ab, pass ab"),
        { lives },
      ),
      lost(
        "loop",
        "Going through a door that leads back into its own room is entering that room.",
        "aa ax P@a G@a>P",
        again(lives, "pass aa"),
        { lives },
      ),
      won(
        "loop-counts-once",
        "It is one capture, though the room is both left and entered.",
        "aa ax P@a G@a>P",
        again(lives - 1, "pass aa"),
        { lives },
      ),
      won("sent-home", "Being sent home to a guard is no second capture.", `${AMBUSH} H@a>P b<a`, allButOne, { lives }),
      won(
        "guard-sent-home",
        "A guard that is sent home to an escapee does not capture it, then or later.",
        "ab bc cd de eb bx P@a E@a F@a G@b>E",
        "lead E, lead F, pass ab, abandon F, pass bc, abandon E, pass cd, pass de, pass eb, pass bx",
      ),
      won(
        "guard-comes-too-late",
        "The player's new room is judged before a guard is sent home to it.",
        `${crossed} c<b`,
        "lead E, pass ab, pass bc, abandon E, pass bc, pass bx",
      ),
      caught(
        "help-comes-too-late",
        "The player's new room is judged before an escapee is sent home to it.",
        "ab bc bx P@a E@b G@b>Z H@c>Z Z@z c<b",
        "pass ab, lead E, pass bc, abandon E, pass bc, pass bx",
      ),
    ),
    rule(
      "lives",
      `Each capture of the player is one catch. The game is lost at catch number ${lastCatch}, and not before.`,
      lost("last-catch", "The last catch loses, and the exit is no use after it.", AMBUSH, again(lives, "pass ab"), {
        lives,
      }),
      won("one-to-spare", "After one catch fewer, the player can still escape.", AMBUSH, allButOne, { lives }),
      won(
        "many-guards",
        "A capture counts once, however many guards and followers are in it.",
        `${AMBUSH} E@a H@b>P`,
        again(lives - 1, "lead E, pass ab"),
        { lives },
      ),
      lost(
        "catches-add-up",
        "Catches by different guards add up, with safe moves between them.",
        "ab bc bd ax P@a G@c>P H@d>P I@d>P",
        `${times(lives, (n) => `pass ab, pass ${n % 2 ? "bc" : "bd"}`)}, pass ax`,
        { lives },
      ),
    ),
  ];
}
