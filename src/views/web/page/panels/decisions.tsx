import type { ReactElement } from "react";
import { type RepeatedDecision, reasoningOf } from "../../../../match/decisions.js";
import { innermost } from "../../../layout/roster.js";

/** What a creature has decided, with the latest first. A change of state stands out. */
export function Decisions({ history }: { history: readonly RepeatedDecision[] }): ReactElement | null {
  if (history.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol className="decisions scrolls" aria-label="Its decisions" tabIndex={0}>
      {history.toReversed().map(({ since, tick, round, from, to, ...rest }) => (
        <li key={`${since} ${round}`} className={from === to ? undefined : "change"}>
          <small>{since === tick ? tick : `${since}–${tick}`}</small>
          {reasoningOf({ ...rest, from: innermost(from), to: innermost(to) })}
        </li>
      ))}
    </ol>
  );
}
