import { type Self, STAY, type Turn } from "../../core/behaviour.js";
import { KeyedDice } from "../../core/dice.js";
import type { Json } from "../../core/telling.js";
import { unknownName } from "../../core/words.js";
import type { Run } from "../run.js";

/** The creature that is deciding. What costs anything to work out is worked out when it is first read. */
export class DecisionContext extends KeyedDice implements Self {
  id = 0;
  tick = 0;
  serial = 0;
  /** The same creature, as `defineBehaviour`'s senses and tactics get it. */
  readonly turn: Turn;
  /** Called once, before the memory is next read or written. A worker sets it, to copy only memory that is used. */
  beforeMemory: (() => void) | undefined;
  private readonly words: number;
  private readonly stride: number;
  /** Whose `intents` and `legal` are in hand. */
  private listedId = -1;
  private listedSerial = -1;
  private listed: readonly number[] = [];
  private spelt: readonly string[] | undefined;

  constructor(
    private readonly run: Run,
    private readonly memory: Int32Array,
  ) {
    super();
    this.words = run.cast.memoryWords ?? 0;
    this.stride = run.memoryWords;
    this.turn = this.newTurn();
  }

  get view(): Json {
    return this.run.game.telling.view(this.run.world, this.id);
  }

  get intents(): readonly number[] {
    if (this.listedId !== this.id || this.listedSerial !== this.serial) {
      this.listed = this.run.game.commands.legal(this.run.world, this.id);
      this.spelt = undefined;
      this.listedId = this.id;
      this.listedSerial = this.serial;
    }
    return this.listed;
  }

  /** A copy, since a tactic may sort it or take from it. */
  get legal(): readonly string[] {
    const { intents } = this;
    this.spelt ??= intents.map((intent) => this.spell(intent));
    return this.spelt.slice();
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  recall(slot: number): number {
    return this.memory[this.placeOf(slot, 0, this.words)];
  }

  remember(slot: number, value: number): void {
    this.memory[this.placeOf(slot, 0, this.words)] = asWord(value);
  }

  /** Notes that the creature is asked now, in the last word of its memory. Returns the ticks since it last was. */
  ticksSinceAsked(): number {
    this.openMemory();
    const place = (this.id + 1) * this.stride - 1;
    const before = this.memory[place];
    this.memory[place] = this.tick;
    return before === 0 ? 0 : this.tick - before;
  }

  /** The intent for what a tactic returned, when that is not one already. */
  intentOf(command: unknown): number {
    if (command === undefined) return STAY;
    if (typeof command === "number")
      throw new Error(`its tactic returned ${command}, but an intent is a whole number of 32 bits. Round or scale it`);
    if (typeof command !== "string") throw new Error("a tactic must return a command or undefined, at once");
    const { intents, spelt, run } = this;
    const index = spelt?.indexOf(command) ?? intents.findIndex((intent) => this.spell(intent) === command);
    if (index >= 0) return intents[index];
    // The player may have moves that are too many to list, and can give whatever a human could type.
    const reply = this.id === run.player ? run.game.commands.interpret(run.world, command.toLowerCase()) : undefined;
    if (reply?.kind === "move") return reply.intent;
    throw new Error(unknownName("legal command", command, this.legal));
  }

  private spell(intent: number): string {
    return this.run.game.commands.spell(this.run.world, this.id, intent);
  }

  private placeOf(slot: number, first: number, words: number): number {
    if (slot >>> 0 !== slot || slot >= words) throw noSuchSlot(slot, words);
    this.openMemory();
    return this.id * this.stride + first + slot;
  }

  private openMemory(): void {
    if (this.beforeMemory === undefined) return;
    this.beforeMemory();
    this.beforeMemory = undefined;
  }

  /** Its methods work when taken apart, and its memory lies after the role's, so that neither disturbs the other. */
  private newTurn(): Turn {
    const self = this;
    const { ownWords } = this.run;
    return {
      get id() {
        return self.id;
      },
      get creature() {
        return self.id;
      },
      get tick() {
        return self.tick;
      },
      get serial() {
        return self.serial;
      },
      get view() {
        return self.view;
      },
      get legal() {
        return self.legal;
      },
      get intents() {
        return self.intents.slice();
      },
      below: (bound) => self.below(bound),
      chance: (probability) => self.chance(probability),
      real: () => self.real(),
      pick: (items) => self.pick(items),
      recall: (slot) => self.memory[self.placeOf(slot, self.words, ownWords)],
      remember(slot, value) {
        self.memory[self.placeOf(slot, self.words, ownWords)] = asWord(value);
      },
    };
  }
}

function asWord(value: number): number {
  if ((value | 0) === Number(value)) return value;
  throw new RangeError(`memory holds whole numbers of 32 bits, so not ${value}`);
}

function noSuchSlot(slot: number, words: number): RangeError {
  return new RangeError(`it has ${words} words of memory, so no slot ${slot}`);
}
