import { rule, strict } from "../../../core/course.js";
import { caught, LEAVE, lost, type SketchedRule, times, won } from "./sketch.js";

/** G follows the player. After `TO_A_TIE`, H has been sent home to the player's room, so G is not outnumbered there. */
const TAILED = "ab bc bd dx P@a E@a F@a G@a>P H@b>F I@d>P";
const TO_A_TIE = "lead E, lead F, pass ab, pass bc, abandon F, pass bc";

export function leadingRules(leadership: number): SketchedRule[] {
  const crowd = (count: number): string =>
    `ab bx P@a ${times(count, (n) => `E${n}@a G${n}@b>P`, " ")} leadership=${leadership}`;
  const leadAll = (count: number): string => times(count, (n) => `lead E${n}`);
  const oneGuard = "ab bx P@a E@a G@b>P";
  const twoEscapees = "ab bx P@a E@a F@a G@b>P";
  const twoGuards = `${twoEscapees} H@b>P`;
  return [
    rule(
      "lead",
      "lead makes another escapee in this room, who is not yet led, follow the player.",
      won(
        "follows",
        "The escapee comes along through two doors, and the guard is outnumbered.",
        "ab bc cx P@a E@a G@c>P",
        "lead E, pass ab, pass bc, pass cx",
      ),
      caught("only-that-escapee", "An escapee who is not led stays behind.", twoGuards, `lead E, ${LEAVE}`),
      caught(
        "distant",
        "An escapee in another room is refused.",
        "ab bc cx P@a E@b G@c>P",
        "lead E, pass ab, pass bc, pass cx",
      ),
      won(
        "guard",
        "A guard cannot be led, so it does not come along and catch the player.",
        "ab bx P@a G@a>Z Z@z",
        `lead G, ${LEAVE}`,
      ),
      strict(
        won(
          "self",
          "The player cannot lead itself, so there is still room for a follower.",
          `${oneGuard} leadership=1`,
          `lead P, lead E, ${LEAVE}`,
        ),
      ),
      won(
        "twice",
        "Leading a follower again is refused, so there is still room for another.",
        twoGuards,
        `lead E, lead E, lead F, ${LEAVE}`,
      ),
    ),
    rule(
      "leadership",
      "lead is allowed only while the player leads fewer escapees than its leadership.",
      won(
        "last-follower",
        "As many follow as the leadership allows, and the guards are outnumbered.",
        crowd(leadership),
        `${leadAll(leadership)}, ${LEAVE}`,
      ),
      caught(
        "one-too-many",
        "One follower more is refused, so the guards are not outnumbered.",
        crowd(leadership + 1),
        `${leadAll(leadership + 1)}, ${LEAVE}`,
      ),
      caught("zero", "With a leadership of 0, nobody can be led.", `${oneGuard} leadership=0`, `lead E, ${LEAVE}`),
      won(
        "guards-do-not-count",
        "A guard that follows the player takes no follower's place.",
        "ab bx P@a E@a G@a>P leadership=1",
        `lead E, ${LEAVE}`,
      ),
      won(
        "after-abandon",
        "Abandoning one follower makes room for another.",
        `${twoEscapees} leadership=1`,
        `lead E, abandon E, lead F, ${LEAVE}`,
      ),
    ),
    rule(
      "abandon",
      "abandon makes an escapee whom the player leads stop following.",
      caught(
        "stops",
        "The escapee stays behind, and the player meets the guard alone.",
        oneGuard,
        `lead E, abandon E, ${LEAVE}`,
      ),
      won(
        "stays-here",
        "The escapee stays in this room, and can be led again.",
        "ab bc cx P@a E@a G@c>P",
        "lead E, pass ab, abandon E, lead E, pass bc, pass cx",
      ),
      won("other-follows-on", "The other follower still follows.", twoEscapees, `lead E, lead F, abandon E, ${LEAVE}`),
      caught(
        "not-led",
        "Abandoning an escapee who is not led makes no room.",
        `${twoGuards} leadership=1`,
        `lead E, abandon F, lead F, ${LEAVE}`,
      ),
      caught(
        "guard",
        "A guard that follows the player cannot be abandoned, and makes a tie next door.",
        TAILED,
        `${TO_A_TIE}, abandon G, pass bd, pass dx`,
      ),
    ),
  ];
}

export function shadowingRules(lives: number): SketchedRule[] {
  const onwards = "pass ab, pass bc, pass cx";
  const sharedHome = "ab bx P@a E@a G@a>P";
  return [
    rule(
      "shadowing",
      "Where escapees outnumber guards, each guard whose target is in that room starts to follow it. Other guards do not.",
      caught(
        "starts",
        "The outnumbered guard follows the player, and catches it alone in the next room.",
        "ab bc cx P@a E@b G@b>P",
        onwards,
      ),
      won(
        "target-elsewhere",
        "A guard whose target is elsewhere stays, so the next guard is outnumbered too.",
        "ab bc cx P@a E@a G@b>Z H@c>Z Z@z",
        `lead E, ${onwards}`,
      ),
      won(
        "no-following-from-afar",
        "A guard that is outnumbered in a distant room does not come after the player.",
        "ab bx P@a E@c F@c G@c>P",
        LEAVE,
      ),
      won(
        "follows-its-target",
        "The guard stays with its own target, who is left behind.",
        "ab bc cx P@a E@a F@a G@b>E H@c>Z Z@z",
        "lead E, lead F, pass ab, abandon E, pass bc, pass cx",
      ),
      caught(
        "each-guard",
        "Both guards follow, and with a third they are as many as the escapees.",
        "ab bc cx P@a E@a F@a G@b>P H@b>P I@c>P",
        `lead E, lead F, ${onwards}`,
      ),
      won(
        "one-of-two",
        "Of two guards, only the one whose target is here follows.",
        "ab bc cx P@a E@a F@a G@b>P H@b>Z I@c>P Z@z",
        `lead E, lead F, ${onwards}`,
      ),
      won(
        "not-on-a-tie",
        "A guard that shares the player's home is not outnumbered, and does not follow.",
        "ab bx P@a G@a>P",
        LEAVE,
      ),
      caught(
        "before-the-first-tick",
        "A guard that is outnumbered at the start follows the very first move.",
        sharedHome,
        LEAVE,
      ),
      lost(
        "after-going-home",
        "Sent home, the guard is outnumbered again, and follows the very next move.",
        sharedHome,
        times(lives, () => "pass ab"),
        { lives },
      ),
    ),
    rule(
      "following",
      "A creature that follows someone goes where that one goes, even a guard that follows a follower.",
      caught(
        "chain",
        "The guard follows the escapee who follows the player, and makes a tie next door.",
        "ab bc cx P@a E@a G@b>E H@c>P",
        `lead E, ${onwards}`,
      ),
      caught(
        "chain-guard-first",
        "The same holds when the guard is listed before its target.",
        "ab bc cx P@a G@b>E E@a H@c>P",
        `lead E, ${onwards}`,
      ),
      caught(
        "lasts",
        "The guard is still following two rooms later.",
        "ab bc cd dx P@a E@a G@b>P H@d>P",
        "lead E, pass ab, pass bc, pass cd, pass dx",
      ),
      caught(
        "outlasts-a-tie",
        "The guard goes on following when another, sent home to this room, evens the numbers.",
        TAILED,
        `${TO_A_TIE}, pass bd, pass dx`,
      ),
      won(
        "is-no-capture",
        "A guard that follows catches nobody while it is outnumbered.",
        "ab bc cx P@a E@a G@b>P",
        `lead E, ${onwards}`,
      ),
    ),
  ];
}
