import { memo, type NamedExoticComponent, type ReactElement } from "react";
import type { Figure, Figures, Stroke } from "../../../../core/scene.js";
import { LENT_FIGURES } from "../../../../games/figures.js";

/** A user's scene is not type-checked, so what is not a list counts as no figure. */
export function figureNamed(figures: Figures | undefined, name = ""): Figure | undefined {
  return [figures?.[name], LENT_FIGURES[name]].find(Array.isArray);
}

export const Drawing: NamedExoticComponent<{ figure: Figure | undefined }> = memo(({ figure = [] }) => (
  <g className="figure">{figure.map(drawStroke)}</g>
));

/** A game's colour goes into `color`, which takes nothing but a colour. `fill` and `stroke` would take a URL too. */
function drawStroke({ path, colour, width, outline = true }: Stroke, key: number): ReactElement {
  const manner = width !== undefined ? "line" : outline ? "outlined" : undefined;
  return <path key={key} className={manner} d={path} color={colour} strokeWidth={width} />;
}
