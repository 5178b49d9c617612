import type { ReactElement } from "react";
import type { StateBox } from "./chart-layout.js";

const [FAINTEST, STRONGEST] = [0.06, 0.9];

interface Props {
  box: StateBox;
  isLive?(id: string): boolean;
  /** By innermost state: how strongly to shade it, from 0 to 1. One with 0 is marked as never entered. */
  shades?: ReadonlyMap<string, number>;
}

/** A state and all that is inside it. The page and the report draw it alike, and its styles are in theme.ts. */
export function StateView({ box, isLive = () => false, shades }: Props): ReactElement {
  const { state, label, x, y, width, height, children, arrows } = box;
  const leaf = children.length === 0;
  const shade = state && shades?.get(state.id);
  return (
    <g transform={`translate(${x},${y})`}>
      {state && (
        <g
          className={`state ${leaf ? "leaf" : "group"} ${state.kind}${isLive(state.id) ? " live" : ""}${shade === 0 ? " never" : ""}`}
        >
          <title>{state.tactic ? `${state.id}: tactic ${state.tactic}` : state.id}</title>
          <rect width={width} height={height} rx={leaf ? 11 : 8} />
          {shade !== undefined && shade > 0 && (
            <rect
              className="shade"
              width={width}
              height={height}
              rx="11"
              opacity={(FAINTEST + (STRONGEST - FAINTEST) * shade).toFixed(2)}
            />
          )}
          {state.initial && <circle cx="2" cy="3" r="3.5" />}
          <text x={leaf ? width / 2 : 10} y="15">
            {label}
          </text>
        </g>
      )}
      {!state && leaf && (
        <text className="any" x={width / 2} y="11">
          {label}
        </text>
      )}
      {arrows.map(({ key, path, transitions }) => (
        <path key={key} className={transitions.some(({ from }) => isLive(from)) ? "arrow live" : "arrow"} d={path}>
          <title>{transitions.map(({ from, to, events }) => `${from} → ${to}: ${events.join(", ")}`).join("\n")}</title>
        </path>
      ))}
      {children.map((child) => (
        <StateView key={child.state?.id ?? ""} box={child} isLive={isLive} shades={shades} />
      ))}
    </g>
  );
}
