import { rule } from "../../../core/course.js";
import { TUNNELS } from "../rules/cave.js";
import type { Warning } from "../rules/notebook.js";
import { onSide, playing, type Sketch, type SketchedRule, type Walk } from "./sketch.js";

/** The pieces that cause each warning. */
const CAUSES: Readonly<Record<Warning, readonly string[]>> = {
  stench: ["wumpus"],
  draft: ["pit1", "pit2"],
  bats: ["bats1", "bats2"],
};

/** Walks into b three times, with the piece behind another of its tunnels each time. */
function behindEachTunnel(piece: string): Sketch {
  const play = (_: unknown, { b }: Walk): string =>
    TUNNELS[b].map((room, i) => `R player=${TUNNELS[b][(i + 1) % 3]} ${piece}=${room}, M b`).join(", ");
  return playing(`${piece}-next-door`, `It is given with ${piece} behind each of a room's three tunnels.`, play);
}

/** Walks into b with the piece behind one tunnel, and each of the others in turn behind another. */
function withOthers(piece: string, others: readonly string[]): Sketch {
  const play = (_: unknown, { a, b, c }: Walk): string => {
    const third = TUNNELS[b].find((room) => room !== a && room !== c);
    return others.map((other) => `R ${piece}=c ${other}?=${third}, M b`).join(", ");
  };
  return playing("with-others", "It is given together with each of the other warnings.", play);
}

function warningRule(name: string, warning: Warning, cause: string): SketchedRule {
  const [piece] = CAUSES[warning];
  const others = Object.values(CAUSES).flatMap(([other]) => (other === piece ? [] : other));
  const nextDoor = others.map((other) => `${other}?=c`).join(" ");
  const cases = [
    ...onSide("present", ...CAUSES[warning].map(behindEachTunnel), withOthers(piece, others)),
    ...onSide(
      "absent",
      playing(
        "too-far",
        "It is not given two tunnels away, nor for another hazard next door.",
        `R ${piece}=d ${nextDoor}, M b`,
      ),
      playing("left-behind", "It stops when the player walks away.", `R player=b ${piece}=d, M c, M b, M a`),
    ),
  ];
  const text = `Before a prompt, the player is warned of ${cause} one tunnel away, and at no other time.`;
  return rule(name, text, ...cases.map((sketch) => ({ ...sketch, warning })));
}

export const WARNING_RULES: readonly SketchedRule[] = [
  warningRule("stench-warning", "stench", "the stench of a Wumpus that is"),
  warningRule("draft-warning", "draft", "the draft from a pit that is"),
  warningRule("bat-warning", "bats", "bats that are"),
];
