import { type ReactElement, useRef, useState } from "react";
import type { LockSpan } from "../../../engine/live/stage.js";
import { useSize } from "../use-size.js";
import { duration, timeAxis } from "./time-axis.js";

const NAME_PX = 92;
const LANE_PX = 21;
const HEAD_PX = 16;
/** The room that a turn needs for its time to be written in it. */
const TURN_PX = 62;

/** A lane for each thread, showing who waited for the lock and who held it. */
export function Lanes({ spans, revealed }: { spans: readonly LockSpan[]; revealed: boolean }): ReactElement {
  const [open, setOpen] = useState(true);
  return (
    <details className="lanes" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>Who held the lock</h2>
        {revealed ? (
          <span className="lane-key">
            <i className="write" /> W writing, alone <i className="read" /> R reading, shared <i className="wait" />{" "}
            waiting <span>Real timings on a log scale</span>
          </span>
        ) : (
          <span className="lane-key">Shown when the game ends, or with --reveal</span>
        )}
      </summary>
      {open && spans.length > 0 && <Chart spans={spans} />}
    </details>
  );
}

function Chart({ spans: all }: { spans: readonly LockSpan[] }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const threads = [...new Set(all.map(({ thread }) => thread))];
  threads.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const spans = latest(all, Math.max(threads.length + 1, Math.floor((width - NAME_PX) / TURN_PX)));
  const axis = timeAxis(spans);
  const scale = Math.max(0, width - NAME_PX - 4) / (axis.length || 1);
  const x = (ms: number): number => NAME_PX + axis.at(ms) * scale;
  const height = HEAD_PX + threads.length * LANE_PX;
  return (
    <div ref={box} className="scrolls">
      <svg width={width} height={height} role="img" aria-label="Each thread's latest turns with the lock">
        <pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="1.6" height="4" />
        </pattern>
        {axis.lulls.map(({ start, end, ms }) => (
          <g key={start} className="lull" transform={`translate(${NAME_PX + start * scale},0)`}>
            <rect x="2" y={HEAD_PX} width={Math.max(0, (end - start) * scale - 4)} height={height - HEAD_PX} rx="3" />
            <text x={((end - start) * scale) / 2} y="11">
              {duration(ms)} idle
            </text>
          </g>
        ))}
        {threads.map((thread, lane) => (
          <g key={thread} className="lane" transform={`translate(0,${HEAD_PX + (lane + 0.5) * LANE_PX})`}>
            <text y="4">{thread}</text>
            <line x1={NAME_PX} x2={width} />
            {spans
              .filter((span) => span.thread === thread)
              .map((span) => (
                <Turn key={span.askedMs} span={span} x={x} />
              ))}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** The last turns, less the viewer's repeats: a paused page reads again and again, and would crowd out the ticks. */
function latest(spans: readonly LockSpan[], count: number): LockSpan[] {
  const ordered = spans.toSorted((a, b) => a.askedMs - b.askedMs);
  const isRepeat = (span: LockSpan, i: number): boolean =>
    span.thread === "viewer" && ordered[i - 1]?.thread === "viewer";
  return ordered.filter((span, i) => !isRepeat(span, i)).slice(-count);
}

function Turn({ span, x }: { span: LockSpan; x(ms: number): number }): ReactElement {
  const { thread, access, tick, askedMs, heldMs, releasedMs } = span;
  const [waited, held] = [duration(heldMs - askedMs), duration(releasedMs - heldMs)];
  const width = Math.max(2, x(releasedMs) - x(heldMs));
  const letter = access === "write" ? "W" : "R";
  return (
    <g className={`turn ${access}`}>
      <title>{`Tick ${tick}: ${thread} waited ${waited}, then held the lock to ${access} for ${held}`}</title>
      <rect className="waited" x={x(askedMs)} y="-5" width={x(heldMs) - x(askedMs)} height="10" />
      <rect className="held" x={x(heldMs)} y="-8" width={width} height="16" rx="3" />
      <text x={x(heldMs) + width / 2} y="3.5">
        {width > 50 ? `${letter} ${held}` : width > 11 && letter}
      </text>
    </g>
  );
}
