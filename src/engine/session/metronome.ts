/** After a longer gap than this, such as a suspended process, the beat starts afresh and does not catch up. */
const MAX_LAG_MS = 1000;

/** Says when ticks are due. Each is timed from the first and not from the one before, so delays do not add up. */
export class Metronome {
  private originMs = 0;
  private beats = 0;

  constructor(
    /** `Infinity` for no pause at all. */
    public ticksPerSecond: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** The next tick is due one period from now. */
  restart(): void {
    this.originMs = this.now();
    this.beats = 0;
  }

  msUntilDue(): number {
    return Math.max(0, -this.lagMs());
  }

  /** How many ticks are due now. */
  due(): number {
    if (this.ticksPerSecond === Number.POSITIVE_INFINITY) return Number.POSITIVE_INFINITY;
    const lagMs = this.lagMs();
    if (lagMs <= MAX_LAG_MS) return Math.max(0, Math.floor((lagMs * this.ticksPerSecond) / 1000) + 1);
    this.originMs += lagMs;
    return 1;
  }

  played(ticks: number): void {
    this.beats += ticks;
  }

  private lagMs(): number {
    return this.now() - (this.originMs + ((this.beats + 1) * 1000) / this.ticksPerSecond);
  }
}
