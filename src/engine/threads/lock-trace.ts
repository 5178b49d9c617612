/** One thread's turn with the lock, in milliseconds since the run was opened. */
export interface LockSpan {
  /** "coordinator", "viewer", "worker 1"... */
  readonly thread: string;
  readonly access: "read" | "write";
  /** Set when this is no turn with that lock, but a step of a locking discipline: "check", "lock [1,0]". */
  readonly step?: string;
  /** With a step: the creature whose thread took it, and the one whose lock it waited for. */
  readonly runner?: string;
  readonly blocker?: string;
  /** The step was never taken, because of a deadlock. With no `blocker`, its thread sleeps for ever. */
  readonly denied?: boolean;
  readonly tick: number;
  readonly askedMs: number;
  readonly heldMs: number;
  /** Read just before letting go, so that spans which exclude each other never overlap. */
  readonly releasedMs: number;
}

/** Milliseconds on a clock that all threads share. */
export function nowMs(): number {
  return performance.timeOrigin + performance.now();
}

export function workerLane(index: number): string {
  return `worker ${index + 1}`;
}

/** The clock for a run's spans. With no origin nothing is traced, and the clock costs nothing to read. */
export function traceClock(originMs: number | undefined): () => number {
  return originMs === undefined ? () => 0 : () => nowMs() - originMs;
}
