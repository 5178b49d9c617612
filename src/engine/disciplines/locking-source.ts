import type { Discipline } from "../../core/discipline.js";
import { InputError } from "../../core/errors.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { Coordinator } from "../threads/coordinator.js";
import { type LockSpan, workerLane } from "../threads/lock-trace.js";
import type { WorkerGroup } from "../threads/worker-group.js";
import { findDiscipline } from "./disciplines.js";
import { finishMoves, stepLabel } from "./moves.js";
import { type Locking, type Moved, type MoveTask, moveTask, resultOf } from "./own-moves.js";
import { programsFor } from "./programs.js";
import { SharedTable } from "./shared-table.js";
import { stoppage } from "./stoppage.js";

/** A discipline on real threads: all choose, each thread takes its own steps, and the coordinator finishes the tick. */
export class LockingSource extends Coordinator {
  /** How long the threads have been blocked on locks, or asleep, since the run started, added up. */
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
    // Its worker would not be called, and the others would wait for its turn to end.
    if (this.run.steered.includes(1)) throw new InputError("Under --locking, no creature can be steered from outside.");
    await super.decide();
    this.task = moveTask(programsFor(this.run, this.discipline), this.locking.jitterMs);
    this.moved = await this.callEach((service) => service.move(this.task));
    for (const { times } of this.moved) for (const { waitedMs } of times) this.waitedMs += waitedMs;
  }

  resolve(): number {
    const { run, task } = this;
    const moved = this.moved.toSorted((one, other) => one.rank - other.rank);
    for (const { events } of moved) run.log.addAll(events);
    const stopped = stoppage(run, new SharedTable(task.programs, task.table).table);
    this.workers.spans?.push(...this.moved.flatMap((one) => this.spansOf(one, stopped?.deadlock !== undefined)));
    if (stopped === undefined) return finishMoves(run, resultOf(task), moved.find(({ stale }) => stale)?.stale);
    run.fault = stopped;
    return NEXT_TICK;
  }

  /** A step's span lasts until the next begins, so a check's covers the time in which it can go out of date. */
  private spansOf({ creature, times: all, endedMs }: Moved, isDeadlock: boolean): LockSpan[] {
    const { traceOriginMs: originMs = 0 } = this.workers.options;
    const times = all.filter(({ isDenied }) => isDeadlock || !isDenied);
    return times.map(({ action, askedMs, waitedMs, blocker, isDenied }, index) => {
      const sleepsForEver = isDenied && action === "wake";
      return {
        thread: workerLane(creature),
        runner: this.run.cast.name(creature),
        ...(blocker !== undefined && !sleepsForEver && { blocker: this.run.cast.name(blocker) }),
        ...(isDenied && { denied: true }),
        access: action === "check" ? "read" : "write",
        step: stepLabel(this.run, action),
        tick: this.run.number,
        askedMs: askedMs - originMs,
        heldMs: askedMs + waitedMs - originMs,
        releasedMs: (all[index + 1]?.askedMs ?? endedMs) - originMs,
      };
    });
  }
}
