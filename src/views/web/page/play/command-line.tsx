import { type KeyboardEvent, type ReactElement, useRef, useState } from "react";
import { MAX_LINE_LENGTH } from "../../protocol.js";
import { Button, IconButton } from "../button.js";
import { isFree, useKeys } from "../use-keys.js";
import { useListener } from "../use-listener.js";
import type { LiveRun } from "./use-stage.js";

const MAX_HISTORY = 200;

/** A line that takes whatever the terminal does, and buttons for the commands that every game has. */
export function CommandLine({ view: { status }, completions, busy, send }: LiveRun): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState("");
  const [history, setHistory] = useState<readonly string[]>([]);
  const [stepsBack, setStepsBack] = useState(0);
  useKeys({ "/": () => input.current?.focus() });
  // A letter or a digit starts a command wherever the focus is, and so is no shortcut while playing.
  useListener("keydown", (event) => {
    if (!/^[\p{L}\p{N}?]$/u.test(event.key) || !isFree(event)) return;
    event.stopPropagation();
    input.current?.focus();
  });

  const offers = completions?.line === line && line !== "" ? completions.commands.filter((c) => c !== line) : [];
  const type = (text: string): void => {
    setLine(text);
    if (text !== "") send({ type: "complete", line: text });
  };
  const recall = (steps: number): void => {
    if (steps < 0 || steps > history.length) return;
    setStepsBack(steps);
    setLine(steps === 0 ? "" : history[history.length - steps]);
  };
  const enter = (): void => {
    if (line.trim() === "") return;
    send({ type: "submit", line });
    setHistory([...history, line].slice(-MAX_HISTORY));
    recall(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") input.current?.blur();
    if (event.key === "Enter") enter();
    else if (event.key === "ArrowUp") recall(stepsBack + 1);
    else if (event.key === "ArrowDown") recall(stepsBack - 1);
    else if (event.key === "Tab" && !event.shiftKey && offers.length > 0) type(offers[0]);
    else return;
    event.preventDefault();
  };
  const giveNow = (line: string): void => {
    // Among others, the line passes a move that waits for them. Alone, it takes its place, and stops the clock.
    if (!status.isShared || status.unfinished !== undefined) send({ type: "cancel" });
    send({ type: "submit", line });
  };

  return (
    <section className="commands bar row" aria-label="Commands" aria-busy={busy}>
      {offers.length > 0 && <p className="offers bar fine clipped">Tab: {offers.join(" · ")}</p>}
      {busy && (
        <p className="working bar fine" role="status">
          Working…
        </p>
      )}
      <input
        ref={input}
        type="text"
        aria-label="Command"
        placeholder="Type here"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        enterKeyHint="go"
        maxLength={MAX_LINE_LENGTH}
        value={line}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {status.commonCommands.includes("undo") && (
        <Button icon="undo" disabled={status.tick === 0} onClick={() => giveNow("undo")}>
          Undo
        </Button>
      )}
      <IconButton icon="help" label="Help" disabled={status.prompt === null} onClick={() => giveNow("help")} />
      {status.commonCommands.includes("hint") && (
        <Button icon="hint" disabled={status.prompt === null} onClick={() => giveNow("hint")}>
          Hint
        </Button>
      )}
    </section>
  );
}
