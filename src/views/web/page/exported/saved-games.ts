import type { Step } from "../../../../engine/history/step.js";
import type { SavedGame, World } from "../worker/messages.js";
import { read, storedKeys, write } from "./storage.js";

const VERSION = 2;
const PREFIX = "warren game ";
/** Games that have ended are kept only so that a reload shows their ending. */
const MAX_FINISHED = 20;
const MAX_SEEN = 200;

/** One game, as the browser keeps it. It holds its scenario only if the page that saved it does not. */
export interface Entry extends SavedGame, Pick<World, "name" | "fingerprint"> {
  readonly id: string;
  readonly scenario?: unknown;
  readonly savedAtMs: number;
}

/** What is kept for each scenario, in the format of version 1. Its `game` is only ever read. */
interface ScenarioRecord {
  readonly game?: Pick<SavedGame, "seed" | "steps" | "assistedAt">;
  /** The seeds whose worlds have been revealed. */
  readonly seen: readonly number[];
}

/** The games that one exported file can play. Each has a key of its own, as all tabs and local files share one storage. */
export class SavedGames {
  private readonly prefix: string;

  /** `code` tells files with other `--load` code apart. `worlds` are the file's own scenarios. */
  constructor(
    code: string,
    private readonly worlds: readonly Omit<World, "scenario">[],
  ) {
    this.prefix = `${PREFIX}${code} `;
  }

  /** The latest first. */
  all(): Entry[] {
    const stored = storedKeys().flatMap((key) => (key.startsWith(this.prefix) ? (this.read(key) ?? []) : []));
    const early = this.ofVersion1().filter(({ id }) => !stored.some((entry) => entry.id === id));
    return [...stored, ...early]
      .filter((entry) => entry.steps.length > 0 && (entry.scenario !== undefined || this.isOwn(entry)))
      .sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  find(id: string): Entry | undefined {
    const entry = this.read(this.prefix + id) ?? this.ofVersion1().find((early) => early.id === id);
    return entry?.steps.length ? entry : undefined;
  }

  /** False if the browser refuses storage, or has no room left. */
  keep(id: string, { name, fingerprint, scenario }: World, game: SavedGame): boolean {
    if (game.steps.length === 0) {
      this.discard(id);
      return true;
    }
    if (game.finished) {
      const finished = this.all().filter((entry) => entry.finished);
      for (const old of finished.slice(MAX_FINISHED)) this.discard(old.id);
    }
    const entry: Entry = { ...game, name, fingerprint, id, savedAtMs: Date.now() };
    return write(this.prefix + id, { version: VERSION, ...entry, scenario: this.isOwn(entry) ? undefined : scenario });
  }

  discard(id: string): void {
    const early = this.ofVersion1().find((entry) => entry.id === id);
    // Other files may still play a game of version 1, so an empty entry hides it.
    write(this.prefix + id, early && { version: VERSION, ...early, steps: [] });
  }

  seen(fingerprint: string): readonly number[] {
    return recordOf(fingerprint).seen;
  }

  keepSeen(fingerprint: string, seed: number): void {
    const { game, seen } = recordOf(fingerprint);
    if (!seen.includes(seed))
      write(`warren ${fingerprint}`, { version: 1, game, seen: [...seen, seed].slice(-MAX_SEEN) });
  }

  private isOwn({ fingerprint }: Pick<World, "fingerprint">): boolean {
    return this.worlds.some((world) => world.fingerprint === fingerprint);
  }

  private read(key: string): Entry | undefined {
    const entry = read<Entry>(key, VERSION);
    return Array.isArray(entry?.steps) ? entry : undefined;
  }

  private ofVersion1(): Entry[] {
    return this.worlds.flatMap(({ name, fingerprint }) => {
      const { game, seen } = recordOf(fingerprint);
      if (game === undefined) return [];
      const id = `${fingerprint}-${game.seed}-${game.steps.at(-1)?.digest}`;
      const finished = seen.includes(game.seed);
      return { ...game, id, name, fingerprint, finished, realtime: false, savedAtMs: 0 };
    });
  }
}

/** Saves what one tab plays. Whenever a save would lose moves, but for an undo of the tab's own, it takes a new entry. */
export class Autosave {
  id: string;
  private last: { readonly game: SavedGame; readonly gamesBefore: number } | undefined;

  constructor(
    private readonly games: SavedGames,
    resumed: Entry | undefined,
  ) {
    this.id = resumed?.id ?? drawId();
  }

  /** `gamesBefore` counts the games that the tab has started before this one. False if the game could not be kept. */
  save(world: World, game: SavedGame, gamesBefore: number): boolean {
    const { last } = this;
    this.last = { game, gamesBefore };
    if (last !== undefined && last.gamesBefore !== gamesBefore) this.id = drawId();
    const stored = this.games.find(this.id);
    if (stored !== undefined) {
      if (isSame(stored, game)) return true;
      const isOwn = last !== undefined && isSame(stored, last.game);
      const lost = stored.steps.slice(sharedSteps(stored, game));
      if (isOwn ? lost.filter(isByHuman).length > 1 : lost.length > 0) this.id = drawId();
    }
    return this.games.keep(this.id, world, game);
  }
}

function drawId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function isByHuman(step: Step): boolean {
  return (
    step.kind !== "tick" ||
    (step.command !== undefined && !step.idle) ||
    step.others?.some(({ idle }) => !idle) === true
  );
}

function sharedSteps(one: SavedGame, other: SavedGame): number {
  const differs = one.steps.findIndex((step, i) => JSON.stringify(step) !== JSON.stringify(other.steps[i]));
  return differs < 0 ? one.steps.length : differs;
}

function isSame(one: SavedGame, other: SavedGame): boolean {
  const facts = (game: SavedGame): string => [game.steps.length, game.assistedAt, game.finished, game.realtime].join();
  return facts(one) === facts(other) && sharedSteps(one, other) === one.steps.length;
}

function recordOf(fingerprint: string): ScenarioRecord {
  const { game, seen } = read<ScenarioRecord>(`warren ${fingerprint}`, 1) ?? {};
  return { game: Array.isArray(game?.steps) ? game : undefined, seen: Array.isArray(seen) ? seen : [] };
}
