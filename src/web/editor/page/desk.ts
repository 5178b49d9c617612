import type { Scene } from "../../../core/scene.js";
import type { Fault } from "../../../scenario/fault.js";
import type { Level, Thing } from "../level.js";
import type { Opening } from "../protocol.js";
import type { Tool } from "./tools.js";

/** What every part of the editor works with. */
export interface Desk {
  readonly opening: Opening;
  readonly level: Level;
  readonly scene: Scene;
  /** Those of the present text only, since their paths may not fit another. */
  readonly faults: readonly Fault[];
  readonly selected: Thing | undefined;
  readonly tool: Tool;
  setTool(tool: Tool): void;
  /** With `reveal`, the map comes to it and it takes the keyboard. */
  select(thing: Thing | undefined, reveal?: boolean): void;
  /** Makes a change that can be undone, and selects the thing that `change` returns, if it returns one. */
  edit(change: (level: Level) => unknown, reveal?: boolean): void;
  remove(thing: Thing): void;
  say(text: string): void;
}
