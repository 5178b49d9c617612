import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import { stdio } from "../../../host/stdio.js";
import type { Line, Size } from "./line.js";
import type { Point } from "./map/canvas.js";
import { painted } from "./paint.js";

interface DisplayListener {
  key(key: Key): void;
  /** The screen is blank or has another size. */
  stale(): void;
  /** Something else in the process wrote this, and it was kept off the screen. */
  output(text: string): void;
  /** The terminal has gone, or the process was sent this signal. */
  lost(signal?: NodeJS.Signals): void;
}

const CSI = "\u001b[";
/** The alternate screen, without line wrap: a character wider than we reckon must not push the rows down. */
const ENTER = `${CSI}?1049h${CSI}?7l${CSI}?25l`;
const LEAVE = `${CSI}0m${CSI}?7h${CSI}?25h${CSI}?1049l`;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const MOST_HELD_ERRORS = 64 * 1024;

/** The terminal, taken over whole until `close`. */
export class Display {
  private readonly write = stdio.stdout.write.bind(stdio.stdout);
  private readonly undo: (() => void)[] = [];
  private shown: readonly string[] = [];
  private heldErrors = "";

  constructor(private readonly listener: DisplayListener) {
    // Node reads only the timeout from the interface. Its default makes Escape take half a second.
    emitKeypressEvents(stdio.stdin, { escapeCodeTimeout: 50 } as unknown as Interface);
    this.on(stdio.stdin, "keypress", (_text: string, key: Key) => listener.key(key));
    this.on(stdio.stdin, "end", () => listener.lost());
    for (const stream of [stdio.stdin, stdio.stdout]) this.on(stream, "error", () => listener.lost());
    this.on(stdio.stdout, "resize", () => this.repaint());
    this.on(process, "exit", () => this.close());
    // This comes before Node prints the error, which would otherwise vanish with the alternate screen.
    this.on(process, "uncaughtExceptionMonitor", () => this.close());
    for (const signal of SIGNALS) this.on(process, signal, () => listener.lost(signal));
    this.divert(stdio.stdout);
    this.divert(stdio.stderr);
    this.enter();
  }

  get size(): Size {
    return { width: stdio.stdout.columns || 80, height: stdio.stdout.rows || 24 };
  }

  /** Rewrites the rows that have changed, in one write that a terminal may show all at once. */
  show(lines: readonly Line[], cursor: Point | undefined): void {
    const rows = lines.map((line) => painted(line));
    const changes = rows.map((row, y) => (row === this.shown[y] ? "" : `${CSI}${y + 1};1H${CSI}2K${row}`)).join("");
    const caret = cursor === undefined ? "" : `${CSI}${cursor.y + 1};${cursor.x + 1}H${CSI}?25h`;
    this.write(`${CSI}?2026h${CSI}?25l${changes}${caret}${CSI}?2026l`);
    this.shown = rows;
  }

  repaint(): void {
    this.shown = [];
    this.listener.stale();
  }

  /** What Ctrl-Z does outside raw mode. The call returns when the shell lets the job go on. */
  suspend(): void {
    if (process.platform === "win32") return;
    this.leave();
    process.kill(0, "SIGTSTP");
    this.enter();
    this.repaint();
    // A stopped job is not told that the window changed size, and Node measures it only on this signal.
    process.kill(process.pid, "SIGWINCH");
  }

  close(): void {
    if (this.undo.length === 0) return;
    this.leave();
    for (const undo of this.undo.splice(0)) undo();
    if (this.heldErrors !== "") stdio.stderr.write(this.heldErrors);
  }

  private enter(): void {
    stdio.stdin.setRawMode(true).resume();
    this.write(ENTER);
  }

  private leave(): void {
    this.write(LEAVE);
    stdio.stdin.setRawMode(false).pause();
  }

  private on<Values extends unknown[]>(
    from: NodeJS.EventEmitter,
    event: string,
    handle: (...values: Values) => void,
  ): void {
    const handler = handle as (...values: unknown[]) => void;
    from.on(event, handler);
    this.undo.push(() => from.off(event, handler));
  }

  /** A behaviour's `console.log` or a note from the engine goes to the log. Errors are also printed afterwards. */
  private divert(stream: NodeJS.WriteStream): void {
    if (!stream.isTTY) return;
    const { write } = stream;
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = Buffer.from(chunk).toString();
      if (stream === stdio.stderr) this.heldErrors = (this.heldErrors + text).slice(-MOST_HELD_ERRORS);
      this.listener.output(text);
      const done = rest.at(-1);
      if (typeof done === "function") process.nextTick(done);
      return true;
    };
    this.undo.push(() => Object.assign(stream, { write }));
  }
}
