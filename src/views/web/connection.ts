// The seat's side of a page, whether a socket or a worker's port lies between them.

import { InputError, messageOf } from "../../core/errors.js";
import type { Scenario } from "../../core/game.js";
import type { RemoteSeat } from "../../match/remote.js";
import { isCommand, type Message, type Request, recordingName } from "./protocol.js";
import { SeriesKeeper } from "./series.js";
import { templateWith } from "./settings.js";
import { Story } from "./story.js";
import { type Chronicle, Updates } from "./updates.js";
import { type FindShortest, WinKeeper } from "./win-keeper.js";

const FRAME_MS = 33;
const MAX_PENDING_REQUESTS = 32;
const MAX_COMPLETIONS = 40;

/** Keeps a chronicle of a seat, and tells the pages of each change. Call it before `seat.match.begin()`. */
export function follow(seat: RemoteSeat, pages: ReadonlySet<Connection>, findShortest: FindShortest): Chronicle {
  const change = (): void => {
    for (const page of pages) page.changed();
  };
  const wins = new WinKeeper(seat, findShortest, change);
  const chronicle: Chronicle = { story: new Story(), series: new SeriesKeeper(), wins, failure: null };
  seat.listen({
    change,
    async report(report) {
      if (report.outcome !== null) await wins.judge();
      chronicle.story.add(report);
      chronicle.series.add(report);
      change();
    },
  });
  seat.match.failed.catch((error) => {
    chronicle.failure = seat.explain(error);
    change();
  });
  return chronicle;
}

/** One open page. It gets the next update only once it has drawn the last, so a slow page gets fewer frames. */
export class Connection {
  private readonly updates: Updates;
  private stale = true;
  private drawing = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sentAtMs = 0;
  private pending = 0;
  private seekTarget: number | undefined;

  constructor(
    private readonly seat: RemoteSeat,
    private readonly chronicle: Chronicle,
    private readonly send: (message: Message) => void,
  ) {
    this.updates = new Updates(seat, chronicle);
    this.schedule();
  }

  changed(): void {
    this.stale = true;
    this.schedule();
  }

  /** Sends an update at once, whether or not the last has been drawn. */
  flush(): void {
    this.hush();
    this.stale = false;
    try {
      this.send(this.updates.next());
      this.drawing = true;
    } catch (error) {
      this.notify(`The scene cannot be drawn: ${this.seat.explain(error)}`);
    }
    this.sentAtMs = performance.now();
  }

  /** The page says why until it deals another game. */
  refuseSettings(error: unknown): void {
    this.updates.refusal = `Those options cannot be used. ${messageOf(error)}`;
  }

  /** Calls off the update that was due. */
  hush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  async receive(request: Request): Promise<void> {
    if (request.type === "drawn") {
      this.drawing = false;
      return this.schedule();
    }
    try {
      if (this.pending++ >= MAX_PENDING_REQUESTS) this.notify("Too many requests are waiting, so one was dropped.");
      else await this.carryOut(request);
    } catch (error) {
      this.notify(error instanceof InputError ? error.message : this.seat.explain(error));
    }
    this.pending--;
    if (isCommand(request)) this.updates.answered++;
    if (request.type !== "complete" && request.type !== "search") this.changed();
  }

  private notify(text: string): void {
    this.send({ type: "notice", text });
  }

  private schedule(): void {
    if (!this.stale || this.drawing || this.timer !== undefined) return;
    this.timer = setTimeout(() => this.flush(), Math.max(0, this.sentAtMs + FRAME_MS - performance.now()));
  }

  private async carryOut(request: Exclude<Request, { type: "drawn" }>): Promise<void> {
    const { seat, updates } = this;
    switch (request.type) {
      case "submit":
        return seat.submit(request.line, true);
      case "act":
        await seat.request({ type: "cancel" });
        return updates.offers(request) ? seat.submit(request.command) : undefined;
      case "newGame":
        return seat.status.cannotStart ? this.notify(seat.status.cannotStart) : this.newGame(request);
      case "roster":
        return this.send({ type: "roster", roster: seat.match.roster });
      case "nextLevel":
        return this.chronicle.wins.goOn();
      case "download":
        return this.send({ type: "file", name: recordingName(seat.status), text: await seat.recording() });
      case "seek":
        return this.seek(request.tick);
      case "complete": {
        const commands = seat.frames.complete(request.line).slice(0, MAX_COMPLETIONS);
        return this.send({ type: "completions", line: request.line, commands });
      }
      case "search":
        return this.send({ type: "found", text: request.text, found: updates.search(request.text) });
      case "pick":
        updates.pick(request.square);
        return updates.creature === undefined ? undefined : seat.request({ type: "trace", creature: updates.creature });
      case "inspect":
        updates.creature = request.creature;
        return seat.request({ type: "trace", creature: request.creature });
      case "centre":
        return updates.centre(request.place, request.creature);
      default:
        return seat.request(request);
    }
  }

  private async newGame({ settings, ...wanted }: Extract<Request, { type: "newGame" }>): Promise<void> {
    const { match } = this.seat;
    let template: Scenario | undefined;
    try {
      template = settings && (await templateWith(match, settings, wanted.seed));
    } catch (error) {
      return this.refuseSettings(error);
    }
    this.updates.refusal = undefined;
    await match.newGame(wanted, template);
  }

  /** A dragged timeline asks for many ticks, and only the last one matters. */
  private async seek(tick: number): Promise<void> {
    const seeking = this.seekTarget !== undefined;
    this.seekTarget = tick;
    if (seeking) return;
    try {
      for (let reached: number | undefined; reached !== this.seekTarget; ) {
        reached = this.seekTarget;
        const target = Math.min(reached, this.seat.status.lastTick);
        await this.seat.request({ type: "seek", tick: target, retells: !this.chronicle.story.reaches(target) });
      }
    } finally {
      this.seekTarget = undefined;
    }
  }
}
