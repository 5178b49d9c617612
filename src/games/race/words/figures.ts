import { COAT, disc, GOLD, INK, LEGS, line, OWN, patch, SHADOW, shape, WHITE } from "../../../core/drawing.js";
import type { Figures } from "../../../core/scene.js";

export const FIGURES: Figures = {
  astronaut: [
    SHADOW,
    shape("#cfd3df", "M-10,-4h20v11h-20z"),
    shape(OWN, LEGS),
    shape(OWN, COAT),
    shape(WHITE, "M-3.5,2.500h7v4.500h-7z"),
    shape(WHITE, disc(0, -9, 9.5)),
    shape("#28335c", "M-6.5,-9q0,-5 6.5,-5t6.5,5q0,5.5 -6.5,5.500t-6.5,-5.500z"),
    line("#a9d8ff", 1.4, "M-4,-9.500q.5,-2.5 3.5,-2.5"),
  ],
  tripod: [
    SHADOW,
    line(INK, 4, "M-7,2l-6,7l2,8M7,2l6,7l-2,8M0,3V18"),
    line("#cfd3df", 1.6, "M-7,2l-6,7l2,8M7,2l6,7l-2,8M0,3V18"),
    shape("#bff3ea", "M-10,-3q-1,-15 10,-15t10,15z"),
    shape("#6ccf59", "M-6.5,-3q-1,-11 6.5,-11t6.5,11z"),
    shape(WHITE, disc(0, -8.5, 3.3)),
    patch(INK, disc(0, -8.3, 1.5)),
    shape(OWN, "M-18,0q4,-4.5 18,-4.500t18,4.500q-4,6 -18,6t-18,-6z"),
    patch(GOLD, disc(-9, 0.5, 1.5) + disc(0, 1.5, 1.5) + disc(9, 0.5, 1.5)),
  ],
  carrot: [
    shape("#58c04f", "M5,-5q-5,-8 0,-12q3,3 3,7q2,-6 8,-6q0,6 -6,8q4,0 7,3q-4,5 -12,0z"),
    shape("#ff8a2b", "M-13,14q3,-13 11,-20q5,-3 8,0t0,8q-7,8 -19,12z"),
    line(INK, 1, "M-4,-2l3,3M-4,8l-2.5,-2.500M3,3l-2,-2"),
  ],
  mountain: [
    shape("#75639f", "M-20,17L-10,-2l3,3L2,-15L20,17z"),
    patch("#54467c", "M2,-14L19,16.300H6L7,4L2,-3z"),
    shape(WHITE, "M2,-15l6.5,11.500l-4,-1.500l-2.5,4l-2,-4l-4.5,1.500z"),
    shape("#ef5b4c", "M2,-15v-8l8,2.500l-8,2.5"),
  ],
};
