import { type ReactElement, useRef, useState } from "react";
import { quote, unknownName } from "../../../core/words.js";
import { drawSeed } from "../../../engine/seeds.js";
import { decodeText } from "../../../scenario/text.js";
import type { Cargo, Exhibit } from "../../cargo.js";
import type { Status } from "../../protocol.js";
import { SchedulerLink, SchedulerPage } from "../../scheduler/scheduler.js";
import { addressOf, useAddress } from "../address.js";
import { Button } from "../button.js";
import { LocalPlay } from "../local-play.js";
import type { PlayProps } from "../play/play.js";
import { Gallery } from "./gallery.js";
import { keepGame, keepSeen, readShelf, unfinishedSeed } from "./storage.js";

type Opened = NonNullable<Cargo["recording"]>;

export async function unpack(packed: string): Promise<Cargo> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The page of `warren export`. Its address says what is shown. */
export function Exported({ cargo }: { cargo: Cargo }): ReactElement {
  const { exhibits, puzzles } = cargo;
  const { params, visit } = useAddress();
  const [engine] = useState(() => URL.createObjectURL(new Blob([cargo.engine], { type: "text/javascript" })));
  const [opened, setOpened] = useState<Opened & { count: number }>();
  const open = (recording: Opened): void => {
    setOpened({ ...recording, count: (opened?.count ?? 0) + 1 });
    location.hash = "recording";
  };
  const opener = <OpenRecording open={open} />;
  const menu = ({ schedulable }: Status): ReactElement => (
    <>
      {opener}
      {schedulable && <SchedulerLink />}
    </>
  );
  if (params.has("scheduler")) return <SchedulerPage puzzles={puzzles} home="#" />;
  if (params.has("recording") && opened !== undefined)
    return <LocalPlay key={`opened ${opened.count}`} {...{ engine, menu }} home="#" recording={opened} />;

  const [name, seed] = [params.get("scenario"), params.get("seed")];
  const exhibit =
    exhibits.find((each) => each.name === name) ?? (name === null && exhibits.length === 1 ? exhibits[0] : undefined);
  const isSeed = seed === null || (/^\d+$/.test(seed) && Number.isSafeInteger(Number(seed)));
  if (exhibit === undefined || !isSeed) {
    const names = exhibits.map((each) => each.name);
    const unknown = name === null ? undefined : unknownName("scenario", name, names);
    const fault = isSeed ? unknown : `The seed must be a whole number from 0 to 2^53-1, not ${quote(seed)}.`;
    return <Gallery {...{ exhibits, opener, fault }} />;
  }
  return (
    <Visit key={visit} {...{ cargo, exhibit, params, engine, menu }} home={exhibits.length > 1 ? "#" : undefined} />
  );
}

interface VisitProps extends PlayProps {
  cargo: Cargo;
  exhibit: Exhibit;
  params: URLSearchParams;
  engine: string;
}

/** One scenario, with the address and the browser's storage kept in step with it. */
function Visit({ cargo, exhibit: { name, scenario, fingerprint }, params, ...props }: VisitProps): ReactElement {
  const [start] = useState(() => {
    const shelf = readShelf(fingerprint);
    const watches = params.get("mode") === "watch";
    const given = params.has("seed") ? Number(params.get("seed")) : cargo.seed;
    const seed = given ?? (watches ? undefined : unfinishedSeed(shelf)) ?? drawSeed();
    const saved = shelf.game?.seed === seed ? shelf.game : undefined;
    const recording = params.has("seed") ? undefined : cargo.recording;
    const mode = watches ? ("watch" as const) : ("play" as const);
    return { scenario, recording, seed, mode, saved, seen: shelf.seen, realtime: params.get("mode") === "realtime" };
  });
  const last = useRef("");
  const onStatus = ({ seed, mode, realtime, revealed }: Status): void => {
    const how = mode === "play" ? (realtime ? "realtime" : undefined) : mode;
    const address = addressOf({ scenario: name, seed, mode: how });
    if (last.current === address + revealed) return;
    last.current = address + revealed;
    if (revealed) keepSeen(fingerprint, seed);
    if (mode !== "replay") history.replaceState(null, "", address);
  };
  return (
    <LocalPlay {...start} {...props} onStatus={onStatus} onSaved={(seed, game) => keepGame(fingerprint, seed, game)} />
  );
}

function OpenRecording({ open }: { open(recording: Opened): void }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const read = async (file: File): Promise<void> => {
    open({ name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) });
  };
  return (
    <>
      <Button onClick={() => input.current?.click()}>Open a recording</Button>
      <input ref={input} type="file" hidden onChange={({ target }) => target.files?.[0] && read(target.files[0])} />
    </>
  );
}
