import type { Speed } from "./protocol.js";

/** After a longer gap than this, such as a suspended process, the beat starts afresh and does not catch up. */
const MAX_LAG_MS = 1000;
const MAX_TIMER_MS = 60_000;

/** Says when ticks are due. Each is timed from the first and not from the one before, so delays do not add up. */
export class Clock {
  /** "reading" ends with a player's next command, and "asked" only when someone asks. */
  pausedFor: "reading" | "asked" | undefined;
  private originMs = 0;
  private beats = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    public speed: Speed,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** The next tick is due one period from now. */
  restart(): void {
    this.originMs = this.now();
    this.beats = 0;
  }

  pause(): void {
    this.pausedFor = "asked";
  }

  resume(): void {
    if (this.pausedFor !== undefined) this.restart();
    this.pausedFor = undefined;
  }

  /** Has `beat` called when the next tick is due, in place of what was set before. */
  set(beat: (() => void) | undefined): void {
    clearTimeout(this.timer);
    if (beat !== undefined && this.pausedFor === undefined)
      this.timer = setTimeout(beat, Math.min(MAX_TIMER_MS, this.msUntilDue()));
  }

  msUntilDue(): number {
    return this.speed === "max" ? 0 : Math.max(0, -this.lagMs(this.speed));
  }

  /** How many ticks are due now. */
  due(): number {
    if (this.pausedFor !== undefined) return 0;
    if (this.speed === "max") return Number.POSITIVE_INFINITY;
    const lagMs = this.lagMs(this.speed);
    if (lagMs <= MAX_LAG_MS) return Math.max(0, Math.floor((lagMs * this.speed) / 1000) + 1);
    this.originMs += lagMs;
    return 1;
  }

  played(ticks: number): void {
    this.beats += ticks;
  }

  private lagMs(ticksPerSecond: number): number {
    return this.now() - (this.originMs + ((this.beats + 1) * 1000) / ticksPerSecond);
  }
}
