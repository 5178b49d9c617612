import type { ReactElement } from "react";
import type { Figures, Token } from "../../../../core/scene.js";
import { Drawing, figureNamed } from "./drawing.js";

/** For a token with no figure. Each kind has its own outline, so that colour is never the only difference. */
const OUTLINES: Record<Token["kind"], string> = {
  player: "M-13,0a13,13 0 1 0 26,0a13,13 0 1 0 -26,0",
  friend: "M-6,-11h12q5,0 5,5v12q0,5 -5,5h-12q-5,0 -5,-5v-12q0,-5 5,-5z",
  foe: "M0,-15L15,0L0,15L-15,0z",
  item: "M-11,-9h16l8,9l-8,9h-16z",
  hazard: "M-15,-10h30L0,16z",
  goal: "M0,-17L16,11h-32z",
};
const GLYPH_SIZES = [13, 13, 11, 8.5, 7.5];

interface Props {
  token: Pick<Token, "kind" | "glyph" | "figure" | "colour" | "holds" | "pose">;
  figures: Figures | undefined;
}

export function Mark({ token, figures }: Props): ReactElement {
  const { kind, glyph, colour, holds, pose } = token;
  const figure = figureNamed(figures, token.figure);
  return (
    <g className={`mark ${kind} ${pose ?? ""}`} style={{ color: colour }}>
      {figure === undefined ? (
        <>
          <path d={OUTLINES[kind]} />
          <text fontSize={GLYPH_SIZES[glyph.length] ?? 7}>{glyph}</text>
        </>
      ) : (
        <Drawing figure={figure} />
      )}
      {holds && (
        <g transform="translate(-13,5) scale(.62)">
          <Drawing figure={figureNamed(figures, holds)} />
        </g>
      )}
    </g>
  );
}

export function MarkIcon({ token, figures }: Props): ReactElement {
  return (
    <svg className="mark-icon" viewBox="-21 -22 42 42" aria-hidden="true">
      <Mark token={{ ...token, holds: undefined, pose: undefined }} figures={figures} />
    </svg>
  );
}

export function FigureIcon({
  figure,
  colour,
  figures,
}: Pick<Token, "figure" | "colour"> & Pick<Props, "figures">): ReactElement {
  return <MarkIcon token={{ kind: "player", glyph: "", figure, colour }} figures={figures} />;
}
