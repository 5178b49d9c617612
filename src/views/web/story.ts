import type { StoryReport } from "../../match/protocol.js";
import { type LogEntry, MAX_LOG_ENTRIES } from "./protocol.js";

const MAX_TEXT_LENGTH = 16_000;
/** A story that does not reach back to the start must lead up to a tick by this many to be worth showing. */
const ENOUGH_TICKS = 100;

/** The recent words of a run, kept so that a page that connects late or again can pick it up. */
export class Story {
  digest: string | undefined;
  /** The serial of the last entry before the story last started afresh. */
  restartedAfter = -1;
  private entries: LogEntry[] = [];
  private serial = 0;
  private tick: number | undefined;
  /** The ticks that it tells of without a gap. */
  private told = { from: 0, to: 0 };

  add({ tick, command, label, ok, text, digest, opens, past }: StoryReport): void {
    const passed = !opens && tick === (this.tick ?? tick) + 1;
    this.digest = digest;
    this.tick = tick;
    if (past === "jumped") return;
    if (opens) [this.entries, this.restartedAfter] = [[], this.serial++];
    this.told = { from: opens ? tick : Math.min(tick, this.told.from), to: tick };
    if (command === null && text === "") return;
    const shown = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}...` : text;
    this.entries.push({ serial: ++this.serial, tick, passed, command, label, ok, text: shown });
    if (this.entries.length > MAX_LOG_ENTRIES) this.told.from = (this.entries.shift() as LogEntry).tick + 1;
  }

  /** Whether what is kept tells the story up to a tick. */
  reaches(tick: number): boolean {
    const { from, to } = this.told;
    return tick <= to && (from === 0 || tick - from >= ENOUGH_TICKS);
  }

  after(serial: number): LogEntry[] {
    return this.entries.filter((entry) => entry.serial > serial);
  }
}
