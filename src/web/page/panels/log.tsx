import { Fragment, memo, type NamedExoticComponent, type ReactElement, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../protocol.js";
import { type Block, blocksOf } from "./blocks.js";

/** A reader who has scrolled further than this from the newest entry is left in peace. */
const FOLLOW_SLACK_PX = 60;

interface Props {
  entries: readonly LogEntry[];
  tick: number;
  /** Each new value brings the newest entry into view: the reader has just given a command. */
  answered: number;
}

/** The story so far. While the past is shown, what comes later is left out. */
export const Log: NamedExoticComponent<Props> = memo(({ entries, tick, answered }) => {
  const list = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const last = useRef({ answered, top: 0 });
  useLayoutEffect(() => {
    const box = list.current as HTMLDivElement;
    if (last.current.answered !== answered) follows.current = true;
    // An entry that is taller than the panel is shown from its start.
    if (follows.current) box.scrollTo({ top: (box.lastElementChild as HTMLElement | null)?.offsetTop ?? 0 });
    last.current = { answered, top: follows.current ? box.scrollTop : last.current.top };
  });
  return (
    <section className="log column">
      <h2>Story</h2>
      <div
        ref={list}
        className="scrolls"
        role="log"
        aria-label="Story"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          follows.current = box.scrollTop > last.current.top - FOLLOW_SLACK_PX;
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
  if (block.kind === "prose") return <p key={key}>{block.text}</p>;
  if (block.kind !== "pairs") {
    const columns = Math.max(...block.text.split("\n").map((line) => line.length));
    const fontSize = `clamp(5px, ${160 / columns}cqw, 12px)`;
    return (
      <pre key={key} className="scrolls" style={{ fontSize }}>
        {block.text}
      </pre>
    );
  }
  const row = ([term, meaning]: readonly string[], at: number): ReactElement => (
    <Fragment key={at}>
      <dt>{term}</dt>
      <dd>{meaning}</dd>
    </Fragment>
  );
  return <dl key={key}>{block.rows.map(row)}</dl>;
}

const Entry = memo(({ entry: { tick, command, label, ok, text } }: { entry: LogEntry }) => (
  <article>
    <span className="when">{tick}</span>
    <div>
      {command !== null && (
        <p className="command">
          › {label ?? command} {!ok && <em>refused</em>}
        </p>
      )}
      {blocksOf(text).map(drawn)}
    </div>
  </article>
));
