import { type ReactElement, type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { drawSeed } from "../../../../engine/seeds.js";
import type { Settings, Status } from "../../protocol.js";
import { Button } from "../button.js";
import { Header } from "../panels/header.js";
import { Inspector } from "../panels/inspector.js";
import { Lanes } from "../panels/lanes.js";
import { Log } from "../panels/log.js";
import { Metrics } from "../panels/metrics.js";
import { Options } from "../panels/options.js";
import { Transport } from "../panels/transport.js";
import { useLostFocus } from "../use-lost-focus.js";
import { Board } from "./board.js";
import { AskFirst, useSingleClicks } from "./careful.js";
import { CommandLine } from "./command-line.js";
import { Company } from "./company.js";
import { Dock } from "./dock.js";
import { Ending, type Onward } from "./ending.js";
import { Menu } from "./menu.js";
import { type Carried, useCarried } from "./use-carried.js";
import { type Doubt, useMoves } from "./use-moves.js";
import { useServedAddress } from "./use-served-address.js";
import { type Dealing, type Link, type LiveRun, useStage } from "./use-stage.js";
import "../styles/play.css";
import "../styles/board.css";
import "../styles/panels.css";
import "../styles/lanes.css";
import "../styles/inspector.css";
import "../styles/options.css";

const MODES = { play: "Playing", watch: "Watching", replay: "Replaying" };
const LOST = "It is not finished, and will be lost.";
const NARROW = matchMedia("(max-width: 700px)");
const ONE_WORKER = (
  <p className="one-worker bar fine">
    This page has no shared memory, so one worker runs everyone, and nobody waits for a lock.
  </p>
);

export interface PlayProps {
  /** Where the logo leads. */
  home?: string;
  /** Buttons for the header, and further entries for its menu. */
  tools?: ReactNode;
  menu?(status: Status): ReactNode;
  recordingUrl?: string;
  isServed?: boolean;
  /** What becomes of a game that is left unfinished, if it is not lost. */
  leaving?: string;
  /** Stands above the map. */
  warning?: string;
  /** Where a win leads, if the page knows that and its match does not. */
  onward?: Onward;
  onStatus?(status: Status): void;
}

/** A run, to play or to watch, wherever its stage is. */
export function Play({ link, ...props }: PlayProps & { link: Link }): ReactElement {
  const stage = useStage(link);
  const { view, notice } = stage;
  const carried = useCarried(view);
  useSingleClicks();
  useEffect(() => view && props.onStatus?.(view.status));
  if (view !== undefined) {
    const { title, seed, isShared, gamesBefore } = view.status;
    return (
      <Table
        key={`${title} ${isShared || seed} ${gamesBefore}`}
        run={{ ...stage, view }}
        carried={carried}
        {...props}
      />
    );
  }
  return (
    <>
      <Header title="Warren" home={props.home}>
        {props.tools}
      </Header>
      <main className="waiting" role={notice === undefined ? undefined : "alert"}>
        {notice ?? "Starting…"}
      </main>
    </>
  );
}

function Table({
  run,
  carried,
  isServed = false,
  home,
  tools,
  menu,
  recordingUrl,
  leaving = LOST,
  warning,
  onward,
}: PlayProps & { run: LiveRun; carried: Carried }): ReactElement {
  const { view, send, connected } = run;
  const { status, failure, series } = view;
  const { mode, outcome, revealed } = status;
  const narrow = useSyncExternalStore(onResize, () => NARROW.matches);
  const [doubt, setDoubt] = useState<Doubt>();
  const moves = useMoves(run, setDoubt);
  // The end of a game reveals it, but the panels wait to be asked for, so that nothing moves under the player.
  const [wantsInside, setWantsInside] = useState(revealed && (mode !== "play" || outcome === null));
  useEffect(() => {
    document.getElementById(carried.dealtBy.current ?? "")?.focus();
    carried.dealtBy.current = undefined;
  }, [carried.dealtBy]);
  const main = useLostFocus<HTMLElement>(Boolean(status.gamesBefore));
  const [chosenTab, setTab] = useState(narrow && carried.dealtBy.current !== undefined ? "Options" : undefined);

  const newGame = (changes: Partial<Dealing>): void => {
    const same = {
      seed: drawSeed(),
      mode: mode === "watch" || (mode === "replay" && !status.playable) ? "watch" : "play",
      realtime: status.realtime,
    } as const;
    const proceed = (): void => send({ type: "newGame", ...same, ...changes });
    if (mode !== "play" || status.lastTick === 0 || outcome !== null) proceed();
    else setDoubt({ question: "Leave this game?", warning: leaving, yes: "Leave", proceed });
  };

  useServedAddress(isServed, view, newGame);

  const showsOptions = carried.showsOptions ?? !status.playable;
  const toggleOptions = (): void => {
    carried.setShowsOptions(!showsOptions);
    if (narrow) setTab("Options");
  };
  const changeOptions = (settings: Settings): void => {
    carried.dealtBy.current = document.activeElement?.id;
    // With the same seed, what differs between the two runs is the options' doing.
    newGame({ settings, ...(status.seed !== undefined && { seed: status.seed }) });
  };
  const options = showsOptions && (
    <Options
      controls={view.options}
      settings={view.settings}
      fixed={view.fixed}
      isSettled={!run.busy && doubt === undefined}
      change={changeOptions}
    />
  );
  const inside = revealed && wantsInside;
  const toggleInside = (): void => setWantsInside(!inside);
  const lookAt = (square: number): void => {
    send({ type: "pick", square });
    setWantsInside(true);
    setTab("Creatures");
  };
  const lanes =
    inside &&
    (status.threaded
      ? mode !== "replay" && <Lanes spans={view.lockSpans} discipline={status.discipline} />
      : ONE_WORKER);
  const hasMetrics = inside && series !== undefined && series.points.length > 0;
  const log = (
    <Log
      entries={view.log}
      tick={status.tick}
      paused={status.paused}
      answered={view.answered}
      send={status.prompt === null ? undefined : send}
    />
  );
  const panels = Object.entries({
    Story: narrow && view.log.length > 0 && log,
    Creatures: inside && view.inspected !== null && <Inspector {...run} />,
    Metrics: hasMetrics && <Metrics {...{ series, status, carried }} />,
    Options: narrow && options,
    Lock: narrow && lanes,
  }).filter(([, panel]) => panel);
  const [tab, panel] =
    panels.find(([name]) => name === chosenTab) ??
    panels.find(([name]) => name === "Metrics" && !status.playable) ??
    panels[0] ??
    [];
  const stopped = failure !== null && status.broken === undefined;
  const timed = status.clocked || status.tick < status.lastTick || inside;
  const about = (
    <>
      <span className="mode pill">{status.seat === undefined ? MODES[mode] : `Playing ${status.seat}`}</span>
      {status.seed !== undefined && (
        <span className="facts">
          seed <code>{status.seed}</code> digest <code id="digest">{view.digest}</code>
        </span>
      )}
    </>
  );
  return (
    <>
      <Header {...{ home, about }} title={status.title}>
        {tools}
        {revealed && !narrow && (
          <Button aria-pressed={inside} title="The creatures' minds, the metrics and the lock" onClick={toggleInside}>
            Look inside
          </Button>
        )}
        {!narrow && (
          <Button aria-pressed={showsOptions} onClick={toggleOptions}>
            Options
          </Button>
        )}
        <Menu {...{ run, recordingUrl, newGame }}>
          {revealed && narrow && <Button onClick={toggleInside}>{inside ? "Hide the insides" : "Look inside"}</Button>}
          {narrow && <Button onClick={toggleOptions}>{showsOptions ? "Hide the options" : "Options"}</Button>}
          {menu?.(status)}
        </Menu>
      </Header>
      {(failure !== null || !connected) && (
        <p className="failure scrolls" role="alert">
          {failure ??
            "The connection is lost. Trying again… If Warren was started again, open the new address that it printed."}
        </p>
      )}
      {view.refusal !== undefined && (
        <p className="failure scrolls" role="alert">
          {view.refusal}
        </p>
      )}
      {warning !== undefined && (
        <p className="unsaved bar fine" role="status">
          {warning}
        </p>
      )}
      <main ref={main} tabIndex={-1} className="table" inert={!connected && failure === null}>
        <div className="stage column">
          {status.isShared && mode === "play" && !status.hasEnded && <Company {...run} />}
          <Board {...{ run, moves }} inspecting={inside} onSquare={revealed ? lookAt : undefined} />
          {outcome !== null && !stopped && <Ending {...run} {...{ newGame, onward }} />}
          {outcome === null && !stopped && mode === "play" && <Dock scene={view.scene} moves={moves} />}
          {!stopped && (timed || !narrow) && <Transport {...run} />}
          {!narrow && lanes}
        </div>
        <aside className={tab === "Story" && panels.length === 1 ? "column brief" : "column"}>
          {!narrow && options}
          {panels.length > 1 && (
            <div className="tabs">
              {panels.map(([name]) => (
                <Button key={name} className="flat" aria-pressed={name === tab} onClick={() => setTab(name)}>
                  {name}
                </Button>
              ))}
            </div>
          )}
          {panel}
          {!narrow && view.log.length > 0 && log}
          {!stopped && mode === "play" && <CommandLine {...run} />}
        </aside>
      </main>
      {doubt && <AskFirst doubt={doubt} done={() => setDoubt(undefined)} />}
    </>
  );
}

function onResize(changed: () => void): () => void {
  NARROW.addEventListener("change", changed);
  return () => NARROW.removeEventListener("change", changed);
}
