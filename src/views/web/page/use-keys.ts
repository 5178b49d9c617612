import type { Arrow } from "../../layout/arrows.js";
import { useListener } from "./use-listener.js";

export const ARROW_KEYS: Readonly<Record<string, Arrow>> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

/** Whether the focus was put where it is with Tab. Space presses a button only then, and otherwise pauses. */
let tabbed = false;
addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), true);
addEventListener("pointerdown", () => (tabbed = false), true);

/** Whether a key is the page's to use, and not part of typing or of a focused control's own work. */
export function isFree({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  const within = (selector: string): boolean => (target as Element).closest(selector) !== null;
  if (ctrlKey || metaKey || altKey || defaultPrevented || within("dialog, :popover-open")) return false;
  // An open menu takes Escape, though the focus is still on the button that opened it.
  if (key === "Escape") return document.querySelector(":popover-open") === null;
  if (within("input:not([type=range]), textarea")) return false;
  if (key === " ") return !(tabbed && within("button, summary"));
  return !within(key.startsWith("Arrow") ? "input, select, .scrolls" : "select");
}

/** Single-key shortcuts. */
export function useKeys(keys: Readonly<Record<string, ((event: KeyboardEvent) => void) | undefined>>): void {
  const onKey = (event: KeyboardEvent): void => {
    const act = keys[event.key];
    if (act === undefined || !isFree(event)) return;
    event.preventDefault();
    act(event);
  };
  useListener("keydown", onKey, false);
}
