import type { Key } from "node:readline";
import type { Scene } from "../../core/scene.js";
import type { Frame, Report, Stage } from "../../engine/session/stage.js";
import { creaturesOf } from "./cast.js";
import { type Control, controlFor } from "./keys.js";
import type { Size } from "./line.js";
import { Log } from "./log.js";
import { MapView, placesFor } from "./map/map-view.js";
import type { Moment } from "./picture.js";
import { PlayerInput } from "./player-input.js";
import { Sparklines } from "./sparklines.js";

/** Ticks a second. */
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 250, Number.POSITIVE_INFINITY];
const SCROLL_LINES = 3;

/** What the user has done to the view and the run: it turns keys into requests to the stage. */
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
  /** Ticks to go on (or back, if negative) once the stage has done what it was last asked. */
  private ticksOwed = 0;

  /** `track` is given each request, to redraw when it is done and to deal with its failure. */
  constructor(
    private readonly stage: Stage,
    private readonly track: (request: Promise<void>) => void,
  ) {
    this.shape = stage.frame({ maxPlaces: 1 }).scene.shape;
    this.input = new PlayerInput(stage, {
      scene: () => this.look().scene,
      layout: (scene) => this.map.layoutOf(scene),
      track: (request) => {
        this.log.dismiss();
        track(request);
      },
    });
  }

  private get typing(): boolean {
    return this.stage.status().prompt !== null;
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
    const { stage } = this;
    const { speed, lastTick } = stage.status();
    this.showsHelp = control === "help" && !this.showsHelp;
    if (control === "pause") this.togglePause();
    else if (control === "step") this.travel(1);
    else if (control === "back") this.travel(-1);
    else if (control === "first" || control === "last") this.jump(control === "first" ? 0 : lastTick);
    else if (control === "faster") stage.setSpeed(SPEEDS.find((next) => next > speed) ?? speed);
    else if (control === "slower") stage.setSpeed(SPEEDS.findLast((next) => next < speed) ?? speed);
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
    return { status: this.stage.status(), frame, log, map, sparklines, followed, showsHelp, holding, ...playing };
  }

  private look(): Frame {
    const around = this.frame?.scene.tokens.find((token) => token.id === this.followed)?.place;
    this.frame = this.stage.frame({ maxPlaces: placesFor(this.size, this.shape), around });
    return this.frame;
  }

  private togglePause(): void {
    const { paused, outcome } = this.stage.status();
    // A finished run has no clock to stop, so there the key only keeps the picture up or lets it go.
    this.holding = outcome === null ? !paused : !this.holding;
    if (this.holding) this.stage.pause();
    else this.stage.resume();
  }

  private jump(tick: number): void {
    this.holding = true;
    this.track(this.stage.seek(tick));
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
        await (ticks > 0 ? this.stage.step() : this.stage.seek(Math.max(0, this.stage.status().tick + ticks)));
      }
    } finally {
      this.travelling = false;
    }
  }

  /** After the last creature comes nobody, which hands the focus back to the game. */
  private followNext(): void {
    const creatures = this.frame === undefined ? [] : creaturesOf(this.frame);
    this.followed = creatures[creatures.findIndex((token) => token.id === this.followed) + 1]?.id;
  }
}
