import { type ReactElement, useLayoutEffect, useMemo, useRef } from "react";
import type { Diagram } from "../../../../match/protocol.js";
import { isWithin, layOutChart } from "../../../layout/chart-layout.js";
import { holds } from "../../../layout/geometry.js";
import { StateView } from "../../../layout/state-view.js";
import { Button, IconButton } from "../button.js";
import { useSize } from "../use-size.js";

const ROOM = { width: 320, height: 260 };
/** Any smaller, and its names could not be read. A wider chart scrolls. */
const SMALLEST_SCALE = 0.8;

interface Props {
  behaviour: string;
  diagram: Diagram;
  /** The active leaves, joined by "+". */
  state: string;
}

/** A machine's states with the live ones lit, and beneath them the percepts that would move it on. */
export function Statechart({ behaviour, diagram, state }: Props): ReactElement {
  // Each update brings a new copy of the same diagram.
  const text = JSON.stringify(diagram.states.length > 0 || state === "" ? diagram : alone(state));
  const chart = useMemo(() => layOutChart(JSON.parse(text), ROOM), [text]);
  const enlarged = useRef<HTMLDialogElement>(null);
  const figure = useRef<HTMLElement>(null);
  const { width, height } = useSize(figure);
  useLayoutEffect(() => showLiveState(figure.current as HTMLElement), [chart, state, width, height]);
  const leaves = state.split("+");
  const isLive = (id: string): boolean => state !== "" && leaves.some((leaf) => isWithin(leaf, id));
  const waysOn = diagram.transitions.filter(({ from, to }) => isLive(from) && !leaves.includes(to));
  const drawing = (scale: number): ReactElement => (
    <svg
      role="img"
      aria-label={`The statechart of ${behaviour}, now in ${state}`}
      viewBox={`0 0 ${chart.width} ${chart.height}`}
      width={chart.width * scale}
      style={{ minWidth: chart.width * SMALLEST_SCALE }}
    >
      <StateView box={chart} isLive={isLive} />
    </svg>
  );
  return (
    <figure ref={figure} className="statechart scrolls">
      <Button className="flat" title="Enlarge" onClick={() => enlarged.current?.showModal()}>
        {drawing(1)}
      </Button>
      <dialog ref={enlarged} aria-label={`The statechart of ${behaviour}`}>
        <IconButton icon="close" label="Close" onClick={() => enlarged.current?.close()} />
        {drawing(2)}
      </dialog>
      <figcaption className="fine">
        {waysOn.map(({ from, to, events }) => (
          <span key={`${from} ${to}`}>
            {events.join(", ") || "always"} → <b>{to.split(".").at(-1)}</b>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** A machine with no states inside it is one state itself. */
function alone(state: string): Diagram {
  return { states: [{ id: state, kind: "atomic", initial: true }], transitions: [] };
}

/** Scrolls the chart alone. `scrollIntoView` would move the list of creatures from under the pointer. */
function showLiveState(figure: HTMLElement): void {
  const [frame, live] = [figure.getBoundingClientRect(), figure.querySelector(".leaf.live")?.getBoundingClientRect()];
  if (live === undefined || holds(frame, live)) return;
  figure.scrollBy(
    live.x - frame.x - (frame.width - live.width) / 2,
    live.y - frame.y - (frame.height - live.height) / 2,
  );
}
