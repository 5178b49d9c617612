import { useEffect } from "react";

/** Single-key shortcuts, which give way to typing and to a focused control's own keys. */
export function useKeys(keys: Readonly<Record<string, (() => void) | undefined>>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const act = keys[event.key];
      if (act === undefined || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      const target = event.target as Element;
      if (target.matches("input[type=text], select")) return;
      if (event.key === " " && target.matches("button, summary")) return;
      if (event.key.startsWith("Arrow") && target.matches("input, .scrolls")) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
