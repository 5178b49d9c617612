import type { Report } from "../engine/session/stage.js";
import { type LogEntry, MAX_LOG_ENTRIES } from "./protocol.js";

const MAX_TEXT_LENGTH = 16_000;

/** The recent words of a run, kept so that a page that connects late or again can pick it up. */
export class Story {
  digest = "";
  failure: string | null = null;
  private readonly entries: LogEntry[] = [];
  private serial = 0;
  private tick: number | undefined;

  add({ tick, command, ok, text, digest }: Report): void {
    this.digest = digest;
    const elapsed = tick - (this.tick ?? tick);
    this.tick = tick;
    // A jump along the timeline is no part of the story.
    if (command === null && (text === "" || elapsed < 0 || elapsed > 1)) return;
    const shown = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}...` : text;
    this.entries.push({ serial: ++this.serial, tick, passed: elapsed === 1, command, ok, text: shown });
    if (this.entries.length > MAX_LOG_ENTRIES) this.entries.shift();
  }

  after(serial: number): LogEntry[] {
    return this.entries.filter((entry) => entry.serial > serial);
  }
}
