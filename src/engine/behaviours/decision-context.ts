import { type Self, STAY } from "../../core/behaviour.js";
import type { KeyedDice } from "../../core/dice.js";
import type { Heard, Message } from "../../core/messages.js";
import type { Json } from "../../core/telling.js";
import { unknownName } from "../../core/words.js";
import type { Run } from "../run.js";

/**
 * The creature that is deciding. What costs anything to work out is worked out when it is first read. Users' code holds
 * this object, so whatever leads to the run or to another creature is private in earnest.
 */
export class DecisionContext implements Self {
  /** Called once, before the memory is next read or written. A worker sets it, to copy only memory that is used. */
  beforeMemory: (() => void) | undefined;
  readonly #run: Run;
  readonly #dice: KeyedDice;
  readonly #memory: Int32Array;
  readonly #outbox: Message[] = [];
  #id = 0;
  #tick = 0;
  #serial = 0;
  /** Whether `recall` and `remember` reach the behaviour's own words, which lie after the role's. */
  #usesOwnMemory = false;
  /** Whose `intents` and `legal` are in hand. */
  #listedId = -1;
  #listedSerial = -1;
  #listed: readonly number[] = [];
  #spelt: readonly string[] | undefined;

  constructor(run: Run, dice: KeyedDice, memory: Int32Array) {
    this.#run = run;
    this.#dice = dice;
    this.#memory = memory;
  }

  get id(): number {
    return this.#id;
  }

  get creature(): number {
    return this.#id;
  }

  get tick(): number {
    return this.#tick;
  }

  get serial(): number {
    return this.#serial;
  }

  get view(): Json {
    return this.#run.game.telling.view(this.#run.world, this.#id);
  }

  /** A copy, since a tactic may sort it or take from it. */
  get intents(): readonly number[] {
    return this.#legalIntents().slice();
  }

  /** A copy too. */
  get legal(): readonly string[] {
    const intents = this.#legalIntents();
    this.#spelt ??= intents.map((intent) => this.#spell(intent));
    return this.#spelt.slice();
  }

  readonly below = (bound: number): number => this.#dice.below(bound);
  readonly chance = (probability: number): boolean => this.#dice.chance(probability);
  readonly real = (): number => this.#dice.real();
  readonly pick = <Item>(items: readonly Item[]): Item => items[this.#dice.below(items.length)];
  readonly recall = (slot: number): number => this.#memory[this.#placeOf(slot)];
  readonly remember = (slot: number, value: number): void => {
    this.#memory[this.#placeOf(slot)] = asWord(value);
  };
  readonly heard = (word: string): Heard | undefined => this.#run.messenger.heard(this.#id, word, this.#tick);
  readonly send = (word: string, to?: number): void => {
    const message = { word, sender: this.#id, to };
    this.#run.messenger.check(message);
    if (to !== undefined || !this.#hasToldAll(word)) this.#outbox.push(message);
  };

  /** What has been sent since this was last called, in the order of the senders. Undefined if there is nothing. */
  takeSent(): Message[] | undefined {
    return this.#outbox.length === 0 ? undefined : this.#outbox.splice(0);
  }

  /** Begins a batch of decisions. */
  enterRound(tick: number, round: number): void {
    this.#tick = tick;
    // It wraps, so that it stays a small integer.
    this.#serial = (this.#serial + 1) & 0x3fffffff;
    this.#dice.enterRound(tick, round);
  }

  handTo(creature: number): void {
    this.#id = creature;
    this.#dice.handTo(creature);
  }

  /** Calls a tactic or a sense of a behaviour that was added from outside. */
  withOwnMemory<Result>(decide: () => Result): Result {
    this.#usesOwnMemory = true;
    try {
      return decide();
    } finally {
      this.#usesOwnMemory = false;
    }
  }

  /** Notes that the creature is asked now, in the last word of its memory. Returns the tick in which it last was, or 0. */
  noteAsked(): number {
    this.#openMemory();
    const place = (this.#id + 1) * this.#run.memoryWords - 1;
    const before = this.#memory[place];
    this.#memory[place] = this.#tick;
    return before;
  }

  /** Notes the same of a creature that has nothing to decide. False if it has, because a message has come since. */
  passOver(creature: number): boolean {
    this.#openMemory();
    const place = (creature + 1) * this.#run.memoryWords - 1;
    if (this.#run.messenger.hasArrivalAfter(creature, this.#memory[place])) return false;
    this.#memory[place] = this.#tick;
    return true;
  }

  /** The intent for what a tactic returned, when that is not one already. */
  intentOf(command: unknown): number {
    if (command === undefined) return STAY;
    if (typeof command === "number")
      throw new Error(`its tactic returned ${command}, but an intent is a whole number of 32 bits. Round or scale it`);
    if (typeof command !== "string") throw new Error("a tactic must return a command or undefined, at once");
    const intents = this.#legalIntents();
    const index = this.#spelt?.indexOf(command) ?? intents.findIndex((intent) => this.#spell(intent) === command);
    if (index >= 0) return intents[index];
    // The player may have moves that are too many to list, and can give whatever a human could type.
    const { game, world, player } = this.#run;
    const reply = this.#id === player ? game.commands.interpret(world, command.toLowerCase()) : undefined;
    if (reply?.kind === "move") return reply.intent;
    throw new Error(unknownName("legal command", command, this.legal));
  }

  #hasToldAll(word: string): boolean {
    const outbox = this.#outbox;
    for (let at = outbox.length - 1; at >= 0 && outbox[at].sender === this.#id; at--) {
      if (outbox[at].word === word && outbox[at].to === undefined) return true;
    }
    return false;
  }

  #legalIntents(): readonly number[] {
    if (this.#listedId !== this.#id || this.#listedSerial !== this.#serial) {
      this.#listed = this.#run.game.commands.legal(this.#run.world, this.#id);
      this.#spelt = undefined;
      this.#listedId = this.#id;
      this.#listedSerial = this.#serial;
    }
    return this.#listed;
  }

  #spell(intent: number): string {
    return this.#run.game.commands.spell(this.#run.world, this.#id, intent);
  }

  #placeOf(slot: number): number {
    const { roleWords, ownWords, memoryWords } = this.#run;
    const words = this.#usesOwnMemory ? ownWords : roleWords;
    if (slot >>> 0 !== slot || slot >= words) throw noSuchSlot(slot, words);
    this.#openMemory();
    return this.#id * memoryWords + (this.#usesOwnMemory ? roleWords : 0) + slot;
  }

  #openMemory(): void {
    if (this.beforeMemory === undefined) return;
    this.beforeMemory();
    this.beforeMemory = undefined;
  }
}

function asWord(value: number): number {
  if ((value | 0) === Number(value)) return value;
  throw new RangeError(`memory holds whole numbers of 32 bits, so not ${value}`);
}

function noSuchSlot(slot: number, words: number): RangeError {
  return new RangeError(`it has ${words} words of memory, so no slot ${slot}`);
}
