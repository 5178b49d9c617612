import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import type { Scene } from "../../../../core/scene.js";
import { capitalised, counted } from "../../../../core/words.js";
import { floorPlan } from "../../../layout/floor-plan.js";
import { layOut } from "../../../layout/layout.js";
import type { Exhibit } from "../../page-bundle.js";
import { SchedulerLink } from "../../scheduler/scheduler.js";
import { addressOf } from "../address.js";
import { RasterView } from "../map/raster.js";
import { Terrain } from "../map/terrain.js";
import { markerOf } from "../map/things.js";
import { Tokens } from "../map/tokens.js";
import { Header } from "../panels/header.js";
import { useListener } from "../use-listener.js";
import type { KeptWin } from "../worker/messages.js";
import { NEW_GAME } from "./destination.js";
import { InProgress } from "./in-progress.js";
import type { SavedGames } from "./saved-games.js";
import type { Wins } from "./wins.js";
import "../styles/gallery.css";

/** How much of a map a cover shows, so that it gives little away. */
const COVER = { width: 520, height: 290 };

interface Props {
  exhibits: readonly Exhibit[];
  games: SavedGames;
  wins: Wins;
  opener: ReactNode;
  /** What was wrong with the address. */
  fault: string | undefined;
}

export function Gallery({ exhibits, games, wins, opener, fault }: Props): ReactElement {
  const unfinished = () => games.all().filter(({ finished }) => !finished);
  const [entries, setEntries] = useState(unfinished);
  // This also draws a win from another tab.
  useListener("storage", () => setEntries(unfinished()));
  const discard = (id: string): void => {
    games.discard(id);
    setEntries(unfinished());
  };
  const summaries = new Map(exhibits.map(({ game, gameSummary }) => [game, gameSummary]));
  return (
    <>
      <Header title="Warren">{opener}</Header>
      {fault !== undefined && (
        <p className="failure" role="alert">
          {fault}
        </p>
      )}
      <main className="gallery scrolls">
        <div className="welcome row wraps soft">
          <p>
            <b>Worlds of rooms and creatures.</b> Play one, or watch it play itself. It all runs in this page, and a
            link deals a friend the same game.
          </p>
          <SchedulerLink />
        </div>
        {entries.length > 0 && <InProgress entries={entries} discard={discard} />}
        {[...summaries].map(([game, summary]) => (
          <section key={game} aria-label={game}>
            <h2>{game}</h2>
            <p className="summary soft">{capitalised(summary)}.</p>
            <ul>
              {exhibits.map(
                (exhibit) =>
                  exhibit.game === game && (
                    <Card key={exhibit.name} {...exhibit} won={wins.best(exhibit.fingerprint)} />
                  ),
              )}
            </ul>
          </section>
        ))}
      </main>
    </>
  );
}

function Card({ name, description, playable, cover, won }: Exhibit & { won: KeptWin | undefined }): ReactElement {
  return (
    <li className="card box column">
      {cover && <Cover scene={cover} />}
      <div className="heading row wraps">
        <h3>{name}</h3>
        {won && (
          <span className={won.assisted ? "won assisted" : "won"}>
            Won in {counted(won.moves, "move")}
            {won.assisted && ", with help"}
          </span>
        )}
      </div>
      <p className="soft">{description}</p>
      <div className="row">
        {playable && (
          <a
            className="button primary"
            href={addressOf({ scenario: name, game: NEW_GAME })}
            aria-label={`Play ${name}`}
          >
            Play
          </a>
        )}
        <a
          className={playable ? "button" : "button primary"}
          href={addressOf({ scenario: name, mode: "watch" })}
          aria-label={`Watch ${name}`}
        >
          Watch
        </a>
      </div>
    </li>
  );
}

function Cover({ scene }: { scene: Scene }): ReactElement {
  const { look, tokens, raster } = scene;
  const plan = useMemo(() => floorPlan(scene, layOut(scene.places, scene.links)), [scene]);
  const { box } = plan;
  const focus = plan.rooms.get(scene.focus ?? -1) ?? box;
  const edge = (start: number, length: number, shown: number, middle: number): number =>
    length < 1.25 * shown
      ? start + (length - shown) / 2
      : Math.max(start, Math.min(start + length - shown, middle - shown / 2));
  const [x, y] = [edge(box.x, box.width, COVER.width, focus.x), edge(box.y, box.height, COVER.height, focus.y)];
  const still = { plan, sight: box, mark: markerOf([]) };
  return (
    <div className={`cover ${look ?? "plain"}`} inert>
      {raster ? (
        <RasterView raster={raster} scale={0.5} />
      ) : (
        <svg
          className={`ground ${plan.shape.kind}`}
          viewBox={`${x} ${y} ${COVER.width} ${COVER.height}`}
          aria-hidden="true"
        >
          <Terrain {...still} figures={scene.figures} look={look} here={scene.focus} />
          <Tokens {...still} figures={scene.figures} tokens={tokens} far={false} />
        </svg>
      )}
    </div>
  );
}
