import {
  Fragment,
  memo,
  type NamedExoticComponent,
  type ReactElement,
  type ReactNode,
  useLayoutEffect,
  useRef,
} from "react";
import type { LogEntry } from "../../protocol.js";
import { Button } from "../button.js";
import type { Send } from "../play/use-stage.js";
import { useSize } from "../use-size.js";
import { type Block, blocksOf } from "./blocks.js";

/** A reader who has scrolled further than this from the newest entry is left in peace. */
const FOLLOW_SLACK_PX = 60;
/** A command in quotes, after "Type" or further on in the same list. */
const TO_TYPE = /(?<=\bType (?:"[^"]+",? (?:then |or )?)*)"([^"]+)"/;

interface Props {
  entries: readonly LogEntry[];
  tick: number;
  /** While it is, a new tick is the reader's own doing, and is brought into view. */
  paused: boolean;
  /** Each new value brings the newest entry into view: the reader has just given a command. */
  answered: number;
  /** While the reader plays. */
  send: Send | undefined;
}

/** The story so far. While the past is shown, what comes later is left out. */
export const Log: NamedExoticComponent<Props> = memo(({ entries, tick, paused, answered, send }) => {
  const list = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const last = useRef({ answered, tick, size: "" });
  // A new size draws it again.
  useSize(list);
  useLayoutEffect(() => {
    const box = list.current as HTMLDivElement;
    if (last.current.answered !== answered || (paused && last.current.tick !== tick)) follows.current = true;
    if (follows.current) box.scrollTo({ top: newestTop(box) });
    last.current = { answered, tick, size: sizeOf(box) };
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
          // A change of size scrolls it too, and is no sign of what the reader wants.
          if (sizeOf(box) === last.current.size) follows.current = box.scrollTop > newestTop(box) - FOLLOW_SLACK_PX;
        }}
      >
        {leadingTo(tick, entries).map((entry) => (
          <Entry key={entry.serial} entry={entry} send={send} />
        ))}
      </div>
    </section>
  );
});

/** The scroll that shows the newest entry: from its start, if it is taller than the panel. */
function newestTop(box: HTMLElement): number {
  return Math.min((box.lastElementChild as HTMLElement | null)?.offsetTop ?? 0, box.scrollHeight - box.clientHeight);
}

function sizeOf({ clientWidth, clientHeight }: HTMLElement): string {
  return `${clientWidth} ${clientHeight}`;
}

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

/** What the story says to type is pressed instead. */
function withButtons(text: string, send: Send | undefined): ReactNode {
  if (!text.includes('Type "')) return text;
  const button = (line: string, key: number): ReactElement => (
    <Button key={key} className="quoted" disabled={send === undefined} onClick={() => send?.({ type: "submit", line })}>
      {line}
    </Button>
  );
  return text.split(TO_TYPE).map((part, i) => (i % 2 === 0 ? part.replace(/\bType $/, "Press ") : button(part, i)));
}

function drawn(block: Block, key: number, send: Send | undefined): ReactElement {
  if (block.kind === "prose") return <p key={key}>{withButtons(block.text, send)}</p>;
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

const Entry = memo(({ entry: { tick, command, label, ok, text }, send }: { entry: LogEntry } & Pick<Props, "send">) => (
  <article>
    <span className="when">{tick}</span>
    <div>
      {command !== null && (
        <p className="command">
          › {label ?? command} {!ok && <em>refused</em>}
        </p>
      )}
      {blocksOf(text).map((block, i) => drawn(block, i, send))}
    </div>
  </article>
));
