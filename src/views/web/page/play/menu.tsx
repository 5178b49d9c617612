import type { ReactElement, ReactNode } from "react";
import type { NewGame } from "../../../../match/plan.js";
import { Button, Icon, IconButton } from "../button.js";
import { askWhomToPlay, PlayAs } from "./play-as.js";
import type { LiveRun } from "./use-stage.js";

const SHORTCUTS = [
  ["Arrows", "Move; with Shift, or when watching, pan the map"],
  ["Tab Enter", "Reach and press anything, on the map too"],
  ["a to z", "Type a command; Esc leaves it"],
  ["Esc", "Drop a question, or a move that waits"],
  ["Space", "Pause or go on"],
  [", .", "One tick back, or on"],
  ["[ ]", "Slower, faster"],
  ["+ -", "Zoom in, out"],
  ["0 f t", "When watching: the whole map, follow, light or dark"],
];

interface Props {
  run: LiveRun;
  /** Where the recording is fetched from, if the stage does not hand it over itself. */
  recordingUrl: string | undefined;
  newGame(changes: Partial<NewGame>): void;
  children: ReactNode;
}

/** The header's buttons, which fold into a menu where there is no room for them. */
export function Menu({ run, recordingUrl, newGame, children }: Props): ReactElement {
  const { mode, seed, playable, realtime, hasOtherSeats, cannotRecord, cannotSeek, cannotStart } = run.view.status;
  const button = (face: ReactNode, title: string | undefined, onClick: () => void): ReactElement => (
    <Button {...{ title, onClick }}>{face}</Button>
  );
  const recording = (
    <>
      <Icon name="download" /> Recording
    </>
  );
  return (
    <>
      {!hasOtherSeats &&
        (mode === "play"
          ? button("Watch", "Watch this world play itself", () => newGame({ mode: "watch", seed }))
          : playable && !cannotSeek && button("Play", "Play a new game yourself", () => newGame({ mode: "play" })))}
      <IconButton icon="menu" label="More" popoverTarget="menu" />
      <nav
        id="menu"
        className="menu"
        popover="auto"
        aria-label="More"
        onClickCapture={({ currentTarget }) => setTimeout(() => currentTarget.hidePopover())}
      >
        {!cannotStart && button("New game", "The same scenario with another seed", () => newGame({}))}
        {playable &&
          !hasOtherSeats &&
          !cannotSeek &&
          button("Play as…", "Choose whom to play in a new game", () => askWhomToPlay(run))}
        {mode === "play" &&
          !cannotStart &&
          button(realtime ? "Play in turns" : "Play in real time", "Starts a new game", () =>
            newGame({ realtime: !realtime }),
          )}
        {recordingUrl !== undefined && cannotRecord === undefined ? (
          <a className="button" href={recordingUrl} download>
            {recording}
          </a>
        ) : (
          button(recording, cannotRecord, () => run.send({ type: "download" }))
        )}
        {children}
        {button("Keys", undefined, () => document.querySelector<HTMLDialogElement>("#shortcuts")?.showModal())}
      </nav>
      <PlayAs {...{ run, newGame }} />
      <dialog id="shortcuts" aria-label="Keys">
        <dl>
          {SHORTCUTS.map(([keys, meaning]) => (
            <div key={keys} className="shortcut">
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <Button onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}>Close</Button>
      </dialog>
    </>
  );
}
