import { COAT, disc, FACE, GOLD, INK, LEGS, line, OWN, patch, SHADOW, shape, WHITE } from "../../../core/drawing.js";
import type { Figures } from "../../../core/scene.js";

export const FIGURES: Figures = {
  hunter: [
    SHADOW,
    shape("#6b4a32", LEGS),
    line("#8a5a33", 2.6, "M11,8L14,-6"),
    shape("#ff9838", "M14.5,-18q6,7 3,11q-4,3 -6.5,-1q-1.5,-4 3.5,-10z"),
    patch("#ffe680", disc(14.4, -9, 1.7, 2.6)),
    shape(OWN, COAT),
    line("#6b4a32", 2, "M-5,-1L6,9"),
    ...FACE,
    shape(OWN, "M-8,-8q-2,-10 8,-11.500q10,1.5 8,11.500q-2,-5 -8,-5t-8,5z"),
  ],
  beast: [
    SHADOW,
    shape(WHITE, "M-8,-11q-8,-1 -8,-9q-4,10 4,14zM8,-11q8,-1 8,-9q4,10 -4,14z"),
    shape(
      "#9a5bd0",
      "M0,-15q14,0 16,14l3,7l-4,0l1,7l-4,-1v5.500H4V15h-8v2.500h-8V12l-4,1l1,-7l-4,0l3,-7q2,-14 16,-14z",
    ),
    shape(GOLD, disc(-5.5, -5, 3.6) + disc(5.5, -5, 3.6)),
    patch(INK, disc(-5, -4.6, 1.4) + disc(5, -4.6, 1.4)),
    shape(INK, "M-9,2q9,2 18,0q-2,9 -9,9t-9,-9z"),
    patch(WHITE, "M-7,3l2,4.500l2,-4zM7,3l-2,4.500l-2,-4zM-2,10l2,-3.500l2,3.500z"),
  ],
  bat: [
    shape("#8f84c4", "M0,-2q-8,-11 -19,-5q2,5 0,11q4,-3 7,2q4,-4 8,2h8q4,-6 8,-2q3,-5 7,-2q-2,-6 0,-11q-11,-6 -19,5z"),
    shape("#62578f", "M-5,-4l-.5,-8l4,4h3l4,-4l-.5,8q2,11 -5,15q-7,-4 -5,-15z"),
    patch(GOLD, disc(-2.2, -2.5, 1.3) + disc(2.2, -2.5, 1.3)),
  ],
  pit: [
    shape("#8b7460", "M-19,4l3,-8l8,-4l9,-1l10,2l7,6l1,7l-6,7l-11,3l-12,-2z"),
    patch("#43342f", disc(0, 3.5, 15, 9.5)),
    patch("#060409", disc(0, 6, 13, 7)),
  ],
  arrow: [
    line(INK, 4.4, "M-13,13L9,-9"),
    line("#d9a566", 2, "M-13,13L9,-9"),
    shape("#dfe4ee", "M16,-16l-4,12l-8,-8z"),
    shape("#ef5b4c", "M-7,7h-7l-4,4h7v7l4,-4z"),
  ],
  stench: [line("#8fd14f", 4, "M-11,15q-7,-7 0,-14t0,-14M1,15q-7,-7 0,-14t0,-14M13,15q-7,-7 0,-14t0,-14")],
  draft: [line("#7fd4ff", 3.6, "M-16,-5H4a5.5,5.5 0 1 0 -5,-8M-16,3H11a5,5 0 1 1 -4,8M-12,11H-2")],
};
