import type { LockSpan } from "../live/stage.js";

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
