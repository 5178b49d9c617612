import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import type { Discipline } from "../../../core/discipline.js";
import type { Game, Scenario } from "../../../core/game.js";
import { PTHREADS } from "../../../tools/explore/pthreads.js";
import type { Challenge } from "../../../tools/explore/puzzles.js";
import { Sandbox } from "../../../tools/explore/sandbox.js";
import type { MapPlan } from "../../layout/floor-plan.js";
import { Button } from "../page/button.js";
import { MapView } from "../page/map/map-view.js";
import { useKeys } from "../page/use-keys.js";
import { useTimeout } from "../page/use-timeout.js";
import { ThreadCard } from "./thread-card.js";
import { TraceTable } from "./trace-table.js";
import { verdictOn } from "./verdict.js";

const SHOWN_STEP_MS = 650;

interface Props {
  game: Game;
  scenario: Scenario;
  discipline: Discipline;
  /** Undefined in free play. */
  challenge: Challenge | undefined;
  onSolved(): void;
  onNext(): void;
}

/** One board under one discipline. Its whole state is the order of the steps taken. */
export function Workbench({ game, scenario, discipline, challenge, onSolved, onNext }: Props): ReactElement {
  const sandbox = useMemo(() => new Sandbox(game, scenario, discipline), [game, scenario, discipline]);
  /** `shown` is the schedule that "Show me" is playing, or has just played. */
  const [{ order, shown }, setSteps] = useState<{ order: readonly number[]; shown?: readonly number[] }>({ order: [] });
  const moment = useMemo(() => sandbox.after(order), [sandbox, order]);
  const verdict = moment.isOver ? verdictOn(moment, sandbox.exploration, challenge) : undefined;
  const isSolved = verdict?.meetsGoal === true && shown === undefined;

  const isWakingOne = moment.threads.some(({ isAsleep, canRun }) => isAsleep && canRun);
  const prompt = isWakingOne ? "Click the sleeper that gets the wake-up." : "Click a thread to run its next step.";

  const showNext = (): void => shown && setSteps({ order: shown.slice(0, order.length + 1), shown });
  useTimeout(shown && order.length < shown.length ? order : undefined, SHOWN_STEP_MS, showNext);

  const run = (thread: number): void => {
    const next = sandbox.after([...order, thread]);
    setSteps({ order: [...order, thread] });
    if (next.isOver && verdictOn(next, sandbox.exploration, challenge).meetsGoal) onSolved();
  };
  const undo = (): void => setSteps({ order: order.slice(0, -1) });
  useKeys({
    u: undo,
    ...Object.fromEntries(moment.threads.map(({ canRun }, i) => [i + 1, canRun ? () => run(i) : undefined])),
  });

  return (
    <div className="workbench">
      <div className="threads">
        {moment.threads.map((thread, index) => (
          <ThreadCard key={thread.name} thread={thread} onRun={() => run(index)} />
        ))}
      </div>
      <div className="controls row wraps">
        <Button title="Undo (u)" disabled={order.length === 0} onClick={undo}>
          Undo
        </Button>
        <Button disabled={order.length === 0} onClick={() => setSteps({ order: [] })}>
          Start again
        </Button>
        <Button onClick={() => setSteps({ order: [], shown: sandbox.demonstration() })}>Show me</Button>
      </div>
      <div className="notes">
        <div className={`verdict ${isSolved ? "solved" : verdict ? "over" : ""}`} role="status">
          <p>
            {isSolved && <b>Solved. </b>}
            {verdict?.text ?? (shown ? "Playing the explorer's schedule..." : prompt)}
            {verdict?.meetsGoal && shown && " Now start again, and do it yourself."}
          </p>
          {verdict?.meetsGoal && <p>{challenge?.lesson}</p>}
          {isSolved && (
            <Button className="primary" onClick={onNext}>
              Next
            </Button>
          )}
        </div>
        <InPthreads discipline={discipline.name} />
      </div>
      <MapView scene={moment.scene} overlay={(plan) => lockMarks(plan, moment.lockedPlaces)} />
      <div className="steps scrolls">
        <TraceTable trace={moment.trace} threads={moment.threads.map(({ name }) => name)} />
      </div>
    </div>
  );
}

function InPthreads({ discipline }: { discipline: string }): ReactElement {
  return (
    <section className="pthreads" aria-label="In pthreads C">
      <pre className="box">{PTHREADS[discipline].join("\n")}</pre>
      <p className="fine">
        Each thread, in pthreads C. A default pthread mutex, unlike ours, hangs when its holder takes it twice.
      </p>
    </section>
  );
}

function lockMarks({ rooms, shape: { width, height } }: MapPlan, holders: ReadonlyMap<number, string>): ReactNode {
  return [...holders].map(([place, holder]) => (
    <g key={place} className="held" transform={`translate(${rooms.get(place)?.x} ${rooms.get(place)?.y})`}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={10} />
      <g className="badge" transform={`translate(${-width / 2} ${-height / 2})`}>
        <title>Locked by {holder}</title>
        <rect width={34} height={20} rx={6} />
        <path d="M5 9h10v7H5zM7 9V7a3 3 0 0 1 6 0v2h-1.5V7a1.5 1.5 0 0 0-3 0v2z" />
        <text x={25} y={15}>
          {holder}
        </text>
      </g>
    </g>
  ));
}
