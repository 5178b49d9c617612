import { useCallback, useEffect, useRef, useState } from "react";
import type { Scene } from "../../core/scene.js";
import { MAX_LOG_ENTRIES, type Message, type Request, SOCKET_PATH, type Update } from "../protocol.js";

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;
const NOTICE_MS = 8000;

export type Send = (request: Request) => void;
export type Completions = Extract<Message, { type: "completions" }>;
/** An update, with what earlier ones said filled in. */
export type View = Omit<Update, "scene"> & { readonly scene: Scene };

interface RemoteStage {
  readonly view: View | undefined;
  readonly connected: boolean;
  readonly notice: string | undefined;
  readonly completions: Completions | undefined;
  readonly send: Send;
}

/** Keeps a socket to the server open, and the latest view of the run. */
export function useStage(): RemoteStage {
  const socket = useRef<WebSocket>(undefined);
  const [view, setView] = useState<View>();
  const [connected, setConnected] = useState(false);
  const [notice, setNotice] = useState<{ text: string }>();
  const [completions, setCompletions] = useState<Completions>();
  const send = useCallback<Send>((request) => {
    if (socket.current?.readyState === WebSocket.OPEN) socket.current.send(JSON.stringify(request));
  }, []);

  useEffect(() => {
    let retryMs = FIRST_RETRY_MS;
    const connect = (): void => {
      // A new connection is sent everything again, perhaps of another run on the same port.
      let last: View | undefined;
      socket.current = new WebSocket(`ws://${location.host}${SOCKET_PATH}`);
      socket.current.onmessage = ({ data }) => {
        const message: Message = JSON.parse(data);
        if (message.type === "notice") return setNotice(message);
        if (message.type === "completions") return setCompletions(message);
        retryMs = FIRST_RETRY_MS;
        last = merged(last, message);
        setView(last);
        setConnected(true);
      };
      socket.current.onclose = () => {
        setConnected(false);
        if (!last?.failure) setTimeout(connect, retryMs);
        retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS);
      };
    };
    connect();
  }, []);

  // A hidden tab gets no animation frames, and so costs the run nothing.
  useEffect(() => {
    if (view !== undefined) requestAnimationFrame(() => send({ type: "drawn" }));
  }, [view, send]);

  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return { view, connected, notice: notice?.text, completions, send };
}

function merged(last: View | undefined, update: Update): View {
  const { places = last?.scene.places ?? [], links = last?.scene.links ?? [] } = update.scene;
  const log = last && update.log.length === 0 ? last.log : [...(last?.log ?? []), ...update.log];
  return {
    ...update,
    scene: { ...update.scene, places, links },
    log: log.length > MAX_LOG_ENTRIES ? log.slice(-MAX_LOG_ENTRIES) : log,
  };
}
