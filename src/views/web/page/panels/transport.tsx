import { type ReactElement, useState } from "react";
import { grouped } from "../../../../core/words.js";
import type { Speed } from "../../protocol.js";
import { Button, IconButton } from "../button.js";
import type { LiveRun } from "../play/use-stage.js";
import { useKeys } from "../use-keys.js";
import { useTimeout } from "../use-timeout.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 60];
/** How long the timeline's thumb waits for a tick that it asked for, before it goes back to the one being shown. */
const SEEK_PATIENCE_MS = 1500;

/** Pause, step, speed, the timeline and "Play from here". */
export function Transport({ view: { status }, send, notify }: LiveRun): ReactElement {
  const { tick, lastTick, outcome, mode, cannotSeek, cannotFork, cannotPace, broken } = status;
  const clocked = status.clocked || tick < lastTick;
  const [wanted, setWanted] = useState<number>();
  if (wanted === tick) setWanted(undefined);
  useTimeout(wanted, SEEK_PATIENCE_MS, () => setWanted(undefined));

  const shown = wanted ?? tick;
  const inPast = tick < lastTick;
  const canGoOn = inPast || (clocked && outcome === null && mode !== "replay" && broken === undefined);
  const running = clocked && !status.paused && canGoOn;
  const seek = (to: number): void => {
    if (cannotSeek === undefined) setWanted(to);
    send({ type: "seek", tick: to });
  };
  const toggle = (): void => send({ type: running ? "pause" : "resume" });
  const back = (): void => seek(Math.max(0, shown - 1));
  const step = (): void => send({ type: "step" });
  const own = status.speed === "max" ? [] : [status.speed];
  const speeds: Speed[] = [...[...new Set([...SPEEDS, ...own])].sort((a, b) => a - b), "max"];
  const setSpeed = (index: number): void => send({ type: "speed", speed: speeds[index] ?? status.speed });
  const speedIndex = speeds.indexOf(status.speed);
  useKeys({
    ",": back,
    ".": canGoOn ? step : undefined,
    ...(clocked && { " ": toggle, "[": () => setSpeed(speedIndex - 1), "]": () => setSpeed(speedIndex + 1) }),
  });

  const clock = (
    <span className="clock soft">
      Tick <b id="tick">{grouped(tick)}</b> of {grouped(lastTick)}
    </span>
  );
  if (cannotPace !== undefined) {
    return (
      <section className="transport bar row" aria-label="Time">
        {clock}
      </section>
    );
  }
  return (
    <section className="transport bar row wraps" aria-label="Time">
      <IconButton icon="back" label="Step back" shortcut="," disabled={tick === 0} onClick={back} />
      {clocked && (
        <IconButton
          className="bare primary"
          icon={running ? "pause" : "play"}
          label={running ? "Pause" : "Go on"}
          shortcut="Space"
          disabled={!canGoOn}
          onClick={toggle}
        />
      )}
      <IconButton icon="step" label="Step" shortcut="." disabled={!canGoOn} onClick={step} />
      <input
        type="range"
        aria-label="Timeline"
        title={cannotSeek}
        max={lastTick}
        value={shown}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
      {clock}
      {clocked && (
        <select aria-label="Speed" value={speedIndex} onChange={(event) => setSpeed(Number(event.target.value))}>
          {speeds.map((speed, index) => (
            <option key={speed} value={index}>
              {speed === "max" ? "Full speed" : `${speed} a second`}
            </option>
          ))}
        </select>
      )}
      {status.playable && !status.hasOtherSeats && (mode !== "play" || inPast) && (
        <Button
          icon="fork"
          title={cannotFork ?? "Take over the player at this tick. What came after is dropped."}
          aria-disabled={cannotFork !== undefined}
          onClick={() => (cannotFork === undefined ? send({ type: "fork" }) : notify(cannotFork))}
        >
          Play from here
        </Button>
      )}
    </section>
  );
}
