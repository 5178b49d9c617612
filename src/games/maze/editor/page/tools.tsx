import type { ReactElement } from "react";
import { Button, Icon } from "../../../../views/web/page/button.js";
import { MarkIcon } from "../../../../views/web/page/map/mark.js";
import { useKeys } from "../../../../views/web/page/use-keys.js";
import { FIGURES } from "../../words/figures.js";
import { MARKS } from "./picture.js";

export type Tool = "select" | "room" | "door" | "lock" | "exit" | "key" | "guard" | "route" | "escapee" | "player";

/** A tool with no icon of its own shows what it places. */
export const TOOLS: Readonly<Record<Tool, { key: string; hint: string; icon?: string }>> = {
  select: {
    key: "v",
    icon: "M4 2l8 6.5-3.6.7L10.5 13 9 14 7 10l-3 2.3z",
    hint: "Click a thing to change it, or drag it. Arrows go from room to room, and with Shift they move what is selected.",
  },
  room: {
    key: "r",
    icon: "M2 3h12v10H2zM8 6v4M6 8h4",
    hint: "Click the ground to add a room. Drag out of a room, or press an arrow, to add one with a door.",
  },
  door: {
    key: "d",
    icon: "M4 14V2h8v12M2 14h12M9.5 8v.5",
    hint: "Drag from one room to another, click one and then the other, or press an arrow.",
  },
  lock: {
    key: "l",
    icon: "M3.5 7h9v7h-9zM5.5 7V4.5a2.5 2.5 0 015 0V7M8 10v1.5",
    hint: "Click a door to lock or unlock it, or go through it with an arrow.",
  },
  exit: { key: "x", icon: "M9 2H3v12h6M7 8h7M11.5 5.5L14 8l-2.5 2.5", hint: "Click the room that has the way out." },
  key: {
    key: "k",
    hint: "Click a room to leave a key there. It opens the selected door, or else the newest lock without a key.",
  },
  guard: { key: "g", hint: "Click a room to post a guard there." },
  route: {
    key: "w",
    icon: "M3 13c8 0 8-5 4-5s-3-5 6-5M11 1l2 2-2 2",
    hint: "Click a guard, and then each room where it stops. Backspace takes back a stop, and Escape ends the route.",
  },
  escapee: { key: "e", hint: "Click a room to put a prisoner there, whom the player can lead." },
  player: { key: "s", hint: "Click the room where the player starts." },
};

export function Toolbar({ tool, choose }: { tool: Tool; choose(tool: Tool): void }): ReactElement {
  const tools = Object.keys(TOOLS) as Tool[];
  useKeys(Object.fromEntries(tools.map((name) => [TOOLS[name].key, () => choose(name)])));
  return (
    <nav className="tools column" aria-label="Tools">
      {tools.map((name) => {
        const { key, icon, hint } = TOOLS[name];
        return (
          <Button
            key={name}
            className="flat"
            aria-pressed={name === tool}
            aria-keyshortcuts={key}
            title={hint}
            onClick={() => choose(name)}
          >
            {icon ? <Icon d={icon} /> : <MarkIcon token={MARKS[name]} figures={FIGURES} />}
            {name}
          </Button>
        );
      })}
    </nav>
  );
}
