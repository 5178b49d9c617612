import { grouped } from "../../../core/words.js";

const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal that shows how far a test has got. Anywhere else it shows nothing. */
export class ProgressBar {
  private first: { readonly done: number; readonly atMs: number } | undefined;
  private drawnAtMs = performance.now();
  private visible = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  readonly update = (done: number, total: number): void => {
    const now = performance.now();
    this.first ??= { done, atMs: now };
    if (!this.stream.isTTY || process.env.TERM === "dumb" || now - this.drawnAtMs < REDRAW_MS) return;
    this.drawnAtMs = now;
    const share = done / total;
    const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
    const perMs = (done - this.first.done) / (now - this.first.atMs);
    const left = perMs > 0 ? `, ${duration((total - done) / perMs)} left` : "";
    const line = `[${bar}] ${Math.floor(share * 100)}%  ${grouped(done)} of ${grouped(total)} runs${left}`;
    // A line that wrapped could not be drawn over.
    this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || 80) - 1));
    this.visible = true;
  };

  /** Takes the bar away, so that something else can be written. The next update brings it back. */
  clear(): void {
    if (this.visible) this.stream.write(CLEAR_LINE);
    this.visible = false;
  }
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${grouped(Math.round(seconds / 3600))} h`;
}
