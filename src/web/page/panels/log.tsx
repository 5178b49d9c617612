import { memo, type NamedExoticComponent, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../protocol.js";

/** A reader who has scrolled further than this from the newest entry is left in peace. */
const FOLLOW_SLACK_PX = 60;

/** The story so far. While the past is shown, what comes later is left out. */
export const Log: NamedExoticComponent<{ entries: readonly LogEntry[]; tick: number }> = memo(({ entries, tick }) => {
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
    limit = Math.min(limit, entry.tick);
    return entry.tick === limit;
  });
  return kept.reverse();
}

const Entry = memo(({ entry: { tick, command, ok, text } }: { entry: LogEntry }) => (
  <article>
    <span className="when">{tick}</span>
    <div>
      {command !== null && (
        <p className="command">
          › {command} {!ok && <em>refused</em>}
        </p>
      )}
      {/* Tables and drawings are made of runs of spaces, which prose never has. */}
      {/\S {2}| {4}/.test(text) ? <pre>{text}</pre> : <p>{text}</p>}
    </div>
  </article>
));
