import type { Key } from "node:readline";
import type { Commands } from "../../../core/commands.js";
import { messageOf } from "../../../core/errors.js";
import type { RemoteSeat } from "../../../match/remote.js";
import { Display } from "./display.js";
import { clamped } from "./line.js";
import { compose } from "./picture.js";
import { Steering } from "./steering.js";

type Parting = "ended" | "left" | "interrupted";
type Annotate = Commands<unknown>["annotate"];

const FRAME_MS = { least: 40, most: 500 };
const LAST_LOOK_MS = 2000;

/** Shows a run on the whole terminal until it ends or the user leaves. It prints nothing that stays. */
export function showScreen(seat: RemoteSeat, annotate?: Annotate): Promise<Parting> {
  return new Promise((resolve, reject) => new Screen(seat, resolve, reject).begin(annotate));
}

class Screen {
  private readonly steering: Steering;
  private readonly display: Display;
  private stopListening?: () => void;
  private nextFrame?: NodeJS.Timeout;
  private nextFrameAt = 0;
  private lastLook?: NodeJS.Timeout;
  private hasEnded = false;
  private closed = false;

  constructor(
    private readonly seat: RemoteSeat,
    private readonly resolve: (parting: Parting) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    this.steering = new Steering(seat, (request) => this.track(request));
    this.display = new Display({
      key: (key) => this.guarded(() => this.press(key)),
      stale: () => this.redraw(),
      output: (text) => this.note(text),
      lost: (signal) => this.lose(signal),
    });
  }

  begin(annotate: Annotate): void {
    const { seat } = this;
    this.stopListening = seat.listen({
      report: (report) => {
        const text =
          annotate && report.ok && report.command !== null && seat.status.mode === "play"
            ? annotate(report.text, seat.frames.frame({ maxPlaces: 1000 }).scene)
            : report.text;
        this.steering.report({ ...report, text });
        this.redraw();
      },
      change: () => this.redraw(),
    });
    const ended = seat.ended.then(() => {
      this.hasEnded = true;
      this.redraw();
    });
    Promise.all([seat.match.failed, ended, seat.match.begin()]).catch((error) => this.fail(error));
    this.redraw();
  }

  private press(key: Key): void {
    const { steering, display } = this;
    const control = steering.controlFor(key);
    if (control === "interrupt") this.finish("interrupted");
    else if (control === "leave") this.finish(this.isAtEnd() ? "ended" : "left");
    else if (control === "suspend") display.suspend();
    else if (control === "repaint") display.repaint();
    else if (control !== undefined) steering.steer(control);
    else if (this.lastLook !== undefined) this.finish("ended");
    else steering.type(key);
    this.redraw();
  }

  /** A request that the seat turns down is the user's to read. A failure of the run comes through `seat.match.failed`. */
  private track(request: Promise<void>): void {
    request.then(
      () => this.redraw(),
      (error) => this.note(messageOf(error)),
    );
  }

  private note(text: string): void {
    this.steering.log.note(text, this.seat.status.tick);
    this.redraw();
  }

  private redraw(): void {
    if (this.closed) return;
    this.nextFrame ??= setTimeout(
      () => this.guarded(() => this.draw()),
      Math.max(0, this.nextFrameAt - performance.now()),
    );
  }

  private draw(): void {
    const start = performance.now();
    this.nextFrame = undefined;
    const message = this.attendToEnd();
    const { size } = this.display;
    const { lines, cursor } = compose({ ...this.steering.moment(size), message }, size);
    this.display.show(lines, cursor);
    // Where drawing is slow, fewer frames leave the run two thirds of this thread.
    this.nextFrameAt = start + clamped(3 * (performance.now() - start), FRAME_MS.least, FRAME_MS.most);
  }

  private isAtEnd(): boolean {
    const { outcome, mode, tick, lastTick } = this.seat.status;
    return outcome !== null || (this.hasEnded && mode === "replay" && tick === lastTick);
  }

  /** Starts or calls off the last look at a finished run. Returns what to tell the user of it. */
  private attendToEnd(): string | undefined {
    const { mode, outcome } = this.seat.status;
    if (mode !== "replay" && this.isAtEnd() && (outcome === "quit" || !this.steering.holding)) {
      this.lastLook ??= setTimeout(() => this.finish("ended"), outcome === "quit" ? 0 : LAST_LOOK_MS);
      return "The end. Space keeps this picture.";
    }
    clearTimeout(this.lastLook);
    this.lastLook = undefined;
    return this.isAtEnd() ? "The end. ← goes back, q leaves." : undefined;
  }

  private lose(signal: NodeJS.Signals | undefined): void {
    this.finish(signal === undefined ? "left" : "interrupted");
    // Listening kept the signal from ending the process. Unless someone else listens, it still should.
    if (signal !== undefined && signal !== "SIGINT" && process.listenerCount(signal) === 0)
      process.kill(process.pid, signal);
  }

  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  private finish(parting: Parting): void {
    this.close();
    this.resolve(parting);
  }

  private fail(error: unknown): void {
    this.close();
    this.reject(error);
  }

  private close(): void {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.nextFrame);
    clearTimeout(this.lastLook);
    this.stopListening?.();
    this.display.close();
  }
}
