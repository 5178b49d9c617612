import { type ReactElement, useMemo } from "react";
import { decodeScenario } from "../../engine/state/scenario-data.js";
import { Scheduler } from "../scheduler/scheduler.js";
import { Header } from "./panels/header.js";

export function SchedulerLink(): ReactElement {
  return (
    <a className="button" href="#scheduler">
      Be the scheduler
    </a>
  );
}

/** `puzzles` are encoded scenarios by name. */
export function SchedulerPage({
  puzzles,
  isAlone,
}: {
  puzzles: Record<string, unknown> | undefined;
  isAlone?: boolean;
}): ReactElement {
  const scenarios = useMemo(
    () => puzzles && Object.fromEntries(Object.entries(puzzles).map(([name, each]) => [name, decodeScenario(each)])),
    [puzzles],
  );
  return (
    <>
      <Header title="Be the scheduler" home={isAlone ? undefined : "#"} />
      {scenarios && <Scheduler scenarios={scenarios} />}
    </>
  );
}
