import type { ReactElement } from "react";
import type { Door } from "./floor-plan.js";
import { pair } from "./geometry.js";

/** The page and the report draw it alike. Its styles are in theme.ts. */
export function DoorSign({ door: { link, sign } }: { door: Door }): ReactElement | null {
  if (!link.exit && !link.locked) return null;
  return (
    <g transform={`translate(${pair(sign)})`}>
      {link.exit && (
        <g className="exit-sign">
          <rect x="-22" y="-11" width="44" height="22" rx="5" />
          <text y="4">EXIT</text>
        </g>
      )}
      {link.locked && (
        <g className="padlock" transform={link.exit ? "translate(20,-16)" : undefined}>
          <circle r="11" />
          <path className="shackle" d="M-3,-1v-2.5a3,3 0 0 1 6,0v2.5" />
          <rect x="-5" y="-1.5" width="10" height="7.5" rx="1.5" />
        </g>
      )}
    </g>
  );
}
