import type { ReactElement } from "react";
import { describeStep, type TraceStep } from "../../../engine/disciplines/trace.js";

/** A column for each thread, with time running down the page. */
export function TraceTable({ trace, threads }: { trace: readonly TraceStep[]; threads: string[] }): ReactElement {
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
        {[...trace.entries()].map(([index, step]) => (
          <tr key={index} className={step.wrong ? "wrong" : step.bystander && "soft"}>
            <th>{index + 1}</th>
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
