import { type ReactElement, useRef, useState } from "react";
import { drawSeed } from "../../../../engine/seeds.js";
import type { Exhibit } from "../../page-bundle.js";
import type { Status } from "../../protocol.js";
import { addressOf, goTo, settingParts } from "../address.js";
import { LocalPlay } from "../local-play.js";
import type { PlayProps } from "../play/play.js";
import type { Saved, Start, World } from "../worker/messages.js";
import { NEW_GAME } from "./destination.js";
import { Autosave, type Entry, type SavedGames } from "./saved-games.js";
import type { Wins } from "./wins.js";

const KEPT = "It stays among your games in progress.";

interface Props extends PlayProps {
  engine: string;
  games: SavedGames;
  wins: Wins;
  start: Start;
  resumed?: Entry;
  /** The scenario as this page has it, if it does. */
  exhibitOf(world: World): Exhibit | undefined;
}

/** One run after another, with the address and the browser's storage kept in step with them. */
export function Visit({ games, wins, start, resumed, exhibitOf, ...props }: Props): ReactElement {
  const [autosave] = useState(() => new Autosave(games, resumed));
  const [seed] = useState(() => start.seed ?? drawSeed());
  const [isKept, setKept] = useState(true);
  const world = useRef<World>(undefined);
  const last = useRef("");
  const [next, setNext] = useState<string>();
  const goOn = (): void => goTo(addressOf({ scenario: next, game: NEW_GAME }));

  const onSaved = ({ game, gamesBefore, won }: Saved): void => {
    const played = world.current as World;
    if (won !== undefined) wins.keep(played.fingerprint, won);
    setKept(autosave.save(played, game, gamesBefore));
  };
  const onStatus = ({ seed, seat, mode, realtime, revealed }: Status): void => {
    const now = [seed, seat, mode, realtime, revealed, autosave.id, world.current?.fingerprint].join();
    if (world.current === undefined || last.current === now) return;
    last.current = now;
    if (revealed && seed !== undefined) games.keepSeen((world.current.origin ?? world.current).fingerprint, seed);
    const scenario = exhibitOf(world.current)?.name;
    if (mode === "replay") return;
    const how = mode === "play" ? (realtime ? "realtime" : undefined) : mode;
    const set = settingParts(world.current.origin?.settings ?? {});
    const address = scenario === undefined ? undefined : addressOf({ scenario, seed, as: seat, mode: how, ...set });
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
        setNext(exhibitOf(opened)?.next);
      }}
      onward={next === undefined ? undefined : { name: next, go: goOn }}
      onSaved={onSaved}
      onStatus={onStatus}
    />
  );
}
