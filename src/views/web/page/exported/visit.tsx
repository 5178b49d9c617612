import { type ReactElement, useRef, useState } from "react";
import { drawSeed } from "../../../../engine/seeds.js";
import type { Status } from "../../protocol.js";
import { addressOf } from "../address.js";
import { LocalPlay } from "../local-play.js";
import type { PlayProps } from "../play/play.js";
import type { Saved, Start, World } from "../worker/messages.js";
import { Autosave, type Entry, type SavedGames } from "./saved-games.js";

const KEPT = "It stays among your games in progress.";

interface Props extends PlayProps {
  engine: string;
  games: SavedGames;
  start: Start;
  resumed?: Entry;
  /** The name by which an address asks for a scenario, if this page has it. */
  nameOf(world: World): string | undefined;
}

/** One run after another, with the address and the browser's storage kept in step with them. */
export function Visit({ games, start, resumed, nameOf, ...props }: Props): ReactElement {
  const [autosave] = useState(() => new Autosave(games, resumed));
  const [seed] = useState(() => start.seed ?? drawSeed());
  const [isKept, setKept] = useState(true);
  const world = useRef<World>(undefined);
  const last = useRef("");

  const onSaved = ({ game, gamesBefore }: Saved): void =>
    setKept(autosave.save(world.current as World, game, gamesBefore));
  const onStatus = ({ seed, mode, realtime, revealed }: Status): void => {
    const now = [seed, mode, realtime, revealed, autosave.id].join();
    if (world.current === undefined || last.current === now) return;
    last.current = now;
    if (revealed) games.keepSeen(world.current.fingerprint, seed);
    const scenario = nameOf(world.current);
    if (mode === "replay") return;
    const how = mode === "play" ? (realtime ? "realtime" : undefined) : mode;
    const address = scenario === undefined ? undefined : addressOf({ scenario, seed, mode: how });
    // The address is for sharing. Which game this tab plays is kept beside it, where a reload finds it.
    history.replaceState(mode === "play" ? { game: autosave.id } : null, "", address);
  };
  return (
    <LocalPlay
      {...start}
      {...props}
      seed={seed}
      saved={resumed}
      leaving={isKept ? KEPT : undefined}
      warning={isKept ? undefined : "This browser is not saving the game: its storage is blocked or full."}
      onWorld={(opened) => {
        world.current = opened;
      }}
      onSaved={onSaved}
      onStatus={onStatus}
    />
  );
}
