/** One thread's turn with the lock, in milliseconds since the run was opened. */
export interface LockSpan {
  /** "coordinator", "viewer", "worker 1"... */
  readonly thread: string;
  readonly access: "read" | "write";
  /** Set when this is no turn with that lock, but a step of a locking discipline: "check", "lock [1,0]". */
  readonly step?: string;
  readonly tick: number;
  readonly askedMs: number;
  readonly heldMs: number;
  readonly releasedMs: number;
}

/** Milliseconds on a clock that all threads share. */
export function nowMs(): number {
  return performance.timeOrigin + performance.now();
}

export function workerLane(index: number): string {
  return `worker ${index + 1}`;
}

/** Times one thread's turns with the lock. */
export class LockTimer {
  private askedMs = 0;
  private heldMs = 0;

  constructor(
    private readonly thread: string,
    private readonly access: LockSpan["access"],
    private readonly originMs: number,
  ) {}

  asked(): void {
    this.askedMs = nowMs() - this.originMs;
  }

  held(): void {
    this.heldMs = nowMs() - this.originMs;
  }

  /** Call it just before letting go, so that spans which exclude each other never overlap. */
  releasing(tick: number): LockSpan {
    const { thread, access, askedMs, heldMs } = this;
    return { thread, access, tick, askedMs, heldMs, releasedMs: nowMs() - this.originMs };
  }
}
