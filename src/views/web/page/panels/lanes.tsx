import { scaleLinear } from "d3-scale";
import { type ReactElement, useRef, useState } from "react";
import type { LockSpan } from "../../../../match/protocol.js";
import { lettering } from "../../../layout/lettering.js";
import { useSize } from "../use-size.js";
import { duration, timeAxis } from "./time-axis.js";

const NAME_PX = 82;
const LANE_PX = 21;
const HEAD_PX = 16;
/** An idle band needs this much height for its words. */
const FEWEST_LANES = 3;
/** The room that a turn needs for its time to be written in it. */
const TURN_PX = 74;
/** The room after the last moment, for waits that never end. */
const ENDLESS_PX = 200;

/** A lane for each thread, showing who waited for the lock and who held it. */
export function Lanes({ spans, discipline }: { spans: readonly LockSpan[]; discipline?: string }): ReactElement {
  const stuck = latest(spans, 0).filter(({ denied }) => denied);
  const [open, setOpen] = useState(true);
  return (
    <details className="lanes bar" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>Who held the lock</h2>
        {discipline !== undefined && (
          <span className="discipline">
            discipline <b>{discipline}</b>
          </span>
        )}
        <span className="lane-key wraps fine">
          {["writing", "reading", "asking", "kept waiting"].map((meaning) => (
            <span key={meaning}>
              <i className={meaning.split(" ")[0]} /> {meaning}
            </span>
          ))}
          <em>real times, log scale</em>
        </span>
      </summary>
      {open && spans.length > 0 && <Chart spans={spans} />}
      {open && stuck.length > 0 && (
        <p className="deadlock">
          <b>Deadlock.</b> {stuck.map(describeDenial).join(" ")}
        </p>
      )}
    </details>
  );
}

function laneOf({ runner, thread }: LockSpan): string {
  return runner ?? thread;
}

function describeDenial(span: LockSpan): string {
  if (span.blocker === undefined) return `${laneOf(span)} sleeps for ever.`;
  return `${laneOf(span)} waits to ${span.step}, which ${span.blocker} holds.`;
}

function Chart({ spans: all }: { spans: readonly LockSpan[] }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const steps = all.filter(({ step }) => step !== undefined);
  const names = new Map((steps.length > 0 ? steps : all).map((span) => [span.thread, laneOf(span)]));
  const threads = [...names.keys()];
  threads.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const spans = latest(all, Math.max(threads.length + 1, Math.floor((width - NAME_PX) / TURN_PX)));
  const axis = timeAxis(spans);
  const endless = spans.some(({ denied }) => denied) ? Math.min(ENDLESS_PX, width / 3) : 0;
  const scale = scaleLinear([0, axis.length || 1], [0, Math.max(0, width - NAME_PX - 4 - endless)]);
  const x = (ms: number): number => NAME_PX + scale(axis.at(ms));
  const lastWrites = new Map(spans.filter(({ access }) => access === "write").map((span) => [span.tick, span]));
  const height = HEAD_PX + Math.max(FEWEST_LANES, threads.length) * LANE_PX;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div ref={box} className="scrolls" tabIndex={0}>
      <svg width={width} height={height} role="img" aria-label="Each thread's latest turns with the lock">
        <pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="1.6" height="4" />
        </pattern>
        {[...lastWrites.values()].map(({ tick, heldMs, releasedMs }) => (
          <text key={tick} className="tick-mark" x={Math.min(width - 28, (x(heldMs) + x(releasedMs)) / 2)} y="12">
            tick {tick}
          </text>
        ))}
        {threads.map((thread, lane) => (
          <g key={thread} className="lane" transform={`translate(0,${HEAD_PX + (lane + 0.5) * LANE_PX})`}>
            <text y="4" {...lettering(names.get(thread) ?? thread, NAME_PX - 4, 12)} />
            <line x1={NAME_PX} x2={width} />
            {spans
              .filter((span) => span.thread === thread)
              .map((span) =>
                span.denied ? (
                  <EndlessWait key={span.askedMs} span={span} from={x(span.askedMs)} to={width} />
                ) : (
                  <Turn key={span.askedMs} span={span} x={x} blocker={blockerOf(span, all)} />
                ),
              )}
          </g>
        ))}
        {axis.lulls.map(({ start, end, ms }) => (
          <g key={start} className="lull" transform={`translate(${NAME_PX + scale(start)},0)`}>
            <rect x="2" y={HEAD_PX} width={Math.max(0, scale(end - start) - 4)} height={height - HEAD_PX} rx="3" />
            <text transform={`translate(${scale(end - start) / 2 + 3},${(HEAD_PX + height) / 2}) rotate(-90)`}>
              {duration(ms)} idle
            </text>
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
  const shown = ordered.filter((span, i) => !isRepeat(span, i));
  // Where threads take their own steps, those of the last such tick are what there is to see.
  const stepped = shown.filter(({ step }) => step !== undefined);
  return stepped.length > 0 ? stepped.filter(({ tick }) => tick === stepped.at(-1)?.tick) : shown.slice(-count);
}

/** Who kept this turn waiting, if anyone did. Even a free lock takes a moment to get. */
function blockerOf(span: LockSpan, spans: readonly LockSpan[]): string | undefined {
  const { thread, access, step, askedMs, heldMs } = span;
  if (step !== undefined) return span.blocker;
  const excludes = (other: LockSpan): boolean =>
    other.thread !== thread && other.step === undefined && (access === "write" || other.access === "write");
  return spans.find((other) => excludes(other) && other.heldMs < heldMs && other.releasedMs > askedMs)?.thread;
}

interface TurnProps {
  span: LockSpan;
  blocker: string | undefined;
  x(ms: number): number;
}

function Turn({ span, blocker, x }: TurnProps): ReactElement {
  const { access, tick, step, askedMs, heldMs, releasedMs } = span;
  const [waited, held] = [duration(heldMs - askedMs), duration(releasedMs - heldMs)];
  const width = Math.max(2, x(releasedMs) - x(heldMs));
  const words = [step ?? held, step?.split(" ")[0], (step ?? access)[0].toUpperCase()];
  const doing = step === undefined ? `held the lock to ${access} for ${held}` : `took ${held} to ${step}`;
  return (
    <g className={`turn ${access}`}>
      <title>{`Tick ${tick}: ${laneOf(span)} waited ${waited}${blocker ? ` for ${blocker}` : ""}, then ${doing}`}</title>
      <path className="asking" d={`M${x(askedMs)},-4v8v-4H${x(heldMs)}`} />
      {blocker && <rect className="waited" x={x(askedMs)} y="-6" width={x(heldMs) - x(askedMs)} height="12" />}
      <rect className="held" x={x(heldMs)} y="-8" width={width} height="16" rx="3" />
      <text x={x(heldMs) + width / 2} y="3.5">
        {words.find((word) => word !== undefined && width > 6.2 * word.length + 3)}
      </text>
    </g>
  );
}

function EndlessWait({ span, from, to }: { span: LockSpan; from: number; to: number }): ReactElement {
  return (
    <g className="turn denied">
      <title>{`Tick ${span.tick}: ${describeDenial(span)}`}</title>
      <path className="asking" d={`M${from},-4v8v-4H${to}`} />
      <rect className="waited" x={from} y="-6" width={Math.max(0, to - from)} height="12" />
      <text x={to - 4} y="3.5">
        {span.blocker === undefined ? "sleeps for ever" : `waits for ${span.blocker}`}
      </text>
    </g>
  );
}
