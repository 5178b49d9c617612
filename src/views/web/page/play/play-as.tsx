import type { ReactElement } from "react";
import type { NewGame } from "../../../../match/plan.js";
import { Button } from "../button.js";
import type { LiveRun } from "./use-stage.js";

const DIALOG = "play-as";

/** The names of the creatures are a small secret, so they are fetched only for one who asks. */
export function askWhomToPlay({ send }: LiveRun): void {
  send({ type: "roster" });
  document.querySelector<HTMLDialogElement>(`#${DIALOG}`)?.showModal();
}

export function PlayAs({ run, newGame }: { run: LiveRun; newGame(changes: Partial<NewGame>): void }): ReactElement {
  return (
    <dialog id={DIALOG} aria-label="Play as">
      <p>Whom will you play? This starts a new game, and everyone else acts alone.</p>
      <form method="dialog" className="row wraps">
        {run.roster.map(({ creature, title }) => (
          <Button key={creature} type="submit" onClick={() => newGame({ mode: "play", creature })}>
            {title}
          </Button>
        ))}
        <Button type="submit" className="flat">
          Cancel
        </Button>
      </form>
    </dialog>
  );
}
