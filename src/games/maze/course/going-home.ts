import { rule } from "../../../core/course.js";
import { again, caughtTwice, LEAVE, lost, playing, type Sketch, type SketchedRule, times, won } from "./sketch.js";

const ROOM = { recall: "room" };
const WORLD = { recall: "world" };

/** What a capture sends home, by the course's reading. */
export function recallRules(recall: string, lives: number): SketchedRule[] {
  const cell = "ab ax P@a E@b G@b>E";
  const leftInB = "lead E, pass ab, abandon E, pass bc";
  const bystander = "ab bc cx P@a E@a G@b>E";

  const everyone: Sketch[] = [
    won(
      "escapee-elsewhere",
      "An escapee who was left in another room is at home again.",
      "ab bc cx P@a E@a G@c>P",
      `${leftInB}, lead E, pass ab, pass bc, pass cx`,
    ),
    won(
      "guard-elsewhere",
      "A guard that was left in another room is gone from there.",
      "ab bc bx P@a E@a F@a G@a>E H@c>P",
      "lead E, lead F, pass ab, abandon E, abandon F, pass bc, pass ab, pass bx",
    ),
  ];
  const onlyTheRoom: Sketch[] = [
    caughtTwice(
      "escapee-not-at-home",
      "An escapee who was left in another room does not come home.",
      "ab ac bc cx P@a E@a G@c>P",
      `${leftInB}, lead E, pass ac, pass cx`,
      ROOM,
    ),
    won(
      "escapee-stays",
      "An escapee who was left in another room is still there.",
      "ab bc cx P@a E@a G@c>P",
      `${leftInB}, pass ab, lead E, pass bc, pass cx`,
      ROOM,
    ),
  ];
  const harmless: Sketch[] = [
    won("player-stays", "The player, next door, is not sent home.", bystander, `${leftInB}, pass cx`),
    won(
      "follower-stays",
      "Nor is its other follower, who goes on following.",
      "ab bc cd dx P@a E@a F@a G@b>E H@d>P",
      `lead F, ${leftInB}, pass cd, pass dx`,
    ),
    won("no-catch", "However often it happens, the player is not caught.", cell, again(lives, "pass ab, pass ab"), {
      lives,
    }),
    {
      side: "captured",
      ...won(
        "escapee-goes-home",
        "The captured escapee is at home, and can be led again.",
        "ab bc ca ad dx P@a E@a G@b>E H@d>P",
        `${leftInB}, pass ca, lead E, pass ad, pass dx`,
      ),
    },
    won(
      "guard-goes-home",
      "The guard goes home too, so the room of the capture is empty.",
      "ab bc cd cx P@a E@a G@b>E",
      "lead E, pass ab, pass bc, abandon E, pass cd, pass cd, pass cx",
    ),
    won(
      "guard-stops-following",
      "The guard no longer follows the escapee afterwards.",
      "ab bc ca ad dx P@a E@b G@c>E H@d>P",
      "pass ab, lead E, pass bc, abandon E, pass ca, pass ab, lead E, pass ab, pass ad, pass dx",
    ),
  ];
  const alarm: Sketch[] = [
    playing("player-goes-home", "The player, next door, is sent home too.", bystander, `${leftInB}, pass cx`, WORLD),
    lost("is-a-catch", "Each such capture is a catch of the player.", cell, again(lives, "pass ab, pass ab"), {
      ...WORLD,
      lives,
    }),
    won(
      "one-catch-a-tick",
      "Two captures in one tick are one catch.",
      "ab ax P@a E@a G@a>E H@b>P",
      again(lives - 1, "pass ab"),
      { ...WORLD, lives },
    ),
    won(
      "escape-comes-first",
      "The player escapes on its last life, and the room that it left is not judged.",
      "ab bx P@a E@b G@b>E",
      `${times(2 * lives - 1, () => "pass ab")}, pass bx`,
      { ...WORLD, lives },
    ),
    won(
      "nobody-moved",
      "An escapee and a guard who share a distant home are no capture.",
      "ab bx P@a E@c G@c>E",
      LEAVE,
      WORLD,
    ),
  ];

  return [
    rule(
      "recall",
      `When the player is captured, ${recall === "room" ? "only the creatures in that room go" : "every creature in the world goes"} home, to the room where it started.`,
      won(
        "player",
        "The player is back where it started, and not in the room before.",
        "ab bc ax P@a G@c>P b<a",
        "pass ab, pass bc, pass ax",
      ),
      won(
        "follower",
        "A captured follower goes to its own home, and not to the player's.",
        "ab bc bd dx P@a E@b G@c>P H@c>P I@d>P",
        "pass ab, lead E, pass bc, pass ab, lead E, pass bd, pass dx",
      ),
      won(
        "guard",
        "The guard that followed the player is gone from the room of the capture.",
        "ab bc ac cx P@a E@b G@b>P",
        "pass ab, pass bc, pass ac, pass cx",
      ),
      caughtTwice(
        "guard-at-its-post",
        "That guard is in its own home, and catches the player there.",
        "ab bc bx P@a E@a G@b>P",
        `${leftInB}, pass ab, pass bx`,
      ),
      ...(recall === "room" ? onlyTheRoom : everyone),
    ),
    recall === "world"
      ? rule("bystanders", "A capture of others sends everyone home, and counts as one catch of the player.", ...alarm)
      : rule("bystanders", "A capture of others sends home only the creatures in that room, guards too.", ...harmless),
  ];
}

export const AFTERMATH: SketchedRule = rule(
  "aftermath",
  "Going home ends a creature's following. Keys stay carried or where they lie, and doors stay as they are.",
  caughtTwice(
    "follower-stops",
    "The follower shares the player's home, but follows no longer.",
    "ab ac cx P@a E@a G@b>P H@b>P I@c>P",
    "lead E, pass ab, pass ac, pass cx",
  ),
  won(
    "lead-again",
    "It can be led again, because the player now leads nobody.",
    "ab ac cx P@a E@a G@b>P H@b>P I@c>P leadership=1",
    "lead E, pass ab, lead E, pass ac, pass cx",
  ),
  won(
    "guard-stops",
    "The guard shares the player's home, but follows no longer.",
    "ab ac cx P@a E@b G@a>P",
    "pass ab, lead E, pass ab, pass ab, abandon E, pass ab, pass ac, pass cx",
  ),
  won(
    "key-stays-carried",
    "The player still has its key.",
    "ab bc ax* k@b>ax P@a G@c>P",
    "pass ab, pickup k, pass bc, unlock ax, pass ax",
  ),
  playing(
    "hands-stay-full",
    "That key still counts against the capacity.",
    "ab ax* j@a>ab k@a>ax P@a G@b>P capacity=1",
    "pickup j, pass ab, pickup k, unlock ax, pass ax",
  ),
  won(
    "key-stays-lying",
    "A key lies where it was dropped.",
    "ab bc bx* k@a>bx P@a G@c>P",
    "pickup k, pass ab, drop k, pass bc, pass ab, pickup k, unlock bx, pass bx",
  ),
  won(
    "door-stays-unlocked",
    "A door that was unlocked is not locked again.",
    "ab ax* k@a>ax P@a G@b>P",
    "pickup k, unlock ax, pass ab, pass ax",
  ),
  playing(
    "door-stays-locked",
    "A door that was locked is not unlocked again.",
    "ab ax k@a>ax P@a G@b>P",
    "pickup k, lock ax, pass ab, pass ax",
  ),
);
