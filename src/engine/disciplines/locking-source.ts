import type { Discipline } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { Coordinator } from "../threads/coordinator.js";
import { type LockSpan, workerLane } from "../threads/lock-trace.js";
import type { WorkerGroup } from "../threads/worker-group.js";
import { findDiscipline } from "./disciplines.js";
import { Interleaving } from "./interleaving.js";
import { finishMoves, stepLabel } from "./moves.js";
import { type Locking, type Moved, type MoveTask, moveTask, resultOf } from "./own-moves.js";
import { programsFor } from "./programs.js";

/** A discipline on real threads: all choose, each thread takes its own steps, and the coordinator finishes the tick. */
export class LockingSource extends Coordinator {
  /** How long the threads have been blocked on locks since the run started, added up. */
  waitedMs = 0;
  private readonly discipline: Discipline;
  private task!: MoveTask;
  private moved: readonly Moved[] = [];

  constructor(
    run: Run,
    workers: WorkerGroup,
    private readonly locking: Locking,
  ) {
    super(run, workers);
    this.discipline = findDiscipline(run.game, locking.discipline ?? "none");
  }

  override reset(): void {
    super.reset();
    this.waitedMs = 0;
  }

  override async decide(): Promise<void> {
    await super.decide();
    this.task = moveTask(programsFor(this.run, this.discipline), this.locking.jitterMs);
    this.moved = await this.callEach((service) => service.move(this.task));
    for (const { times } of this.moved) for (const { waitedMs } of times) this.waitedMs += waitedMs;
    this.workers.spans?.push(...this.moved.flatMap((moved) => this.spansOf(moved)));
  }

  resolve(): number {
    const { run, task } = this;
    const moved = this.moved.toSorted((one, other) => one.turn - other.turn);
    for (const { events } of moved) run.log.addAll(events);
    if (moved.every(({ creature, position }) => position === task.programs[creature].length)) {
      return finishMoves(run, resultOf(task), moved.find(({ stale }) => stale)?.stale);
    }
    const threads = new Interleaving(run, task.programs);
    const positions = task.programs.map(
      (_, thread) => moved.find(({ creature }) => creature === thread)?.position ?? 0,
    );
    threads.state = { ...threads.state, positions };
    run.fault = threads.deadlock();
    return NEXT_TICK;
  }

  /** A step's span lasts until the next begins, so a check's covers the time in which it can go out of date. */
  private spansOf({ creature, position: stop, times, endedMs }: Moved): LockSpan[] {
    const { traceOriginMs: originMs = 0 } = this.workers.options;
    return times.map(({ position, askedMs, waitedMs, blocker }, index) => {
      const step = this.task.programs[creature][position];
      return {
        thread: workerLane(creature),
        runner: this.run.cast.name(creature),
        ...(blocker !== undefined && { blocker: this.run.cast.name(blocker) }),
        ...(position === stop && { denied: true }),
        access: step === "check" ? "read" : "write",
        step: stepLabel(this.run, step),
        tick: this.run.number,
        askedMs: askedMs - originMs,
        heldMs: askedMs + waitedMs - originMs,
        releasedMs: (times[index + 1]?.askedMs ?? endedMs) - originMs,
      };
    });
  }
}
