import { LineError, messageOf } from "../../../core/errors.js";
import { type Entry, Level, whyNotEditable } from "../level.js";
import { LevelText } from "../level-text.js";
import type { Contents, Opening } from "../protocol.js";
import { ask, trouble } from "./api.js";

const MAX_UNDO = 300;
/** A browser stores only a few megabytes. */
const STORED_UNDO_CHARACTERS = 500_000;

/** What survives a reload. */
interface Work {
  readonly text: string;
  /** What the file held when the text was last in step with it. */
  readonly base: Contents;
  readonly past: readonly string[];
  readonly future: readonly string[];
}

export interface State extends Work {
  /** That of the text or, while it is `broken`, of the last one that was not. */
  readonly level: Level;
  readonly broken?: string;
  /** What the file holds, when both it and the text have changed. */
  readonly clash?: string;
  /** Why the file cannot be seen just now. */
  readonly cutOff?: string;
}

/** The text being edited, its history, and how it stands with the file. */
export class Workspace {
  state: State;
  /** Whether it began from unsaved work that another tab left. */
  readonly isRecovered: boolean;
  private parsed: LevelText | undefined;
  /** The last `base` that was not empty. */
  private lastBase: string | undefined;
  private isStored = true;
  private readonly inTurn = queue();
  /** A queue of its own, so that no edit waits for the server. */
  private readonly withFile = queue();
  private readonly listeners = new Set<() => void>();

  constructor(private readonly opening: Opening) {
    const { contents, start } = opening;
    const fresh = { text: contents?.trim() ? contents : start, base: contents, past: [], future: [] };
    // The tab's own copy comes first, so that two tabs each keep their work. The other outlives a closed tab.
    const [own, left] = [sessionStorage, localStorage].map((storage): Work | null =>
      JSON.parse(storage.getItem(opening.path) ?? "null"),
    );
    const recovered = own === null && left !== null && left.text !== contents;
    this.isRecovered = recovered;
    // One undo then gives up all that was recovered.
    const work = own ?? (recovered ? { ...left, past: [left.base?.trim() ? left.base : start], future: [] } : fresh);
    this.state = { ...work, level: new Level({}) };
  }

  async open(): Promise<this> {
    await this.show(this.state.text, {});
    await this.meet(this.opening.contents);
    return this;
  }

  /** Whether leaving the page would lose work. */
  get isAtRisk(): boolean {
    const { text, base, cutOff } = this.state;
    return text !== base && (!this.isStored || cutOff !== undefined);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Makes one change that can be undone, and returns what `change` does. */
  edit<Result>(change: (level: Level) => Result): Promise<Result> {
    return this.inTurn(async () => {
      if (this.parsed === undefined) throw new Error(`Mend the text first. ${this.state.broken}`);
      let result: Result | undefined;
      const edited = await this.parsed.edited((document: Entry) => {
        result = change(new Level(document));
      });
      await this.push(edited.text, {}, edited);
      return result as Result;
    });
  }

  /** With `amend`, it is undone together with the change before it. */
  type(text: string, amend: boolean): Promise<void> {
    return this.inTurn(() => (amend ? this.show(text, { future: [] }) : this.push(text)));
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      const { text, past, future } = this.state;
      if (past.length > 0)
        await this.show(past[past.length - 1], { past: past.slice(0, -1), future: [text, ...future] });
    });
  }

  redo(): Promise<void> {
    return this.inTurn(async () => {
      const { text, past, future } = this.state;
      if (future.length > 0) await this.show(future[0], { past: [...past, text], future: future.slice(1) });
    });
  }

  /** False if the file had changed, and so was left alone. */
  save(): Promise<boolean> {
    return this.withFile(async () => {
      const { text, base } = await this.inTurn(async () => this.state);
      const contents: Contents = await (await ask("save", { text, base })).json();
      if (contents === text) this.update({ base: text });
      else await this.inTurn(() => this.meet(contents));
      return contents === text;
    });
  }

  /** Looks at the file. True if a change to it was taken in. */
  look(): Promise<boolean> {
    return this.withFile(async () => {
      try {
        const contents: Contents = await (await ask("file")).json();
        if (this.state.cutOff !== undefined) this.update({ cutOff: undefined });
        return await this.inTurn(() => this.meet(contents));
      } catch (error) {
        this.update({ cutOff: trouble(error) });
        return false;
      }
    });
  }

  /** Ends a clash. The side that is given up can be had back: by undo for the page's, by redo for the file's. */
  settle(keep: "page" | "file"): Promise<void> {
    return this.inTurn(async () => {
      const { clash } = this.state;
      if (clash === undefined) return;
      if (keep === "file") await this.push(clash, { base: clash });
      this.update({ base: clash, clash: undefined, ...(keep === "page" && { future: [clash] }) });
    });
  }

  /** Takes note of what the file holds. True if that has become the text. */
  private async meet(contents: Contents): Promise<boolean> {
    const { text, base, clash, past } = this.state;
    if (contents === (clash ?? base)) return false;
    if (base) this.lastBase = base;
    const isEdited = text !== this.lastBase && (past.length > 0 || this.lastBase !== undefined);
    // A file that is gone or empty has nothing to lose, and may be half way through another program's save.
    const isNews = contents !== null && contents.trim() !== "" && contents !== base && contents !== text;
    const clashes = isNews && isEdited;
    if (isNews && !clashes) await this.push(contents, { base: contents });
    this.update(clashes ? { clash: contents } : { base: contents, clash: undefined });
    return isNews && !clashes;
  }

  private async push(text: string, also: Partial<Work> = {}, parsed?: LevelText): Promise<void> {
    const { text: before, past } = this.state;
    if (text !== before)
      await this.show(text, { ...also, past: [...past, before].slice(-MAX_UNDO), future: [] }, parsed);
  }

  private async show(text: string, history: Partial<Work>, known?: LevelText): Promise<void> {
    try {
      const parsed = known ?? (await LevelText.read(text, this.opening.isJson));
      const objection = whyNotEditable(parsed.value);
      if (objection !== undefined) throw new Error(objection);
      this.parsed = parsed;
      this.update({ ...history, text, level: new Level(parsed.value as Entry), broken: undefined });
    } catch (error) {
      this.parsed = undefined;
      const place = error instanceof LineError ? `Line ${error.line}: ` : "";
      this.update({ ...history, text, broken: place + messageOf(error) });
    }
  }

  private update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
    if ("text" in change || "base" in change) this.store();
  }

  private store(): void {
    const { text, base, past, future } = this.state;
    const steps = Math.ceil(STORED_UNDO_CHARACTERS / (text.length + 1));
    const work = JSON.stringify({ text, base, past: past.slice(-steps), future: future.slice(0, 1) } satisfies Work);
    try {
      const { path } = this.opening;
      // What another tab left there is not this one's to remove.
      const isOwn = [JSON.parse(sessionStorage.getItem(path) ?? "{}").text, text].includes(
        JSON.parse(localStorage.getItem(path) ?? "{}").text,
      );
      sessionStorage.setItem(path, work);
      if (text !== base) localStorage.setItem(path, work);
      else if (isOwn) localStorage.removeItem(path);
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }
}

/** Runs the tasks that it is given one at a time, in order. */
function queue(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
