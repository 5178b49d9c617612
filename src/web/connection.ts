import type { WebSocket } from "ws";
import { messageOf } from "../core/errors.js";
import type { Stage } from "../engine/session/stage.js";
import type { Message, Request } from "./protocol.js";
import { readRequest } from "./requests.js";
import type { Story } from "./story.js";
import { Updates } from "./updates.js";

const FRAME_MS = 33;
const MAX_PENDING_REQUESTS = 32;
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
const MAX_COMPLETIONS = 40;
const CLOSE_MS = 1000;
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

/** One open page. It gets the next update only once it has drawn the last, so a slow page gets fewer frames. */
export class Connection {
  private readonly updates: Updates;
  private stale = true;
  private drawing = false;
  private timer: NodeJS.Timeout | undefined;
  private sentAtMs = 0;
  private pending = 0;
  private seekTarget: number | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly stage: Stage,
    story: Story,
  ) {
    this.updates = new Updates(stage, story);
    socket.on("message", (data) => void this.receive(String(data)));
    socket.on("close", () => clearTimeout(this.timer));
    // ws closes the socket itself after a message that is too long or malformed.
    socket.on("error", () => {});
    this.schedule();
  }

  changed(): void {
    this.stale = true;
    this.schedule();
  }

  /** Leaves the page with the last picture, which after a failure is the one worth seeing. */
  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.sendUpdate();
    const closed = new Promise((done) => this.socket.once("close", done));
    const impatience = setTimeout(() => this.socket.terminate(), CLOSE_MS);
    this.socket.close(GOING_AWAY);
    await closed;
    clearTimeout(impatience);
  }

  private notify(text: string): void {
    this.send({ type: "notice", text });
  }

  private schedule(): void {
    if (!this.stale || this.drawing || this.timer !== undefined) return;
    this.timer = setTimeout(() => this.sendUpdate(), Math.max(0, this.sentAtMs + FRAME_MS - performance.now()));
  }

  private sendUpdate(): void {
    this.timer = undefined;
    this.stale = false;
    if (this.socket.readyState !== this.socket.OPEN) return;
    try {
      this.send(this.updates.next());
      this.drawing = true;
    } catch (error) {
      this.notify(`The scene cannot be drawn: ${messageOf(error)}`);
    }
    this.sentAtMs = performance.now();
  }

  private send(message: Message): void {
    if (this.socket.bufferedAmount > MAX_UNSENT_BYTES) this.socket.terminate();
    else this.socket.send(JSON.stringify(message));
  }

  private async receive(text: string): Promise<void> {
    const request = readRequest(text);
    if (request === undefined) return this.socket.close(POLICY_VIOLATION, "That is not a request.");
    if (request.type === "drawn") {
      this.drawing = false;
      return this.schedule();
    }
    if (this.pending === MAX_PENDING_REQUESTS) return this.notify("Too many requests are waiting, so one was dropped.");
    this.pending++;
    try {
      await this.carryOut(request);
    } catch (error) {
      this.notify(messageOf(error));
    }
    this.pending--;
    if (request.type !== "complete") this.changed();
  }

  private carryOut(request: Exclude<Request, { type: "drawn" }>): void | Promise<void> {
    const { stage } = this;
    switch (request.type) {
      case "pause":
      case "resume":
      case "step":
      case "fork":
        return stage[request.type]();
      case "submit":
        return stage.submit(request.line);
      case "speed":
        return stage.setSpeed(request.speed === "max" ? Number.POSITIVE_INFINITY : request.speed);
      case "seek":
        return this.seek(request.tick);
      case "complete": {
        const commands = stage.complete(request.line).slice(0, MAX_COMPLETIONS);
        return this.send({ type: "completions", line: request.line, commands });
      }
      case "inspect":
        this.updates.creature = request.creature;
        return;
      case "centre":
        return this.updates.centre(request.place);
    }
  }

  /** A dragged timeline asks for many ticks, and only the last one matters. */
  private async seek(tick: number): Promise<void> {
    const seeking = this.seekTarget !== undefined;
    this.seekTarget = tick;
    if (seeking) return;
    try {
      for (let reached: number | undefined; reached !== this.seekTarget; ) {
        reached = this.seekTarget;
        await this.stage.seek(Math.min(reached, this.stage.status().lastTick));
      }
    } finally {
      this.seekTarget = undefined;
    }
  }
}
