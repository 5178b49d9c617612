import type { ReactElement } from "react";
import { listed } from "../../../core/words.js";
import type { ThreadView } from "../../../tools/explore/sandbox.js";
import { Button } from "../page/button.js";

/** One thread: its steps, what it holds and what it last read. The whole card is the button that runs its next step. */
export function ThreadCard({ thread, onRun }: { thread: ThreadView; onRun(): void }): ReactElement {
  const { name, title, steps, position, canRun, hasTurn, holds, lastRead } = thread;
  const { state, action } = standingOf(thread);
  return (
    <article className={`thread box column ${state}`} aria-label={`Thread ${name}`}>
      <h3>
        {name} <small>{title}</small>
      </h3>
      <ol>
        {[...steps.entries()].map(([index, { label, isSkipped }]) => (
          <li
            key={index}
            className={isSkipped ? "skipped" : index < position ? "taken" : undefined}
            aria-current={index === position && "step"}
          >
            {label}
          </li>
        ))}
      </ol>
      <dl>
        <dt className="fine">Holds</dt>
        <dd>
          {listed(holds) || "no lock"} {hasTurn && <mark>its turn</mark>}
        </dd>
        <dt className="fine">Last read</dt>
        <dd>{lastRead ?? "nothing yet"}</dd>
      </dl>
      <Button aria-label={`${name}: ${action}`} disabled={!canRun} onClick={onRun}>
        {action}
      </Button>
    </article>
  );
}

function standingOf({ next, canRun, isAsleep, blockedBy }: ThreadView): { state: string; action: string } {
  if (next === undefined) return { state: "done", action: "Done" };
  if (canRun) return { state: "ready", action: isAsleep ? "Wake this one" : `Run: ${next}` };
  if (isAsleep) return { state: "blocked", action: "Asleep" };
  if (blockedBy !== undefined) return { state: "blocked", action: `Blocked by ${blockedBy}` };
  return { state: "paused", action: "Paused" };
}
