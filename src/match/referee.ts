/** A bot may give this many commands that are accepted but spend no tick, such as `look`, between two ticks. */
const MAX_FREE_COMMANDS = 100;

/** Counts a program's commands that spend no tick, so that it cannot hold a game up for ever. */
export class Referee {
  refusals = 0;
  forfeited = false;
  private sinceTick = { tick: 0, refusals: 0, free: 0 };

  constructor(private readonly maxRefusals: number) {}

  /** Takes note of an answer. Returns the limit that it takes the program past, if any. */
  judge(tick: number, ok: boolean): string | undefined {
    if (tick !== this.sinceTick.tick) this.sinceTick = { tick, refusals: 0, free: 0 };
    if (!ok) this.refusals++;
    this.forfeited = ok ? ++this.sinceTick.free > MAX_FREE_COMMANDS : ++this.sinceTick.refusals > this.maxRefusals;
    if (!this.forfeited) return undefined;
    return ok ? "too many commands spent no tick" : "too many commands were refused";
  }
}
