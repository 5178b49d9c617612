import { useCallback, useEffect, useRef, useState } from "react";
import type { Scene } from "../../../../core/scene.js";
import type { Playable } from "../../../../match/seating.js";
import { isCommand, MAX_LOG_ENTRIES, type Message, type Request, type Update } from "../../protocol.js";
import { download } from "../download.js";
import { useTimeout } from "../use-timeout.js";

const NOTICE_MS = 7000;

export type Send = (request: Request) => void;
/** How the next game is to start. */
export type Dealing = Omit<Extract<Request, { type: "newGame" }>, "type">;
type Completions = Extract<Message, { type: "completions" }>;
type Found = Extract<Message, { type: "found" }>;
/** An update, with what earlier ones said filled in. */
export type View = Omit<Update, "scene"> & { readonly scene: Scene };

/** Opens the way to a stage. After `lost`, the next update is sent whole, and may be of another run. */
export type Link = (receive: (message: Message) => void, lost: () => void) => { send: Send; close(): void };

/** A run as the page has it, and the ways to steer it. */
export interface LiveRun {
  readonly view: View;
  readonly connected: boolean;
  /** A command has not been answered yet. */
  readonly busy: boolean;
  readonly notice: string | undefined;
  readonly completions: Completions | undefined;
  readonly found: Found | undefined;
  /** Empty until it has been asked for. */
  readonly roster: readonly Playable[];
  readonly send: Send;
  notify(text: string): void;
}

/** Keeps a link open, and the latest view of the run. */
export function useStage(link: Link): Omit<LiveRun, "view"> & { readonly view?: View } {
  const open = useRef<ReturnType<Link>>(undefined);
  const [view, setView] = useState<View>();
  const [connected, setConnected] = useState(false);
  const [asked, setAsked] = useState(0);
  const [notice, setNotice] = useState<{ text: string }>();
  const [completions, setCompletions] = useState<Completions>();
  const [found, setFound] = useState<Found>();
  const [roster, setRoster] = useState<readonly Playable[]>([]);
  const send = useCallback<Send>((request) => {
    if (isCommand(request)) setAsked((count) => count + 1);
    open.current?.send(request);
  }, []);

  useEffect(() => {
    let last: View | undefined;
    const receive = (message: Message): void => {
      if (message.type === "notice") setNotice(message);
      else if (message.type === "completions") setCompletions(message);
      else if (message.type === "found") setFound(message);
      else if (message.type === "roster") setRoster(message.roster);
      else if (message.type === "file") download(message.name, message.text);
      else {
        if (last === undefined) setAsked(message.answered);
        last = merged(last, message);
        setView(last);
        setConnected(true);
      }
    };
    open.current = link(receive, () => {
      last = undefined;
      setConnected(false);
    });
    return open.current.close;
  }, [link]);

  // A hidden tab gets no animation frames, and so costs the run nothing.
  useEffect(() => {
    if (view !== undefined) requestAnimationFrame(() => send({ type: "drawn" }));
  }, [view, send]);

  // A notice that comes before any view says why there is none, and stays.
  useTimeout(view && notice, NOTICE_MS, () => setNotice(undefined));

  const busy = connected && asked > (view?.answered ?? 0);
  const notify = (text: string): void => setNotice({ text });
  return { view, connected, busy, notice: notice?.text, completions, found, roster, send, notify };
}

function merged(last: View | undefined, update: Update): View {
  const { places = last?.scene.places ?? [], links = last?.scene.links ?? [] } = update.scene;
  const before = update.logRestarts ? [] : (last?.log ?? []);
  return {
    ...update,
    scene: { ...update.scene, places, links, figures: update.scene.figures ?? last?.scene.figures },
    log: update.log.length === 0 ? before : [...before, ...update.log].slice(-MAX_LOG_ENTRIES),
    series: update.series ?? last?.series,
    overview: update.overview && { ...update.overview, spots: update.overview.spots ?? last?.overview?.spots },
  };
}
