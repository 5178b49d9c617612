import { memo, type NamedExoticComponent, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../protocol.js";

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

/** Splits off a table or drawing, whose lines have runs of spaces that prose never has. */
function partsOf(text: string): [before: string, drawing: string, after: string] {
  const lines = text.split("\n");
  const isDrawn = (line: string): boolean => /\S {2}| {4}/.test(line);
  const [start, end] = [lines.findIndex(isDrawn), lines.findLastIndex(isDrawn) + 1];
  if (start < 0) return [text, "", ""];
  return [lines.slice(0, start).join("\n"), lines.slice(start, end).join("\n"), lines.slice(end).join("\n")];
}

/** Joins the lines of a sentence that was wrapped for a terminal, so that the page can wrap it again. */
function unwrapped(prose: string): string {
  return prose.replace(/(?<=.{60}[\w,;])\n(?=[a-z\d])/g, " ");
}

const Entry = memo(({ entry: { tick, command, ok, text } }: { entry: LogEntry }) => {
  const [before, drawing, after] = partsOf(text);
  return (
    <article>
      <span className="when">{tick}</span>
      <div>
        {command !== null && (
          <p className="command">
            › {command} {!ok && <em>refused</em>}
          </p>
        )}
        <p>{unwrapped(before)}</p>
        {drawing !== "" && <pre>{drawing}</pre>}
        <p>{unwrapped(after)}</p>
      </div>
    </article>
  );
});
