// Each figure stands in a box from -20 to 20. `currentColor` is its token's colour.
import { createElement, type ReactElement } from "react";
import type { Figure } from "../../../../core/scene.js";

const INK = "#261d2e";
const SKIN = "#f3c9a0";
const GOLD = "#f7c948";
const WHITE = "#fffaf0";
const OWN = "currentColor";
const OUTLINED = { stroke: INK, strokeWidth: 1.3, strokeLinejoin: "round", strokeLinecap: "round" };

const shape = (fill: string, d: string): ReactElement => <path fill={fill} d={d} />;
const patch = (fill: string, d: string): ReactElement => <path fill={fill} stroke="none" d={d} />;
const line = (stroke: string, width: number, d: string): ReactElement => (
  <path fill="none" stroke={stroke} strokeWidth={width} d={d} />
);
const disc = (x: number, y: number, r: number, ry = r): string =>
  `M${x - r},${y}a${r},${ry} 0 1 0 ${2 * r},0a${r},${ry} 0 1 0 ${-2 * r},0`;

const SHADOW = patch("#0004", disc(0, 18, 11, 2.6));
const LEGS = "M-6,9v8.5h5V12h2v5.5h5V9z";
const COAT = "M-5,-3q-6,1 -6.5,10h4v4h15V7h4q-.5,-9 -6.5,-10z";
const FACE = [shape(SKIN, disc(0, -9, 7.5)), patch(INK, disc(-2.8, -8, 1.1) + disc(2.8, -8, 1.1))];

const FIGURES: Record<Figure, readonly ReactElement[]> = {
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

/** The figures and textures that every map refers to. A page holds it once. */
export function Artwork(): ReactElement {
  return (
    <svg className="artwork" aria-hidden="true">
      <defs>
        {Object.entries(FIGURES).map(([name, parts]) =>
          createElement("g", { key: name, id: `figure-${name}`, ...OUTLINED }, ...parts),
        )}
        <pattern id="flagstones" width="44" height="30" patternUnits="userSpaceOnUse">
          <path d="M0,.5h44M0,15.500h44M.5,0v15M22.5,15v15" />
        </pattern>
        <radialGradient id="lamp">
          <stop offset="0" stopColor="#ffd873" stopOpacity="0.6" />
          <stop offset="1" stopColor="#ffb347" stopOpacity="0" />
        </radialGradient>
      </defs>
    </svg>
  );
}
