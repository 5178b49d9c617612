import type { ReactElement } from "react";
import { capitalised, counted } from "../../../../core/words.js";
import type { NewGame } from "../../../../match/plan.js";
import { movesAgainst } from "../../../../match/win.js";
import { Button } from "../button.js";
import { FigureIcon } from "../map/mark.js";
import { useLostFocus } from "../use-lost-focus.js";
import type { LiveRun } from "./use-stage.js";

const PLAIN_ENDINGS: Readonly<Record<string, string>> = { quit: "The game was given up", timeout: "Time is up" };

/** The level that a win leads to. */
export interface Onward {
  readonly name: string;
  go(): void;
}

interface Props extends LiveRun {
  /** From a page that finds the next level itself. Otherwise the win names it. */
  onward: Onward | undefined;
  newGame(changes: Partial<NewGame>): void;
}

/** How the game ended, and what can be done next. */
export function Ending({ view, send, newGame, onward }: Props): ReactElement {
  const { win } = view;
  const { mode, seed, tick, assisted, hasWon, hasLeft, isShared, cannotSeek, cannotStart } = view.status;
  const outcome = view.status.outcome as string;
  const last = outcome in PLAIN_ENDINGS ? undefined : view.scene.moments?.at(-1);
  const word = mode === "play" && ["won", "lost"].includes(outcome) ? (hasWon ? "won" : "lost") : outcome;
  // A word such as "won" speaks for itself, and a single letter names the winner.
  const told = last?.text ?? PLAIN_ENDINGS[outcome] ?? (outcome.length > 1 ? capitalised(word) : `${outcome} wins`);
  const text = hasLeft ? "You have left the game" : told;
  const length = win
    ? movesAgainst(tick, win.shortest, assisted)
    : `After ${counted(tick, "tick")}${assisted ? ", with help" : ""}`;
  const next = win && (win.next === undefined ? onward : { name: win.next, go: () => send({ type: "nextLevel" }) });
  const section = useLostFocus<HTMLElement>();
  const replay = (): void => {
    send({ type: "seek", tick: 0 });
    send({ type: "resume" });
  };
  return (
    <section
      ref={section}
      tabIndex={-1}
      className={`ending bar row wraps ${last?.tone ?? "odd"}`}
      aria-label="The end"
      data-outcome={outcome}
    >
      {last?.figure && <FigureIcon figure={last.figure} colour={last.colour} figures={view.scene.figures} />}
      <p role="status" className="fine">
        <b className="outcome">{text}</b>
        {!hasLeft && length}
      </p>
      <div className="row wraps">
        {next && (
          <Button className="primary" onClick={next.go}>
            Next: {next.name}
          </Button>
        )}
        {cannotStart === undefined && (
          <Button className={next ? undefined : "primary"} onClick={() => newGame({})}>
            New game
          </Button>
        )}
        {mode === "play" && !isShared && (
          <Button title="The same world again, which counts as assisted" onClick={() => newGame({ seed })}>
            Try again
          </Button>
        )}
        {cannotSeek === undefined && <Button onClick={replay}>Watch the replay</Button>}
      </div>
    </section>
  );
}
