import type { Key } from "node:readline";
import type { Scene } from "../../../core/scene.js";
import type { RemoteSeat } from "../../../match/remote.js";
import type { Positions } from "../../layout/layout.js";
import { CommandLine, type Typing } from "./command-line.js";
import { nameOf } from "./keys.js";
import { isMoveKey, type KeyMove, keyMoves } from "./moves.js";

interface Surroundings {
  scene(): Scene;
  layout(scene: Scene): Positions;
  /** Is given each command as it goes to the seat. */
  track(request: Promise<void>): void;
}

/** The player's commands: one key while the command line is empty, or else a typed line. */
export class PlayerInput {
  private readonly commandLine: CommandLine;
  /** Enter on an empty line has handed every key to the command line, until Enter or Esc. */
  private opened = false;
  /** The last command has asked for more. */
  private asking = false;
  private answers = 0;
  private offered: KeyMove[] = [];
  private given: Promise<void> = Promise.resolve();

  constructor(
    private readonly seat: RemoteSeat,
    private readonly surroundings: Surroundings,
  ) {
    this.commandLine = new CommandLine(
      (line) => seat.frames.complete(line),
      (line) => {
        this.opened = line.trim() === "" && !this.opened;
        if (line.trim() !== "") this.give(() => line);
      },
    );
  }

  get typing(): Typing {
    return this.commandLine.typing;
  }

  private get takesKeys(): boolean {
    return this.typing.text === "" && !this.opened && !this.asking;
  }

  /** Undefined while keys go to the command line. */
  moves(scene: Scene): KeyMove[] | undefined {
    return this.takesKeys ? this.offer(scene) : undefined;
  }

  private offer(scene: Scene): KeyMove[] {
    this.offered = keyMoves(scene, this.surroundings.layout(scene), this.offered);
    return this.offered;
  }

  answered(): void {
    this.answers++;
    this.asking = false;
  }

  press(key: Key): void {
    const name = nameOf(key);
    if (name === "escape") this.escape();
    if (this.takesKeys && isMoveKey(this.surroundings.scene(), name)) this.give(() => this.commandFor(name));
    else this.commandLine.press(key);
  }

  /** With nothing typed to clear, it takes back a question and the commands that wait. */
  private escape(): void {
    this.opened = false;
    if (this.typing.text !== "" || !(this.asking || this.seat.status.queued.length > 0)) return;
    this.asking = false;
    this.surroundings.track(this.seat.request({ type: "cancel" }));
  }

  /** What a key means depends on where the player stands, which is not yet known while a move waits for its tick. */
  private commandFor(key: string): string | undefined {
    if (this.seat.status.queued.length > 0) return undefined;
    return this.offered.find(({ keys }) => keys.includes(key))?.command;
  }

  /** Each command is chosen only when those before it have been answered. */
  private give(choose: () => string | undefined): void {
    const request = this.given.then(async () => {
      // Whether or not this scene was drawn, so that the digits are the same however fast the player is.
      this.offer(this.surroundings.scene());
      const [line, before] = [choose(), this.answers];
      if (line === undefined) return;
      await this.seat.submit(line, true);
      this.asking = this.answers === before && this.seat.status.queued.length === 0;
    });
    this.given = request.catch(() => {});
    this.surroundings.track(request);
  }
}
