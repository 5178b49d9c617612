import { type MouseEvent, memo, type ReactElement, useEffect, useRef, useState } from "react";
import type { Landmark } from "../../../../core/scene.js";
import { grouped } from "../../../../core/words.js";
import { distance } from "../../../layout/geometry.js";
import type { Overview } from "../../protocol.js";
import { Button, Icon } from "../button.js";
import type { LiveRun } from "./use-stage.js";

/** The side of a spot, where the whole overview's is 1. */
const SPOT = 0.034;
const RADII: Partial<Record<Landmark["kind"], number>> = { place: 0.06, exit: 0.03, player: 0.03 };

interface Props {
  overview: Overview;
  run: LiveRun;
  goTo(landmark: Pick<Landmark, "place" | "creature">): void;
}

/** For a large world: the whole of it in small, and a search for anyone and anything in it. */
export function Finder({ overview: { spots = [], marks }, run: { view, found, send }, goTo }: Props): ReactElement {
  const { places, totalPlaces } = view.scene;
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
      className="finder box column"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setText(undefined)}
    >
      <label className="row">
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
        <Button
          className="overview flat"
          aria-label="Overview"
          title="Click to go there"
          tabIndex={-1}
          onClick={onClick}
        >
          <svg viewBox={`${-SPOT} ${-SPOT} ${width} ${height}`} aria-hidden="true">
            <Spots spots={spots} />
            {[...new Map(marks.map((mark) => [JSON.stringify(mark), mark]))].map(([key, { kind, x, y }]) => (
              <circle key={key} className={`spot ${kind}`} cx={x} cy={y} r={RADII[kind] ?? 0.012} />
            ))}
          </svg>
          {totalPlaces && `Showing ${grouped(places.length)} of ${grouped(totalPlaces)} places`}
        </Button>
      ) : (
        <ul className="scrolls" aria-label="Found">
          {[...new Map(results?.map((each) => [`${each.name} ${each.place}`, each]))].map(([key, landmark]) => (
            <li key={key}>
              <Button className="flat" onMouseDown={(event) => event.preventDefault()} onClick={() => choose(landmark)}>
                <i className={`spot ${landmark.kind}`} />
                {landmark.name}
              </Button>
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
