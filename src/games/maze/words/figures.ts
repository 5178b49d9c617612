import { COAT, disc, FACE, GOLD, INK, LEGS, line, OWN, patch, SHADOW, shape, WHITE } from "../../../core/drawing.js";
import type { Figures } from "../../../core/scene.js";

export const FIGURES: Figures = {
  prisoner: [
    SHADOW,
    shape(OWN, LEGS),
    shape(OWN, COAT),
    line(WHITE, 1.8, "M-7.5,2h15M-6,6.5h12"),
    ...FACE,
    shape("#5b3a29", "M-7.6,-9.5q-1,-8.5 7.6,-8.5t7.6,8.5q-3,-1.5 -5,-4q-4,3.5 -10.2,4z"),
    line(INK, 1, "M-1.8,-4.700q1.8,1.2 3.6,0"),
  ],
  guard: [
    SHADOW,
    shape("#39324a", "M11,8l4,-13l2.8,.8l-4,13z"),
    shape("#39324a", LEGS),
    shape(OWN, COAT),
    line(INK, 2.2, "M-6.5,8h13"),
    patch(GOLD, disc(0, 8, 1.7) + disc(0, 2.5, 1)),
    ...FACE,
    line(INK, 1.7, "M-3.5,-4q3.5,-2.4 7,0"),
    shape(OWN, "M-7.5,-12l-3,-5q10.5,-5 21,0l-3,5z"),
    shape(INK, "M-8,-12h16q-8,3.5 -16,0z"),
    patch(GOLD, disc(0, -15.5, 1.8)),
  ],
  key: [
    shape(GOLD, "M-3,-2h17v9h-3.500V3h-2v3H5V2.500h-8z"),
    shape(GOLD, disc(-8, 0, 7)),
    patch(INK, disc(-9, 0, 2.4)),
  ],
  footsteps: [shape("#ef5b4c", disc(-7, 0, 5, 8) + disc(-6, 13, 3.6) + disc(7, -9, 5, 8) + disc(6, 4, 3.6))],
  bars: [
    SHADOW,
    shape("#4b4560", "M-14,17V-6q0,-12 14,-12t14,12V17z"),
    line("#d5d9e4", 2.4, "M-8,-13V15M0,-16V15M8,-13V15M-12,-4h24M-12,9h24"),
  ],
  door: [
    SHADOW,
    shape("#ffe9a3", "M-13,17V-6q0,-12 13,-12t13,12V17z"),
    patch("#58c08a", "M-12,16V9q10,-6 24,-1v8z"),
    shape("#a8683c", "M-13,17V-8l9,-5V20z"),
  ],
};
