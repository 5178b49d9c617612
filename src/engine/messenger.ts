import { NOBODY } from "../core/behaviour.js";
import type { Heard, Hearing, Message, SentMessage } from "../core/messages.js";
import type { Population } from "../core/population.js";
import { NOWHERE, type Space } from "../core/space.js";
import { unknownName } from "../core/words.js";
import type { CastInWorld } from "./behaviours/roster.js";
import { spokenIn } from "./behaviours/words.js";
import type { ColumnStore } from "./state/column-store.js";
import type { EventLog } from "./state/event-log.js";

/** An inbox keeps the two latest arrivals of each word, since the later may still be on its way. */
const [TICK, SENDER, PLACE] = [0, 1, 2];
const ARRIVAL = 3;
const ENTRY = 2 * ARRIVAL;

/** What a messenger needs of a `Run`. */
interface Carrier extends CastInWorld {
  readonly world: unknown;
  readonly columns: ColumnStore;
  readonly log: EventLog;
  readonly number: number;
}

/** Carries messages to creatures' inboxes. Those are a column, so they are shared, saved and restored with the world. */
export class Messenger {
  readonly inboxes: Int32Array;
  /** Those of the last tick, while the run's log is keeping its events. */
  sent: SentMessage[] = [];
  /** What `sendAll` was last given, for a recording. */
  lastBatch: readonly Message[] | undefined;
  private readonly words: readonly string[];
  private readonly spoken: readonly string[];
  private readonly hashes: readonly number[];

  /** `latest` is one word of a saved column: the tick in which the last message arrives. */
  constructor(
    private readonly run: Carrier,
    private readonly latest: Int32Array,
  ) {
    this.words = run.roster.words;
    this.spoken = spokenIn(run.game);
    this.hashes = this.spoken.map(hashOf);
    this.inboxes = run.columns.saved("engine.inboxes", run.cast.size * this.words.length * ENTRY);
  }

  get isQuiet(): boolean {
    return this.latest[0] <= this.run.number;
  }

  /** Throws unless a message can be sent. */
  check({ word, to }: Message): void {
    if (!this.spoken.includes(word))
      throw new RangeError(`${unknownName("message", String(word), this.spoken)} A new one goes in \`messages\`.`);
    if (to !== undefined && !(Number.isInteger(to) && to >= NOBODY && to < this.run.cast.size))
      throw new RangeError(`there is no creature ${to} to send a message to`);
  }

  /** What the behaviours sent in a round. They must be in the order of their senders. */
  sendAll(messages: readonly Message[]): void {
    this.lastBatch = messages;
    const calls = new Map<string, number>();
    for (const message of messages) {
      const earlier = this.isForEveryone(message) ? (calls.get(message.word) ?? 0) : undefined;
      if (earlier !== undefined) calls.set(message.word, earlier + 1);
      // Once two have told everyone a word, each creature has it from a lower number than any that follows.
      this.send(message, earlier !== undefined && earlier >= 2 ? [] : undefined);
    }
  }

  send(message: Message, audience: readonly number[] = this.audienceOf(message)): void {
    const { run } = this;
    const { word, sender, to } = message;
    const hearing: Hearing<unknown> | undefined = run.game.hearing;
    const hearers = audience.filter((hearer) => hearer !== sender && run.exists(hearer));
    const place = sender === NOBODY ? NOWHERE : this.placeOf(sender);
    run.log.fold(this.hashes[this.spoken.indexOf(word)] ?? hashOf(word), -4);
    run.log.fold(sender, to ?? -2);
    if (hearers.length > 0) this.latest[0] = run.number + 1;
    const slot = this.words.indexOf(word);
    if (slot >= 0) for (const hearer of hearers) this.deliver(this.entryOf(hearer, slot), sender, place);
    if (!run.log.keeping) return;
    const through = hearing?.through && hearers.map((hearer) => hearing.through?.(run.world, hearer, place) ?? -1);
    this.sent.push({ ...message, place, hearers, ...(through && { through }) });
  }

  placeOf(creature: number): number {
    return this.run.game.hearing?.placeOf(this.run.world, creature) ?? this.squareOf(creature);
  }

  /** The tick in which a word last reached a creature, up to `tick`; or 0. The word is an index into the roster's. */
  arrivalOf(creature: number, word: number, tick: number): number {
    return this.inboxes[this.arrivedBy(creature, word, tick) + TICK];
  }

  /** Whether any word has reached a creature since a tick, or is on its way. */
  hasArrivalAfter(creature: number, tick: number): boolean {
    const end = this.entryOf(creature + 1, 0);
    for (let at = this.entryOf(creature, 0); at < end; at += ENTRY) if (this.inboxes[at + TICK] > tick) return true;
    return false;
  }

  heard(creature: number, word: string, tick: number): Heard | undefined {
    const slot = this.words.indexOf(word);
    if (slot < 0 && this.spoken.includes(word))
      throw new RangeError(
        `to listen for "${word}", take it in the machine or list it in the behaviour's \`messages\``,
      );
    if (slot < 0) throw new RangeError(unknownName("message", String(word), this.spoken));
    const { inboxes } = this;
    const at = this.arrivedBy(creature, slot, tick);
    if (inboxes[at + TICK] === 0) return undefined;
    return { sender: inboxes[at + SENDER], place: inboxes[at + PLACE], tick: inboxes[at + TICK] };
  }

  /** For a newborn, which must not get what was sent to the dead one that had its number. */
  emptyInbox(creature: number): void {
    if (this.words.length > 0) this.inboxes.fill(0, this.entryOf(creature, 0), this.entryOf(creature + 1, 0));
  }

  private entryOf(creature: number, word: number): number {
    return (creature * this.words.length + word) * ENTRY;
  }

  private arrivedBy(creature: number, word: number, tick: number): number {
    const at = this.entryOf(creature, word);
    return this.inboxes[at + TICK] <= tick ? at : at + ARRIVAL;
  }

  private deliver(at: number, sender: number, place: number): void {
    const { inboxes } = this;
    const tick = this.run.number + 1;
    if (inboxes[at + TICK] !== tick) inboxes.copyWithin(at + ARRIVAL, at, at + ARRIVAL);
    else if (inboxes[at + SENDER] <= sender) return;
    inboxes[at + TICK] = tick;
    inboxes[at + SENDER] = sender;
    inboxes[at + PLACE] = place;
  }

  private isForEveryone({ sender, to }: Message): boolean {
    if (to !== undefined) return false;
    return sender === NOBODY || (this.run.game.hearing === undefined && this.populationOf(sender)?.space === undefined);
  }

  private audienceOf(message: Message): readonly number[] {
    const { game, world, cast, columns } = this.run;
    const { sender, to } = message;
    if (this.isForEveryone(message)) return [...Array(cast.size).keys()];
    if (to !== undefined) return [to];
    if (game.hearing !== undefined) return game.hearing.hearers(world, sender);
    const space = this.populationOf(sender)?.space as Space;
    const here = this.squareOf(sender);
    const squares = [here, ...space.neighbours(here)];
    const neighbours = columns.populations.filter((population) => population.space === space);
    return neighbours.flatMap((population) => squares.flatMap((square) => population.on(square)));
  }

  private populationOf(creature: number): Population | undefined {
    return this.run.columns.populations.find((population) => population.has(creature));
  }

  private squareOf(creature: number): number {
    const population = this.populationOf(creature);
    return population?.space === undefined ? NOWHERE : population.squareOf(creature);
  }
}

/** FNV-1a, so that a digest follows the word and not its place among the game's words. */
function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash;
}
