import type { KeptWin } from "../worker/messages.js";
import { read, storedKeys, write } from "./storage.js";

const VERSION = 1;

/**
 * The best win of each scenario. A win is written under a key of its own, and only worse ones are then removed, so tabs
 * that win at once cannot lose the best.
 */
export class Wins {
  /** `code` tells files with other `--load` code apart. */
  constructor(private readonly code: string) {}

  /** One without help goes before any with help. */
  best(fingerprint: string): KeptWin | undefined {
    return this.ranked(fingerprint).at(0)?.win;
  }

  keep(fingerprint: string, { moves, assisted }: KeptWin): void {
    write(`${this.prefix(fingerprint)}${moves}${assisted ? " assisted" : ""}`, { version: VERSION, moves, assisted });
    for (const { key } of this.ranked(fingerprint).slice(1)) write(key, undefined);
  }

  private prefix(fingerprint: string): string {
    return `warren win ${this.code} ${fingerprint} `;
  }

  private ranked(fingerprint: string): { key: string; win: KeptWin }[] {
    const keys = storedKeys().filter((key) => key.startsWith(this.prefix(fingerprint)));
    const found = keys.flatMap((key) => {
      const win = read<KeptWin>(key, VERSION);
      return Number.isInteger(win?.moves) && typeof win?.assisted === "boolean" ? { key, win } : [];
    });
    return found.sort((a, b) => Number(a.win.assisted) - Number(b.win.assisted) || a.win.moves - b.win.moves);
  }
}
