import { type KeyboardEvent, type ReactElement, useRef, useState } from "react";
import type { Action, Scene } from "../../../core/scene.js";
import { MAX_LINE_LENGTH } from "../../protocol.js";
import { useKeys } from "../use-keys.js";
import type { Completions, Send, View } from "../use-stage.js";

const MAX_BUTTONS = 60;
const MAX_HISTORY = 200;

interface Props {
  view: View;
  completions: Completions | undefined;
  send: Send;
}

/** A button for each thing that the player can do now, and the command line. */
export function Commands({ view: { scene, status }, completions, send }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState("");
  const [history, setHistory] = useState<readonly string[]>([]);
  const [stepsBack, setStepsBack] = useState(0);
  useKeys({ "/": () => input.current?.focus() });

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
    if (event.key === "Enter") enter();
    else if (event.key === "ArrowUp") recall(stepsBack + 1);
    else if (event.key === "ArrowDown") recall(stepsBack - 1);
    else if (event.key === "Escape") input.current?.blur();
    else if (event.key === "Tab" && !event.shiftKey && offers.length > 0) type(offers[0]);
    else return;
    event.preventDefault();
  };

  const asks = status.prompt !== null && /\w/.test(status.prompt);
  return (
    <section className="commands" aria-label="Commands">
      <div className="actions">
        {actionsOf(scene).map(({ label, command }) => (
          <button key={command} type="button" title={command} onClick={() => send({ type: "submit", line: command })}>
            {label}
          </button>
        ))}
      </div>
      {asks && <p className="prompt">{status.prompt}</p>}
      <input
        ref={input}
        type="text"
        aria-label="Command"
        placeholder={status.prompt === null ? "Go back on the timeline to play on" : "Type a command, or help"}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        maxLength={MAX_LINE_LENGTH}
        value={line}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <p className="aside-line">
        {offers.length > 0 && `Tab: ${offers.join(" · ")}`}
        {offers.length === 0 && status.queued.length > 0 && `Waiting for a tick: ${status.queued.join(" · ")}`}
      </p>
    </section>
  );
}

function actionsOf({ links, places, tokens, actions }: Scene): Action[] {
  const ofThings = [...places, ...links, ...tokens].flatMap((thing) => thing.actions ?? []);
  const byCommand = new Map<string, Action>();
  for (const action of [...ofThings.slice(0, MAX_BUTTONS), ...actions]) {
    if (!byCommand.has(action.command)) byCommand.set(action.command, action);
  }
  return [...byCommand.values()];
}
