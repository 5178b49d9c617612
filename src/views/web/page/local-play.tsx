import { type ReactElement, useState } from "react";
import { Play, type PlayProps } from "./play/play.js";
import type { Link } from "./play/use-stage.js";
import type { FindShortest, Saved, Shortest, Start, WorkerMessage, World } from "./worker/messages.js";

interface Props extends Start, PlayProps {
  /** The address of the engine's script. */
  engine: string;
  /** Before the first game. */
  onWorld?(world: World): void;
  /** After each of the player's moves. */
  onSaved?(saved: Saved): void;
}

/** A run on the page's own worker. It starts once, from its first props: give it a new `key` to start another. */
export function LocalPlay({ engine, onWorld, onSaved, ...props }: Props): ReactElement {
  const { home, tools, menu, leaving, warning, onward, onStatus, ...start } = props;
  const [link] = useState<Link>(() => (receive: Parameters<Link>[0]) => {
    const worker = new Worker(engine);
    let searcher: Worker | undefined;
    // A worker of its own, so that the game still answers.
    const search = (question: FindShortest): void => {
      searcher?.terminate();
      searcher = new Worker(engine);
      searcher.onmessage = ({ data }: MessageEvent<Shortest>) => worker.postMessage(data);
      searcher.postMessage(question);
    };
    const close = (): void => {
      worker.terminate();
      searcher?.terminate();
    };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.type === "world") onWorld?.(data);
      else if (data.type === "saved") onSaved?.(data);
      else if (data.type === "findShortest") search(data);
      else receive(data);
    };
    worker.onerror = ({ message }) => receive({ type: "notice", text: message ?? "The engine could not start." });
    worker.postMessage(start);
    return { send: (request: unknown) => worker.postMessage(request), close };
  });
  return <Play {...{ link, home, tools, menu, leaving, warning, onward, onStatus }} />;
}
