// Keeps a slip of the hand from deciding a game.

import { type ReactElement, useEffect, useRef } from "react";
import { distance } from "../../../layout/geometry.js";
import { Button } from "../button.js";
import { useListener } from "../use-listener.js";
import type { Doubt } from "./use-moves.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
/** Where pressing again and again is meant. */
const REPEATS = ".transport, .map-foot, .statechart, input";

/** A double click, a double tap or a held Enter counts once, whatever has come to lie under it meanwhile. */
export function useSingleClicks(): void {
  const last = useRef({ x: 0, y: 0, ms: Number.NEGATIVE_INFINITY, what: "" });
  const drop = (event: Event): void => {
    if ((event.target as Element).closest(REPEATS)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  useListener("click", (event) => {
    const button = (event.target as Element).closest("button, [role=button]");
    const what = button?.getAttribute("aria-label") ?? button?.textContent ?? "";
    const now = { x: event.clientX, y: event.clientY, ms: event.timeStamp, what };
    const isQuick = now.ms - last.current.ms < DOUBLE_TAP_MS && distance(now, last.current) < DOUBLE_TAP_PX;
    // The system counts steady clicks on one button as a series too, and those are meant.
    const isSteady = !isQuick && what !== "" && what === last.current.what;
    if (event.detail > 1 ? !isSteady : event.pointerType === "touch" && isQuick) drop(event);
    else last.current = now;
  });
  useListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event));
}

/** Asks first. The focus starts on the answer that does nothing. */
export function AskFirst({ doubt, done }: { doubt: Doubt; done(): void }): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const proceed = (): void => {
    dialog.current?.close();
    doubt.proceed();
  };
  return (
    <dialog ref={dialog} className="doubt" aria-label={doubt.question} onClose={done}>
      <h3>{doubt.question}</h3>
      <p className="soft">{doubt.warning}</p>
      <Button onClick={() => dialog.current?.close()}>Cancel</Button>
      <Button className="risky" onClick={proceed}>
        {doubt.yes}
      </Button>
    </dialog>
  );
}
