import { Fragment, memo, type NamedExoticComponent, type ReactElement, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../protocol.js";
import { type Block, blocksOf } from "./blocks.js";

/** A reader who has scrolled further than this from the newest entry is left in peace. */
const FOLLOW_SLACK_PX = 60;

interface Props {
  entries: readonly LogEntry[];
  tick: number;
}

/** The story so far. While the past is shown, what comes later is left out. */
export const Log: NamedExoticComponent<Props> = memo(({ entries, tick }) => {
  const list = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) list.current?.scrollTo({ top: list.current.scrollHeight });
  });
  return (
    <section className="log">
      <h2>Story</h2>
      <div
        ref={list}
        className="scrolls"
        role="log"
        aria-label="Story"
        onScroll={({ currentTarget: box }) => {
          follows.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOW_SLACK_PX;
        }}
      >
        {leadingTo(tick, entries).map((entry) => (
          <Entry key={entry.serial} entry={entry} />
        ))}
      </div>
    </section>
  );
});

/** Drops the entries that lie after a tick, and those of a future that was given up by going back. */
function leadingTo(tick: number, entries: readonly LogEntry[]): LogEntry[] {
  let limit = tick;
  const kept = entries.toReversed().filter((entry) => {
    if (entry.tick > limit) return false;
    limit = entry.passed ? entry.tick - 1 : entry.tick;
    return true;
  });
  return kept.reverse();
}

function drawn(block: Block, key: number): ReactElement {
  if (block.kind !== "pairs")
    return block.kind === "prose" ? <p key={key}>{block.text}</p> : <pre key={key}>{block.text}</pre>;
  const row = ([term, meaning]: readonly string[], at: number): ReactElement => (
    <Fragment key={at}>
      <dt>{term}</dt>
      <dd>{meaning}</dd>
    </Fragment>
  );
  return <dl key={key}>{block.rows.map(row)}</dl>;
}

const Entry = memo(({ entry: { tick, command, ok, text } }: { entry: LogEntry }) => {
  return (
    <article>
      <span className="when">{tick}</span>
      <div>
        {command !== null && (
          <p className="command">
            › {command} {!ok && <em>refused</em>}
          </p>
        )}
        {blocksOf(text).map(drawn)}
      </div>
    </article>
  );
});
