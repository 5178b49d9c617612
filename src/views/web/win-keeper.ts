import type { Scenario } from "../../core/game.js";
import type { RemoteSeat } from "../../match/remote.js";
import { hasWonLevel } from "../../match/win.js";
import type { Win } from "./protocol.js";

/** How long the search for a shortest way may take. The page does not wait for it. */
export const SHORTEST_MS = 10_000;

/** Finds, on another thread, how many moves the shortest win takes. Undefined if that is not proved. */
export type FindShortest = (scenario: Scenario, seed: number) => Promise<number | undefined>;

/** What a page says of its player's win. */
export class WinKeeper {
  /** For the last outcome that was reported. */
  win: Win | undefined;
  private search: { readonly gamesBefore: number; shortest?: number } | undefined;

  constructor(
    private readonly seat: RemoteSeat,
    private readonly findShortest: FindShortest,
    private readonly changed: () => void,
  ) {}

  /** Call it for each report that has an outcome. A game's shortest way is looked for once. */
  async judge(): Promise<void> {
    const { status, match } = this.seat;
    const { scenario, seed } = match.plan;
    if (!(await hasWonLevel(match.game, scenario, status))) {
      this.win = undefined;
      return;
    }
    const isNew = this.search?.gamesBefore !== status.gamesBefore;
    if (isNew) this.search = { gamesBefore: status.gamesBefore };
    const { search } = this;
    this.win = {
      shortest: search?.shortest,
      next: match.seats.length > 1 ? undefined : match.hooks.nextLevel?.()?.name,
    };
    if (!isNew) return;
    void this.findShortest(scenario, seed).then((shortest) => {
      if (search === undefined || search !== this.search) return;
      search.shortest = shortest;
      this.win &&= { ...this.win, shortest };
      this.changed();
    });
  }

  /** A win leads on once, however many pages ask. */
  async goOn(): Promise<void> {
    if (this.seat.status.outcome === null || this.win?.next === undefined) return;
    this.win = { shortest: this.win.shortest };
    await this.seat.match.nextLevel();
  }
}
