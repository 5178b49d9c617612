import type { KeyboardEvent, SVGProps } from "react";
import type { Action } from "../../../core/scene.js";
import type { Send } from "../use-stage.js";

/** Makes a part of the map a button, for pointer and keyboard alike. */
function pressable(label: string, press: () => void): SVGProps<SVGGElement> {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return { role: "button", tabIndex: 0, "aria-label": label, onClick: press, onKeyDown };
}

/** The button for a thing's first action, if it has one. */
export function actionable(actions: readonly Action[] | undefined, send: Send): SVGProps<SVGGElement> | undefined {
  const action = actions?.at(0);
  return action && pressable(action.label, () => send({ type: "submit", line: action.command }));
}

export function tooltip(lines: readonly (string | undefined)[], actions: readonly Action[] | undefined): string {
  const click = actions?.length ? `Click: ${actions[0].label}` : undefined;
  return [...lines, click].filter(Boolean).join("\n");
}
