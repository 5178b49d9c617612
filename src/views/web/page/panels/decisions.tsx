import type { ReactElement } from "react";
import type { RepeatedDecision } from "../../../../match/decisions.js";
import { innermost } from "../../../layout/roster.js";

/** What a creature has decided, with the latest first. */
export function Decisions({ history }: { history: readonly RepeatedDecision[] }): ReactElement | null {
  if (history.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="decisions scrolls" aria-label="Its decisions" tabIndex={0}>
      <table>
        <thead className="fine">
          <tr>
            <th>Tick</th>
            <th>Events</th>
            <th>State</th>
            <th>Does</th>
          </tr>
        </thead>
        <tbody>
          {history.toReversed().map(({ since, tick, round, from, heard, percept, to, sent, tactic, command }) => (
            <tr key={`${since} ${round}`}>
              <td>{since === tick ? tick : `${since}–${tick}`}</td>
              <td>
                {heard.length > 0 && <mark>hears {heard.join(", ")}</mark>} {percept}
              </td>
              <td title={from === to ? to : `${from} → ${to}`}>
                {from === to ? innermost(to) : <b>{`${innermost(from)} → ${innermost(to)}`}</b>}
              </td>
              <td>
                {sent.length > 0 && <mark>sends {sent.join(", ")}</mark>} {tactic && `${tactic}: `}
                {command}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
