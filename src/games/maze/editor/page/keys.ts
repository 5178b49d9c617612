import { useRef } from "react";
import { ARROW_KEYS, isFree, useKeys } from "../../../../views/web/page/use-keys.js";
import { useListener } from "../../../../views/web/page/use-listener.js";
import { removeStop } from "./changes.js";
import type { Desk } from "./desk.js";
import { arrow, selectedGuard } from "./gestures.js";

/** A component, so that these keys are heard only while the level is being edited. */
export function EditingKeys({ desk }: { desk: Desk }): undefined {
  const { selected, tool, setTool } = desk;
  const guard = tool === "route" ? selectedGuard(desk) : undefined;
  const rename = (): void => document.querySelector<HTMLInputElement>(".properties [name=Name]")?.select();
  useKeys({
    Escape: () => (tool === "select" ? desk.select(undefined) : setTool("select")),
    Delete: () => selected && desk.remove(selected),
    Backspace: () => (guard ? desk.edit((level) => removeStop(level, guard, -1)) : selected && desk.remove(selected)),
    F2: rename,
    n: rename,
  });
  // With nothing selected, Shift and an arrow are left to the map, which pans.
  useListener("keydown", (event) => {
    if (!Object.hasOwn(ARROW_KEYS, event.key) || !isFree(event) || (event.shiftKey && !selected)) return;
    event.preventDefault();
    arrow(desk, ARROW_KEYS[event.key], event.shiftKey);
  });
  useListener("dblclick", ({ target }) => tool === "select" && (target as Element).closest("[data-thing]") && rename());
  // A list that kept the keyboard after a click would take the next tool's key for a choice.
  const byPointer = useRef(false);
  useListener("pointerdown", () => (byPointer.current = true));
  useListener("keydown", () => (byPointer.current = false));
  useListener("change", ({ target }) => {
    if (byPointer.current && target instanceof HTMLElement && target.matches("select, [type=checkbox]")) target.blur();
  });
}

/** It cannot be a letter, since in play each begins a command. The backquote does too, for laptops. */
export function usePlayKey(toggle: () => void): void {
  useListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest(".field, .source") !== null;
    if (event.repeat || event.altKey || !(event.key === "F4" || (event.key === "`" && !isTyping))) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    toggle();
  });
}

/** Keys that are pressed with Ctrl, or with Command. A field that is being typed in keeps its own undo. */
export function useCommandKeys(keys: Readonly<Record<string, (() => void) | undefined>>): void {
  useListener("keydown", (event) => {
    const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const isBusy = (event.target as Element).closest(
      key === "s" ? "dialog" : "dialog, .field :is(input:not([type]), textarea)",
    );
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isBusy || keys[key] === undefined) return;
    event.preventDefault();
    keys[key]();
  });
}
