import { type MouseEvent, memo, type ReactElement, useEffect, useRef, useState } from "react";
import type { Landmark } from "../../../core/scene.js";
import { distance } from "../../drawing/geometry.js";
import type { Overview } from "../../protocol.js";
import { Icon } from "../icons.js";
import type { Found, Send } from "./use-stage.js";

/** The side of a spot, where the whole overview's is 1. */
const SPOT = 0.034;

interface Props {
  overview: Overview;
  found: Found | undefined;
  /** Says how much of the world is drawn. */
  extent: string | undefined;
  send: Send;
  goTo(landmark: Pick<Landmark, "place" | "creature">): void;
}

/** For a large world: the whole of it in small, and a search for anyone and anything in it. */
export function Finder({ overview: { spots = [], marks }, found, extent, send, goTo }: Props): ReactElement {
  const [text, setText] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (text !== undefined) send({ type: "search", text });
  }, [text, send]);
  const results = text !== undefined && found?.text === text ? found.found : undefined;
  const choose = (landmark: Landmark): void => {
    goTo(landmark);
    field.current?.focus();
    setText(undefined);
  };
  const [width, height] = [1, 2].map((axis) => Math.max(...spots.map((spot) => spot[axis])) + 2 * SPOT);
  const onClick = ({ currentTarget, clientX, clientY }: MouseEvent<HTMLElement>): void => {
    const inverse = currentTarget.querySelector("svg")?.getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(inverse);
    const [nearest] = spots.toSorted(
      ([, x, y], [, u, v]) => distance(point, { x, y }) - distance(point, { x: u, y: v }),
    );
    goTo({ place: nearest[0] });
  };
  return (
    <search
      className="finder"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setText(undefined)}
    >
      <label>
        <Icon name="search" />
        <input
          ref={field}
          type="search"
          aria-label="Search the map"
          placeholder="Go to…"
          value={text ?? ""}
          onFocus={() => setText(text ?? "")}
          onClick={() => setText(text ?? "")}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key }) =>
            key === "Escape" ? setText(undefined) : key === "Enter" && results?.[0] && choose(results[0])
          }
        />
      </label>
      {text === undefined ? (
        <button
          type="button"
          className="overview"
          aria-label="Overview"
          title="Click to go there"
          tabIndex={-1}
          onClick={onClick}
        >
          <svg viewBox={`${-SPOT} ${-SPOT} ${width} ${height}`} aria-hidden="true">
            <Spots spots={spots} />
            {[...new Map(marks.map((mark) => [JSON.stringify(mark), mark]))].map(([key, { kind, x, y }]) => (
              <circle
                key={key}
                className={kind}
                cx={x}
                cy={y}
                r={{ place: 0.06, exit: 0.03, player: 0.03 }[kind as string] ?? 0.012}
              />
            ))}
          </svg>
          {extent}
        </button>
      ) : (
        <ul className="scrolls" aria-label="Found">
          {[...new Map(results?.map((each) => [`${each.name} ${each.place}`, each]))].map(([key, landmark]) => (
            <li key={key}>
              <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => choose(landmark)}>
                <i className={landmark.kind} />
                {landmark.name}
              </button>
            </li>
          ))}
          {results?.length === 0 && <li>Nothing has that name.</li>}
        </ul>
      )}
    </search>
  );
}

const Spots = memo(({ spots }: Required<Pick<Overview, "spots">>) => (
  <path
    strokeWidth={Math.max(SPOT, 0.9 / Math.sqrt(spots.length))}
    d={spots.map(([, x, y]) => `M${x},${y}h0`).join("")}
  />
));
