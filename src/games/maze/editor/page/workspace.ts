import { LineError, messageOf } from "../../../../core/errors.js";
import { identitiesAfter, keepsNumbers } from "../identities.js";
import { type Entry, type Identities, Level, newIdentity, SORTS, whyNotEditable } from "../level.js";
import { LevelText } from "../level-text.js";
import type { Contents, Opening } from "../protocol.js";
import { ask } from "./api.js";
import { type Draft, Drafts, type LeftDraft } from "./drafts.js";
import { enter, isSameSlot, type Slot, type Typing, textIn } from "./typing.js";

const MAX_UNDO = 300;
/** A browser stores only a few megabytes. */
const STORED_UNDO_CHARACTERS = 500_000;

/** What survives a reload. */
interface Work extends Pick<Draft, "text" | "base" | "past" | "future"> {
  readonly typing: readonly Typing[];
}

/** A text that is known to be a level, with the identities of its things. */
interface Reading {
  readonly parsed?: LevelText;
  readonly identities?: Identities;
}

export interface State extends Work {
  /** That of the text or, while it is `broken`, of the last one that was not. */
  readonly level: Level;
  readonly broken?: string;
  /** What the file holds, when both it and the text have changed. */
  readonly clash?: string;
  /** Why the file cannot be seen just now. */
  readonly cutOff?: string;
  /** The unsaved work of tabs that have closed. */
  readonly left: readonly LeftDraft[];
}

/** The text being edited, its history, and how it stands with the file. */
export class Workspace {
  state: State;
  /** Whether it began from unsaved work that another tab left. */
  isRecovered = false;
  /** The field that was being typed in when the work that it began from was stored. */
  resumed: Slot | undefined;
  private readonly drafts: Drafts;
  /** Those of the latest texts, so that undo and redo need not guess which thing is which. */
  private readonly identitiesByText = new Map<string, Identities>();
  private parsed: LevelText | undefined;
  /** The last `base` that was not empty. */
  private lastBase: string | undefined;
  private isStored = true;
  private readonly inTurn = queue();
  /** A queue of its own, so that no edit waits for the server. */
  private readonly withFile = queue();
  private readonly listeners = new Set<() => void>();

  constructor(private readonly opening: Opening) {
    const { path, contents } = opening;
    this.drafts = new Drafts(path);
    const text = this.textOf(contents);
    this.state = { text, base: contents, typing: [], past: [], future: [], left: [], level: new Level({}) };
  }

  /** Begins from the tab's own work, or else from the newest that a closed tab left, or else from the file. */
  async open(): Promise<this> {
    const { drafts, opening } = this;
    await drafts.hold();
    const own = drafts.own();
    const left = (await drafts.left()).filter((draft) => this.isWorthKeeping(draft, opening.contents));
    this.isRecovered = own === undefined && left.length > 0;
    if (this.isRecovered) await this.takeOver(left[0], opening.contents);
    else if (own === undefined) await this.show(this.state.text, {});
    else {
      // The page that was reloaded left this same work behind.
      const copy = left.find((draft) => isSameWork(draft, own));
      await this.resume(own, opening.contents, copy?.key);
    }
    await this.findLeft();
    return this;
  }

  /** Whether the page holds anything that the file does not. */
  get isUnsaved(): boolean {
    const { text, base, typing } = this.state;
    return text !== base || typing.length > 0;
  }

  /** Whether leaving the page would lose work. */
  get isAtRisk(): boolean {
    return this.hasWork && (!this.isStored || this.opening.isOnChancePort || this.state.cutOff !== undefined);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /**
   * Makes one change that can be undone, and returns what `change` does. It knows things by their numbers in `seen`,
   * so it is refused if those have since come to stand for others.
   */
  edit<Result>(change: (level: Level) => Result, seen: Level = this.state.level): Promise<Result> {
    return this.inTurn(async () => {
      const { identities } = this.state.level;
      if (!SORTS.every((sort) => keepsNumbers(seen.identities[sort], identities[sort]))) {
        throw new Error("The level changed just then, so nothing was done. Try again.");
      }
      return this.apply(change);
    });
  }

  /** Takes note of what a field holds. With undefined, it goes back to what the level has. */
  typeIn({ owner, field }: Slot, text: string | undefined): void {
    const slot = { owner, field };
    const others = this.state.typing.filter((typing) => !isSameSlot(typing, slot));
    const isChanged = text !== undefined && text !== textIn(this.state.level, slot);
    this.update({ typing: isChanged ? [...others, { ...slot, text }] : others });
  }

  /** Puts what has been typed into the level. What the level cannot take stays, with its `refusal`. */
  enterTyping(): Promise<void> {
    return this.inTurn(() => this.enterAll());
  }

  /** Goes on from what a closed tab left. This page's own unsaved work is left in its place. */
  recover(draft: LeftDraft): Promise<void> {
    return this.inTurn(async () => {
      if (this.hasWork && !this.drafts.leave(this.draft())) throw new Error("Save your changes here first.");
      await this.takeOver(draft, this.state.clash ?? this.state.base);
      await this.findLeft();
    });
  }

  discard({ key }: LeftDraft): Promise<void> {
    this.drafts.remove(key);
    return this.inTurn(() => this.findLeft());
  }

  /** With `amend`, it is undone together with the change before it. */
  type(text: string, amend: boolean): Promise<void> {
    return this.inTurn(() => (amend ? this.show(text, { future: [] }) : this.push(text)));
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      const { text, past, future } = this.state;
      if (past.length > 0) await this.revisit(past[past.length - 1], past.slice(0, -1), [text, ...future]);
    });
  }

  redo(): Promise<void> {
    return this.inTurn(async () => {
      const { text, past, future } = this.state;
      if (future.length > 0) await this.revisit(future[0], [...past, text], future.slice(1));
    });
  }

  /** False if the file had changed, and so was left alone. */
  save(): Promise<boolean> {
    return this.withFile(async () => {
      const { text, base } = await this.inTurn(() => this.enterAll().then(() => this.state));
      const contents: Contents = await (await ask("save", { text, base })).json();
      if (contents === text) this.update({ base: text });
      else await this.inTurn(() => this.meet(contents));
      return contents === text;
    });
  }

  /** Looks at the file, and for tabs that have closed. True if a change to the file was taken in. */
  look(): Promise<boolean> {
    return this.withFile(async () => {
      await this.inTurn(() => this.findLeft());
      try {
        const contents: Contents = await (await ask("file")).json();
        if (this.state.cutOff !== undefined) this.update({ cutOff: undefined });
        return await this.inTurn(() => this.meet(contents));
      } catch (error) {
        this.update({ cutOff: messageOf(error) });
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

  /** The text that editing begins from, for a file that holds this. */
  private textOf(contents: Contents): string {
    return contents?.trim() ? contents : this.opening.start;
  }

  /** Whether anything has been done since the last save. A new level is unsaved even before that. */
  private get hasWork(): boolean {
    const { text, base, typing } = this.state;
    return text !== this.textOf(base) || typing.length > 0;
  }

  private isWorthKeeping({ text, base, typing, past, time }: Draft, contents: Contents): boolean {
    // Version 1, which has no time, also stored a new level that was never touched.
    const isUntouched = time === undefined && !base?.trim() && past.every((earlier) => earlier === text);
    return typing.length > 0 || (text !== this.textOf(contents) && !(isUntouched && contents?.trim()));
  }

  private async findLeft(): Promise<void> {
    const found = await this.drafts.left();
    const { clash, base, left: before } = this.state;
    const isHere = (draft: Draft): boolean => this.isStored && isSameWork(draft, this.draft());
    const left = found.filter((draft) => this.isWorthKeeping(draft, clash ?? base) && !isHere(draft));
    for (const draft of found) if (!left.includes(draft)) this.drafts.remove(draft.key);
    if (left.length !== before.length || left.some(({ key }, i) => key !== before[i].key)) this.update({ left });
  }

  private async takeOver(draft: LeftDraft, contents: Contents): Promise<void> {
    await this.resume({ ...draft, past: [this.textOf(draft.base)], future: [] }, contents, draft.key);
    // One undo gives up all that was recovered.
    const saved = this.textOf(this.state.base);
    this.update({ past: saved === this.state.text ? [] : [saved] });
  }

  /** `storedAs` is where the draft was found. It is removed from there once this page has stored it. */
  private async resume(draft: Draft, contents: Contents, storedAs: string | undefined): Promise<void> {
    const { text, base, past, future } = draft;
    this.lastBase = undefined;
    await this.show(text, { base, past, future, typing: [], clash: undefined });
    const { level, broken } = this.state;
    const typing = draft.typing.map(({ owner, ...rest }): Typing => {
      if (typeof owner === "string") return { ...rest, owner };
      return { ...rest, owner: (owner && !broken ? level.identityOf(owner) : undefined) ?? newIdentity() };
    });
    this.update({ typing });
    if (storedAs !== undefined && this.isStored) this.drafts.remove(storedAs);
    this.resumed = typing.at(-1);
    await this.meet(contents);
    await this.enterAll();
  }

  private async enterAll(): Promise<void> {
    for (const typing of this.state.typing) {
      const rest = await this.apply((level) => enter(level, typing)).then(
        () => [],
        (error) => [{ ...typing, refusal: messageOf(error) }],
      );
      this.update({ typing: this.state.typing.flatMap((other) => (other === typing ? rest : [other])) });
    }
  }

  private async apply<Result>(change: (level: Level) => Result): Promise<Result> {
    if (this.parsed === undefined) throw new Error(`Mend the text first. ${this.state.broken}`);
    let { identities } = this.state.level;
    let result: Result | undefined;
    const parsed = await this.parsed.edited((document: Entry) => {
      const level = new Level(document, identities);
      result = change(level);
      identities = level.identities;
    });
    await this.push(parsed.text, {}, { parsed, identities });
    return result as Result;
  }

  /** Takes note of what the file holds. True if that has become the text. */
  private async meet(contents: Contents): Promise<boolean> {
    const { base, clash } = this.state;
    if (contents === (clash ?? base)) return false;
    if (base) this.lastBase = base;
    // A file that is gone or empty has nothing to lose, and may be half way through another program's save.
    const isNews = contents !== null && contents.trim() !== "" && contents !== base && contents !== this.state.text;
    if (isNews && (await this.upsetsTyping(contents))) await this.enterAll();
    const { text, past } = this.state;
    const isEdited = text !== this.lastBase && (past.length > 0 || this.lastBase !== undefined);
    const clashes = isNews && isEdited;
    if (isNews && !clashes) await this.push(contents, { base: contents });
    this.update(clashes ? { clash: contents } : { base: contents, clash: undefined });
    return isNews && !clashes;
  }

  /** Whether another text differs in a field that is being typed in. If not, the typing can go on in that text. */
  private async upsetsTyping(text: string): Promise<boolean> {
    if (this.state.typing.length === 0) return false;
    const other = await this.read(text).catch(() => undefined);
    const { level, typing } = this.state;
    return other === undefined || typing.some((slot) => textIn(other.level, slot) !== textIn(level, slot));
  }

  private async push(text: string, also: Partial<Work> = {}, known?: Reading): Promise<void> {
    const { text: before, past } = this.state;
    if (text !== before)
      await this.show(text, { ...also, past: [...past, before].slice(-MAX_UNDO), future: [] }, known);
  }

  private revisit(text: string, past: Work["past"], future: Work["future"]): Promise<void> {
    return this.show(text, { past, future }, { identities: this.identitiesByText.get(text) });
  }

  private async read(text: string, known: Reading = {}): Promise<{ parsed: LevelText; level: Level }> {
    const parsed = known.parsed ?? (await LevelText.read(text, this.opening.isJson));
    const objection = whyNotEditable(parsed.value);
    if (objection !== undefined) throw new Error(objection);
    const document = parsed.value as Entry;
    const identities = known.identities ?? identitiesAfter(this.state.level, new Level(document));
    return { parsed, level: new Level(document, identities) };
  }

  private async show(text: string, also: Partial<State>, known?: Reading): Promise<void> {
    try {
      const { parsed, level } = await this.read(text, known);
      this.parsed = parsed;
      this.remember(text, level.identities);
      this.update({ ...also, text, level, broken: undefined });
    } catch (error) {
      this.parsed = undefined;
      const place = error instanceof LineError ? `Line ${error.line}: ` : "";
      this.update({ ...also, text, broken: place + messageOf(error) });
    }
  }

  private remember(text: string, identities: Identities): void {
    const known = this.identitiesByText;
    known.delete(text);
    known.set(text, identities);
    const [oldest] = known.keys();
    if (known.size > MAX_UNDO) known.delete(oldest);
  }

  private update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
    if (["text", "base", "typing", "past"].some((part) => part in change)) {
      this.isStored = this.drafts.keep(this.draft(), this.hasWork);
    }
  }

  private draft(): Draft {
    const { text, base, past, future, level } = this.state;
    const steps = Math.ceil(STORED_UNDO_CHARACTERS / (text.length + 1));
    const typing = this.state.typing.map(({ owner, field, text }) => ({
      owner: typeof owner === "string" ? owner : (level.thingOf(owner) ?? null),
      field,
      text,
    }));
    return { text, base, typing, past: past.slice(-steps), future: future.slice(0, 1) };
  }
}

function isSameWork(one: Draft, other: Draft): boolean {
  return one.text === other.text && JSON.stringify(one.typing) === JSON.stringify(other.typing);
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
