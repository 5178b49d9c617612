// What the browser keeps of the work on one file.
//
// Each page writes its unsaved work to a key of its own in `localStorage`, "PATH//ID", and holds a Web Lock of that
// name for as long as it lives. So a draft whose lock is free was left by a tab that has closed. The page's work is
// also in `sessionStorage` under "PATH", with its history, which is how a reload finds it.
//
// Version 1 has no `version`, `time` or `typing`, and its one draft of a file has the key "PATH".
import type { Thing } from "../level.js";
import type { Contents } from "../protocol.js";
import type { Typing } from "./typing.js";

const VERSION = 2;

/** Identities last only as long as the page, so a stored owner goes by its number in the draft's text. */
export interface StoredTyping extends Omit<Typing, "owner"> {
  /** Null if it is gone. */
  readonly owner: Thing | "level" | "options" | null;
}

export interface Draft {
  readonly text: string;
  /** What the file held when the text was last in step with it. */
  readonly base: Contents;
  readonly typing: readonly StoredTyping[];
  readonly past: readonly string[];
  readonly future: readonly string[];
  /** When it was stored, in milliseconds since 1970. */
  readonly time?: number;
}

/** A draft that no open tab is working on. */
export interface LeftDraft extends Draft {
  readonly key: string;
}

/** A browser may refuse storage, or have no room left. Nothing is then found, and a write returns false. */
export class Drafts {
  private readonly key: string;

  constructor(private readonly path: string) {
    this.key = this.newKey();
  }

  /** Marks this page's draft as in use, until the page closes. */
  async hold(): Promise<void> {
    await new Promise<void>((held, failed) => {
      const forEver = (): Promise<never> => new Promise(() => held());
      navigator.locks.request(this.key, forEver).catch(failed);
    }).catch(() => {});
  }

  /** What this tab had before it was reloaded. */
  own(): Draft | undefined {
    return attempt(() => parsed(sessionStorage.getItem(this.path)));
  }

  /** The newest first. */
  async left(): Promise<LeftDraft[]> {
    const isOfFile = (key: string): boolean => key === this.path || key.startsWith(`${this.path}//`);
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => isOfFile(key) && key !== this.key) ?? [];
    if (keys.length === 0) return [];
    const locks = await navigator.locks?.query().catch(() => undefined);
    return keys
      .filter((key) => !locks?.held?.some(({ name }) => name === key))
      .flatMap((key) => {
        const draft = attempt(() => parsed(localStorage.getItem(key)));
        return draft ? [{ ...draft, key }] : [];
      })
      .sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
  }

  /** Stores this page's work. It outlives the tab if it is unsaved, and the result says whether it will. */
  keep(draft: Draft, isUnsaved: boolean): boolean {
    if (!isUnsaved) this.remove(this.key);
    const isKept = isUnsaved && this.write(this.key, draft);
    // If there is no room for it, a reload must not find an older one.
    attempt(() => sessionStorage.removeItem(this.path));
    attempt(() => sessionStorage.setItem(this.path, printed(draft)));
    return isKept;
  }

  /** Stores work as if a tab had been closed on it. */
  leave(draft: Draft): boolean {
    return this.write(this.newKey(), draft);
  }

  remove(key: string): void {
    attempt(() => localStorage.removeItem(key));
  }

  private write(key: string, draft: Draft): boolean {
    const stored = printed({ ...draft, past: [], future: [] });
    return attempt(() => [localStorage.setItem(key, stored)]) !== undefined;
  }

  private newKey(): string {
    return `${this.path}//${crypto.randomUUID()}`;
  }
}

function printed(draft: Draft): string {
  return JSON.stringify({ ...draft, version: VERSION, time: Date.now() });
}

function parsed(stored: string | null): Draft | undefined {
  const { version = 1, text, base, typing = [], past, future, time } = JSON.parse(stored ?? "{}");
  const isSound = version <= VERSION && typeof text === "string" && [typing, past, future].every(Array.isArray);
  return isSound ? { text, base, typing, past, future, time } : undefined;
}

function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
