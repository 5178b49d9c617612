import type { ReactElement } from "react";
import { describeStep, type TraceStep } from "../../engine/locking/trace.js";
import "./trace-table.css";

interface Props {
  trace: readonly TraceStep[];
  threads: readonly string[];
}

/** A column for each thread, with time running down the page. */
export function TraceTable({ trace, threads }: Props): ReactElement {
  const rows = trace.map((step, index) => ({ ...step, number: index + 1 }));
  return (
    <table className="trace" aria-label="The steps so far">
      <thead>
        <tr>
          <th>Step</th>
          {threads.map((thread) => (
            <th key={thread}>Thread {thread}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((step) => (
          <tr key={step.number} className={step.wrong ? "wrong" : step.bystander && "bystander"}>
            <th>{step.number}</th>
            {threads.map((thread) => (
              <td key={thread}>
                {thread === step.thread && describeStep(step)}
                {thread === step.thread && step.wrong && <strong>{step.wrong}</strong>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
