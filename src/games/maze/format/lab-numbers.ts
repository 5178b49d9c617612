import { LineError } from "../../../core/errors.js";
import { counted, grouped } from "../../../core/words.js";
import { ESCAPEE, GUARD, type Layout, MAX_ALLOWANCE, MAX_THINGS, NONE, OUTSIDE, PLAYER } from "../setup.js";

const COUNTS = ["rooms", "doors", "keys", "creatures"];

/** A number and the line that it stood on. */
export interface Placed {
  readonly value: number;
  readonly line: number;
}

/** Takes the numbers of a lab world in order, checks each as it comes, and makes the layout. */
export class LabNumbers {
  private readonly counts: number[] = [];
  private taken = 0;
  private doorsEnd = Number.POSITIVE_INFINITY;
  private keysEnd = Number.POSITIVE_INFINITY;
  private creaturesEnd = Number.POSITIVE_INFINITY;
  private doorColumns: Int32Array[] = [];
  private keyColumns: Int32Array[] = [];
  /** With room for the one more creature that the header may have left out. */
  private creatureColumns: Int32Array[] = [];
  private targetLines = new Int32Array(0);
  private player = NONE;
  /** Only one of them can be the exit, so two are enough to find a fault. */
  private readonly doorsOutside: Placed[] = [];

  /** Whether all that the header promised has come: what follows is the ending, or one more creature first. */
  get isFull(): boolean {
    return this.taken >= this.creaturesEnd;
  }

  /** How many numbers make the record that the next number belongs to. */
  get recordSize(): number {
    if (this.taken < 4) return 4;
    return this.taken >= this.doorsEnd && this.taken < this.keysEnd ? 2 : 3;
  }

  /** What the next number belongs to: "door 1 (two rooms, then 1 for unlocked or 0 for locked)". */
  get expected(): string {
    const { taken, doorsEnd, keysEnd } = this;
    if (taken < 4) return "the four counts (rooms, doors, keys, creatures)";
    if (taken < doorsEnd) return `door ${Math.floor((taken - 4) / 3)} (two rooms, then 1 for unlocked or 0 for locked)`;
    if (taken < keysEnd) return `key ${Math.floor((taken - doorsEnd) / 2)} (its room and the door that it opens)`;
    return `creature ${Math.floor((taken - keysEnd) / 3)} (its room, type and target)`;
  }

  take(value: number, line: number): void {
    const at = this.taken++;
    if (at < 4) this.takeCount(value, line);
    else if (at < this.doorsEnd) this.takeOfDoor(Math.floor((at - 4) / 3), (at - 4) % 3, value, line);
    else if (at < this.keysEnd) this.takeOfKey((at - this.doorsEnd) >> 1, (at - this.doorsEnd) & 1, value, line);
    else this.takeOfCreature(Math.floor((at - this.keysEnd) / 3), (at - this.keysEnd) % 3, value, line);
  }

  /** Whether these three numbers would do as the one more creature. */
  couldBeCreature([room, type, target]: readonly Placed[]): boolean {
    if (room.value < 0 || room.value >= this.counts[0]) return false;
    if (this.player === NONE) return type.value === PLAYER;
    return type.value === ESCAPEE || (type.value === GUARD && target.value >= 0 && target.value <= this.counts[3]);
  }

  /** `ending` is the capacity, the leadership and the exit, with or without one more creature before them. */
  finish(ending: readonly Placed[]): { layout: Layout; notes: string[] } {
    const [rooms, doors, , promised] = this.counts;
    const [capacity, leadership, exit] = ending.slice(-3);
    const extra = ending.slice(0, -3);
    for (const { value, line } of extra) this.take(value, line);
    const notes: string[] = [];
    const creatures = promised + Number(extra.length > 0 || this.player === NONE);
    if (creatures > MAX_THINGS) throw new LineError(ending[0].line, tooMany(creatures, "creatures"));
    if (this.player === NONE) {
      if (extra.length > 0) {
        const found = `The header counts ${counted(promised, "creature")}, and this one more is not the player either.`;
        throw new LineError(extra[0].line, `${found} One creature must have type 0.`);
      }
      this.player = promised;
      notes.push(`No creature has type 0, so the player is creature ${promised} and starts in room 0.`);
    }
    const [creatureHome, creatureKind, creatureTarget] = this.creatureColumns.map((all) => all.slice(0, creatures));
    this.checkTargets(creatureKind, creatureTarget);
    const allowances = { capacity: allowance("capacity", capacity), leadership: allowance("leadership", leadership) };
    if (exit.value < 0 || exit.value >= doors) throw noSuch(exit.line, "The exit is", "door", exit.value, doors);
    const stray = this.doorsOutside.find(({ value }) => value !== exit.value);
    if (stray !== undefined) {
      const found = `Door ${stray.value} leads outside (-1)`;
      throw new LineError(stray.line, `${found}, which only the exit, door ${exit.value}, may do.`);
    }
    const [doorFrom, doorTo, doorUnlocked] = this.doorColumns;
    const [keyRoom, keyDoor] = this.keyColumns;
    const things = { doorFrom, doorTo, doorUnlocked, keyRoom, keyDoor, creatureHome, creatureKind, creatureTarget };
    return { layout: { rooms, ...things, player: this.player, ...allowances, exit: exit.value }, notes };
  }

  private takeCount(value: number, line: number): void {
    const what = COUNTS[this.counts.length];
    const least = this.counts.length < 2 ? 1 : 0;
    if (value > MAX_THINGS) throw new LineError(line, tooMany(value, what));
    if (value < least) throw new LineError(line, `The number of ${what} is ${value}. It must be at least ${least}.`);
    if (this.counts.push(value) < 4) return;
    const [, doors, keys, creatures] = this.counts;
    const columns = (count: number, length: number): Int32Array[] =>
      Array.from({ length: count }, () => new Int32Array(length));
    this.doorColumns = columns(3, doors);
    this.keyColumns = columns(2, keys);
    this.creatureColumns = columns(3, creatures + 1);
    this.targetLines = new Int32Array(creatures + 1);
    this.doorsEnd = 4 + 3 * doors;
    this.keysEnd = this.doorsEnd + 2 * keys;
    this.creaturesEnd = this.keysEnd + 3 * creatures;
  }

  private takeOfDoor(door: number, field: number, value: number, line: number): void {
    const [from, to] = this.doorColumns;
    this.doorColumns[field][door] = value;
    if (field === 2) {
      if (value === 0 || value === 1) return;
      throw new LineError(line, `Door ${door} has the lock flag ${value}. Use 1 for unlocked or 0 for locked.`);
    }
    if (value < OUTSIDE || value >= this.counts[0]) {
      throw noSuch(line, `Door ${door} leads to`, "room", value, this.counts[0]);
    }
    if (value === OUTSIDE && this.doorsOutside.length < 2) this.doorsOutside.push({ value: door, line });
    if (field === 0 || from[door] !== OUTSIDE) return;
    if (value === OUTSIDE) throw new LineError(line, `Door ${door} is outside (-1) on both sides. One must be a room.`);
    from[door] = value;
    to[door] = OUTSIDE;
  }

  private takeOfKey(key: number, field: number, value: number, line: number): void {
    if (value < 0 || value >= this.counts[field]) {
      const [verb, sort] = field === 0 ? ["lies in", "room"] : ["opens", "door"];
      throw noSuch(line, `Key ${key} ${verb}`, sort, value, this.counts[field]);
    }
    this.keyColumns[field][key] = value;
  }

  private takeOfCreature(creature: number, field: number, value: number, line: number): void {
    const [rooms, , , creatures] = this.counts;
    if (field === 0 && (value < 0 || value >= rooms)) {
      throw noSuch(line, `Creature ${creature} starts in`, "room", value, rooms);
    }
    if (field === 1 && value === PLAYER) {
      if (this.player !== NONE) {
        throw new LineError(line, `Creatures ${this.player} and ${creature} both have type 0. There is only one PC.`);
      }
      this.player = creature;
    } else if (field === 1 && value !== ESCAPEE && value !== GUARD) {
      const types = "0 for the PC, 1 for an escapee or 2 for a guard";
      throw new LineError(line, `Creature ${creature} has the type ${value}. Use ${types}.`);
    }
    if (field === 2 && this.creatureColumns[1][creature] === GUARD) {
      if (value < 0 || value > MAX_THINGS) throw noSuch(line, `Guard ${creature} guards`, "creature", value, creatures);
      this.targetLines[creature] = line;
    }
    this.creatureColumns[field][creature] = value;
  }

  private checkTargets(kinds: Int32Array, targets: Int32Array): void {
    for (let creature = 0; creature < kinds.length; creature++) {
      const target = targets[creature];
      const line = this.targetLines[creature];
      if (kinds[creature] !== GUARD) targets[creature] = NONE;
      else if (target >= kinds.length) throw noSuch(line, `Guard ${creature} guards`, "creature", target, kinds.length);
      else if (kinds[target] === GUARD) {
        const found = `Guard ${creature} guards creature ${target}, which is a guard.`;
        throw new LineError(line, `${found} A target must be an escapee or the PC.`);
      }
    }
  }
}

function allowance(what: string, { value, line }: Placed): number {
  if (value < 0) throw new LineError(line, `The ${what} is ${value}. It must be 0 or more.`);
  return Math.min(value, MAX_ALLOWANCE);
}

function tooMany(count: number, what: string): string {
  return `${grouped(count)} ${what} are too many. A world may have up to ${grouped(MAX_THINGS)}.`;
}

/** "the rooms are 0 to 11" */
export function rangeOf(sort: string, count: number): string {
  if (count === 0) return `there are no ${sort}s`;
  return count === 1 ? `the only ${sort} is 0` : `the ${sort}s are 0 to ${count - 1}`;
}

function noSuch(line: number, claim: string, sort: string, id: number, count: number): LineError {
  return new LineError(line, `${claim} ${sort} ${id}, but ${rangeOf(sort, count)}.`);
}
