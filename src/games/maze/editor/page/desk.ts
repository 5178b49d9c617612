import type { Scene } from "../../../../core/scene.js";
import type { Level, Thing } from "../level.js";
import type { Opening } from "../protocol.js";
import type { AdvisedFault } from "./advice.js";
import type { Tool } from "./tools.js";
import type { Slot, Typing } from "./typing.js";

/** What every part of the editor works with. */
export interface Desk {
  readonly opening: Opening;
  readonly level: Level;
  readonly scene: Scene;
  /** Those of the present text only, since their paths may not fit another. */
  readonly faults: readonly AdvisedFault[];
  readonly selected: Thing | undefined;
  /** Whether the selected room was clicked as the first end of a door. */
  readonly beginsDoor: boolean;
  readonly typing: readonly Typing[];
  readonly tool: Tool;
  setTool(tool: Tool): void;
  /** With `reveal`, the map comes to it and it takes the keyboard. */
  select(thing: Thing | undefined, reveal?: boolean): void;
  beginDoor(room: Thing): void;
  /** Takes note of what a field holds. With undefined, it goes back to what the level has. */
  type(slot: Slot, text: string | undefined): void;
  /** Puts what has been typed into the level. */
  enterTyping(): void;
  /** Makes a change that can be undone, and selects the thing that `change` returns, if it returns one. */
  edit(change: (level: Level) => unknown, reveal?: boolean): void;
  remove(thing: Thing): void;
  say(text: string): void;
}
