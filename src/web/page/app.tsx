import type { ReactElement } from "react";
import { MapView } from "./map/map-view.js";
import { Commands } from "./panels/commands.js";
import { Header } from "./panels/header.js";
import { Inspector } from "./panels/inspector.js";
import { Lanes } from "./panels/lanes.js";
import { Log } from "./panels/log.js";
import { Transport } from "./panels/transport.js";
import { useStage } from "./use-stage.js";

export function App(): ReactElement {
  const { view, connected, notice, completions, send } = useStage();
  if (view === undefined) return <p className="waiting">Connecting to Warren…</p>;
  const { status } = view;
  const steerable = view.failure === null;
  const alert =
    view.failure ??
    notice ??
    (connected ? undefined : "The connection is lost. Trying again… Is Warren still running?");
  return (
    <>
      <Header title={status.title} />
      <main inert={!connected && steerable}>
        <div className="stage">
          <MapView key={`${status.title} ${status.seed}`} scene={view.scene} />
          {steerable && <Transport status={status} send={send} />}
          <Lanes spans={view.lockSpans} revealed={status.revealed} />
        </div>
        <aside>
          <Inspector view={view} send={send} />
          <Log entries={view.log} tick={status.tick} />
          {steerable && status.mode === "play" && <Commands view={view} completions={completions} send={send} />}
        </aside>
      </main>
      {alert !== undefined && (
        <p className="notice" role="alert">
          {alert}
        </p>
      )}
    </>
  );
}
