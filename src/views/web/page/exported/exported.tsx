import { type ReactElement, useRef, useState } from "react";
import { decodeText } from "../../../../scenario/text.js";
import type { Exhibit, PageBundle } from "../../page-bundle.js";
import type { Status } from "../../protocol.js";
import { SchedulerLink, SchedulerPage } from "../../scheduler/scheduler.js";
import { goTo, useAddress } from "../address.js";
import { Button } from "../button.js";
import type { World } from "../worker/messages.js";
import { destinationOf, GAMES } from "./destination.js";
import { Gallery } from "./gallery.js";
import { SavedGames } from "./saved-games.js";
import { Visit } from "./visit.js";
import { Wins } from "./wins.js";

type Opened = NonNullable<PageBundle["recording"]>;

export async function unpack(packed: string): Promise<PageBundle> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The page of `warren export`. Its address says what is shown. */
export function Exported({ bundle }: { bundle: PageBundle }): ReactElement {
  const { exhibits, puzzles } = bundle;
  const { params, visit } = useAddress();
  const [engine] = useState(() => URL.createObjectURL(new Blob([bundle.engine], { type: "text/javascript" })));
  const [games] = useState(() => new SavedGames(bundle.code, exhibits));
  const [wins] = useState(() => new Wins(bundle.code));
  const [opened, setOpened] = useState<Opened>();
  const open = (recording: Opened): void => {
    setOpened(recording);
    goTo("#recording");
  };
  const opener = <OpenRecording open={open} />;
  const menu = ({ schedulable }: Status): ReactElement => (
    <>
      <a className="button" href={GAMES}>
        Games in progress
      </a>
      {opener}
      {schedulable && <SchedulerLink />}
    </>
  );
  if (params.has("scheduler")) return <SchedulerPage puzzles={puzzles} home="#" />;

  const wanted = destinationOf(params, bundle, games, wins, opened);
  if ("fault" in wanted) return <Gallery key={visit} {...{ exhibits, games, wins, opener }} fault={wanted.fault} />;
  const exhibitOf = ({ name, ...world }: World): Exhibit | undefined => {
    const { fingerprint } = world.origin ?? world;
    const alike = exhibits.filter((exhibit) => exhibit.fingerprint === fingerprint);
    return alike.find((exhibit) => exhibit.name === name) ?? alike.at(0);
  };
  const gallery = exhibits.length > 1 || params.has("recording") ? "#" : undefined;
  const home = bundle.isChain ? GAMES : gallery;
  return <Visit key={visit} {...wanted} {...{ engine, games, wins, menu, home, exhibitOf }} />;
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
