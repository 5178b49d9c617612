import type { ReactElement } from "react";
import type { Scene } from "../../../../core/scene.js";
import { FigureIcon, MarkIcon } from "./mark.js";

export function Legend({ scene }: { scene: Scene }): ReactElement {
  const { tokens, places, raster, routes = [], legend, figures } = scene;
  const kinds = [...new Set(tokens.map(({ kind }) => kind))].sort();
  const looks = [...new Map(tokens.map((token) => [`${token.kind} ${token.figure}`, token])).values()];
  const signs = new Map(places.flatMap(({ signs = [], notes }) => signs.map((sign, i) => [sign, notes?.[i] ?? sign])));
  const paints = raster?.layers.flatMap(({ shape, paints }) => paints.map((paint) => ({ ...paint, shape }))) ?? [];
  return (
    <ul className={`legend row wraps hud ${raster ? "needed" : ""}`} aria-label="Legend">
      {kinds.map((kind) => (
        <li className="row" key={kind}>
          {looks.map(
            (token) =>
              token.kind === kind && <MarkIcon key={token.id} token={{ ...token, glyph: "" }} figures={figures} />,
          )}
          {legend?.[kind] ?? kind}
        </li>
      ))}
      {[...signs].map(([sign, meaning]) => (
        <li className="row" key={sign}>
          <FigureIcon figure={sign} figures={figures} /> {meaning}
        </li>
      ))}
      {paints.map(({ label, colour, shape }) => (
        <li className="row" key={`${label} ${colour}`}>
          <i className={`paint ${shape}`} style={{ backgroundColor: colour }} /> {label}
        </li>
      ))}
      {raster?.network && raster.network.links === undefined && <li>too large to show its links</li>}
      {routes.length > 0 && (
        <li className="row">
          <i className="beat" /> route
        </li>
      )}
    </ul>
  );
}
