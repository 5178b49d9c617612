import type { SavedGame } from "../worker/messages.js";

const VERSION = 1;
const MAX_SEEN = 200;

/** What the browser keeps for one scenario. */
interface Shelf {
  /** The last game that was played. */
  readonly game?: SavedGame & { readonly seed: number };
  /** The seeds whose worlds have been revealed. */
  readonly seen: readonly number[];
}

// A browser may refuse storage, or have no room left. The game then goes on without it.

export function readShelf(fingerprint: string): Shelf {
  try {
    const { version, game, seen } = JSON.parse(localStorage.getItem(`warren ${fingerprint}`) ?? "{}");
    return version === VERSION
      ? { game: Array.isArray(game?.steps) ? game : undefined, seen: [...seen] }
      : { seen: [] };
  } catch {
    return { seen: [] };
  }
}

export function keepGame(fingerprint: string, seed: number, game: SavedGame): void {
  const shelf = readShelf(fingerprint);
  // Merely to open another seed costs nobody their game.
  if (game.steps.length > 0 || shelf.game?.seed === seed) write(fingerprint, { ...shelf, game: { ...game, seed } });
}

export function keepSeen(fingerprint: string, seed: number): void {
  const shelf = readShelf(fingerprint);
  if (!shelf.seen.includes(seed)) write(fingerprint, { ...shelf, seen: [...shelf.seen, seed].slice(-MAX_SEEN) });
}

/** The seed of a game that was begun and has not ended. */
export function unfinishedSeed({ game, seen }: Shelf): number | undefined {
  return game && game.steps.length > 0 && !seen.includes(game.seed) ? game.seed : undefined;
}

function write(fingerprint: string, shelf: Shelf): void {
  try {
    localStorage.setItem(`warren ${fingerprint}`, JSON.stringify({ version: VERSION, ...shelf }));
  } catch {}
}
