import type { Key } from "node:readline";
import type { Scene } from "../../../core/scene.js";
import type { Frame, Report } from "../../../match/protocol.js";
import { type Request, type Status, speedOf } from "../../../match/protocol.js";
import type { RemoteSeat } from "../../../match/remote.js";
import { creaturesOf } from "./cast.js";
import { type Control, controlFor } from "./keys.js";
import type { Size } from "./line.js";
import { Log, type Subject } from "./log.js";
import { MapView, placesFor } from "./map/map-view.js";
import type { Moment } from "./picture.js";
import { PlayerInput } from "./player-input.js";
import { Sparklines } from "./sparklines.js";

/** Ticks a second. */
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 250, Number.POSITIVE_INFINITY];
const SCROLL_LINES = 3;

/** What the user has done to the view and the run: it turns keys into requests to the seat. */
export class Steering {
  readonly log: Log = new Log();
  /** The user stopped the clock, and so is not to be hurried off the screen when the run ends. */
  holding = false;
  private readonly map = new MapView();
  private readonly sparklines = new Sparklines();
  private readonly input: PlayerInput;
  private readonly shape: Scene["shape"];
  private size: Size = { width: 80, height: 24 };
  private frame?: Frame;
  private followed?: string;
  private showsHelp = false;
  private travelling = false;
  /** Ticks to go on (or back, if negative) once the seat has done what it was last asked. */
  private ticksOwed = 0;
  private asked: Promise<void> = Promise.resolve();

  /** `track` is given each request, to redraw when it is done and to deal with its failure. */
  constructor(
    private readonly seat: RemoteSeat,
    private readonly track: (request: Promise<void>) => void,
  ) {
    this.shape = seat.frames.frame({ maxPlaces: 1 }).scene.shape;
    this.input = new PlayerInput(seat, {
      scene: () => this.look().scene,
      layout: (scene) => this.map.layoutOf(scene),
      track: (request) => {
        this.log.dismiss();
        track(request);
      },
    });
  }

  private get typing(): boolean {
    return this.seat.status.prompt !== null;
  }

  controlFor(key: Key): Control | undefined {
    const control = controlFor(key, this.typing);
    // As in a shell, Ctrl-D on a line with something on it deletes a character.
    return control === "leave" && this.typing && this.input.typing.text !== "" ? undefined : control;
  }

  type(key: Key): void {
    this.showsHelp = false;
    if (key.name === "escape") this.log.dismiss();
    if (this.typing) this.input.press(key);
  }

  steer(control: Control): void {
    const { lastTick } = this.seat.status;
    this.showsHelp = control === "help" && !this.showsHelp;
    if (control === "pause") this.togglePause();
    else if (control === "step") this.travel(1);
    else if (control === "back") this.travel(-1);
    else if (control === "first" || control === "last") this.jump(control === "first" ? 0 : lastTick);
    else if (control === "faster") this.changeSpeed((speed) => SPEEDS.find((next) => next > speed));
    else if (control === "slower") this.changeSpeed((speed) => SPEEDS.findLast((next) => next < speed));
    else if (control === "older") this.log.scroll(SCROLL_LINES);
    else if (control === "newer") this.log.scroll(-SCROLL_LINES);
    else if (control === "follow") this.followNext();
  }

  report(report: Report): void {
    this.log.report(report);
    this.sparklines.report(report);
    if (report.command !== null) this.input.answered();
  }

  moment(size: Size): Moment {
    const { log, map, sparklines, followed, showsHelp, holding, input } = this;
    this.size = size;
    const frame = this.look();
    const playing = this.typing && { typing: input.typing, moves: input.moves(frame.scene) };
    const subject = this.subjectIn(frame);
    const { status } = this.seat;
    return { status, frame, log, map, sparklines, followed, subject, showsHelp, holding, ...playing };
  }

  /** A player's whole log is about its own creature already. */
  private subjectIn({ scene, tick }: Frame): Subject | undefined {
    const { status, frames } = this.seat;
    const token = scene.tokens.find(({ id }) => id === this.followed);
    if (token?.creature === undefined || token.creature === status.creature) return undefined;
    return { name: token.name, history: frames.historyOf(token.creature, tick) };
  }

  private look(): Frame {
    const around = this.frame?.scene.tokens.find((token) => token.id === this.followed)?.place;
    this.frame = this.seat.frames.frame({ maxPlaces: placesFor(this.size, this.shape), around });
    return this.frame;
  }

  private togglePause(): void {
    this.askNext(({ paused, outcome }) => {
      // A finished run has no clock to stop, so there the key only keeps the picture up or lets it go.
      this.holding = outcome === null ? !paused : !this.holding;
      return { type: this.holding ? "pause" : "resume" };
    });
  }

  private changeSpeed(next: (speed: number) => number | undefined): void {
    this.askNext(({ speed }) => {
      const now = speed === "max" ? Number.POSITIVE_INFINITY : speed;
      return { type: "speed", speed: speedOf(next(now) ?? now) };
    });
  }

  /** For a key whose meaning depends on what the keys before it have done. */
  private askNext(choose: (status: Status) => Request): void {
    const request = this.asked.then(() => this.seat.request(choose(this.seat.status)));
    this.asked = request.catch(() => {});
    this.track(request);
  }

  private jump(tick: number): void {
    this.holding = true;
    this.track(this.seat.request({ type: "seek", tick }));
  }

  /** A held key repeats faster than a large world can step, so presses are added up rather than queued. */
  private travel(ticks: number): void {
    this.holding = true;
    this.ticksOwed = Math.min(this.ticksOwed + ticks, 10);
    if (!this.travelling) this.track(this.payTicksOwed());
  }

  private async payTicksOwed(): Promise<void> {
    this.travelling = true;
    try {
      while (this.ticksOwed !== 0) {
        const ticks = Math.min(this.ticksOwed, 1);
        this.ticksOwed -= ticks;
        const tick = Math.max(0, this.seat.status.tick + ticks);
        await this.seat.request(ticks > 0 ? { type: "step" } : { type: "seek", tick });
      }
    } finally {
      this.travelling = false;
    }
  }

  /** After the last creature comes nobody, which hands the focus back to the game. */
  private followNext(): void {
    const creatures = this.frame === undefined ? [] : creaturesOf(this.frame);
    const { id, creature } = creatures[creatures.findIndex((token) => token.id === this.followed) + 1] ?? {};
    this.followed = id;
    if (creature !== undefined) this.track(this.seat.request({ type: "trace", creature }));
  }
}
