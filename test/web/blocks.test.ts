import { expect, test } from "vitest";
import { blocksOf } from "../../src/views/web/page/panels/blocks.js";

test("rows of two columns become pairs, and the prose between them stays prose", () => {
  expect(blocksOf("Moves:\n  go DOOR  walk through it\n  wait     stay\nOthers:\n  X  exit")).toEqual([
    { kind: "prose", text: "Moves:" },
    {
      kind: "pairs",
      rows: [
        ["go DOOR", "walk through it"],
        ["wait", "stay"],
      ],
    },
    { kind: "prose", text: "Others:" },
    { kind: "pairs", rows: [["X", "exit"]] },
  ]);
});

test("a drawing is kept whole, even where a line of it looks like a pair or like prose", () => {
  const drawing = "     0   1\n  0  B\n+-+\n  1  .   F";
  expect(blocksOf(`The board:\n${drawing}\nYour move.`)).toEqual([
    { kind: "prose", text: "The board:" },
    { kind: "drawing", text: drawing },
    { kind: "prose", text: "Your move." },
  ]);
});

test("a sentence that was wrapped for a terminal is joined, and short lines are not", () => {
  const long = "You are caught when a room holds as many guards as escapees, you included, so";
  expect(blocksOf(`${long}\nstay together.\nGo on.`)).toEqual([
    { kind: "prose", text: `${long} stay together.\nGo on.` },
  ]);
});
