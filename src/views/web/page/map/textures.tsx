import type { ReactElement } from "react";

/** The textures that every map refers to. A page holds them once. */
export function Textures(): ReactElement {
  return (
    <svg className="textures" aria-hidden="true">
      <defs>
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
