import type { Compiling, Path } from "../../../core/format.js";
import { printable, quote, unknownName } from "../../../core/words.js";
import { GUARD, KINDS, keptRoutes, type Layout, NONE, OUTSIDE, PLAYER, type Sort } from "../setup.js";
import { rangeOf } from "./lab-numbers.js";

/** A thing's name, or its position in its list. */
type Reference = string | number;

interface RoomEntry {
  readonly name?: string;
  readonly description?: string;
  readonly at?: readonly [x: number, y: number];
}

/** What a scenario must have, unless it is generated. */
export const LAID_OUT: readonly string[] = ["rooms", "doors", "creatures", "exit"];

/** The maze's part of a YAML or JSON scenario. */
export interface MazeDocument {
  readonly rooms: number | readonly (RoomEntry | string)[];
  readonly doors: readonly {
    readonly name?: string;
    readonly from: Reference;
    readonly to: Reference;
    readonly locked?: boolean;
  }[];
  readonly keys?: readonly { readonly name?: string; readonly room: Reference; readonly opens: Reference }[];
  readonly creatures: readonly {
    readonly name?: string;
    readonly kind: (typeof KINDS)[number];
    readonly room: Reference;
    readonly target?: Reference;
    readonly route?: readonly Reference[];
    readonly behaviour?: string;
  }[];
  readonly capacity?: number;
  readonly leadership?: number;
  readonly exit: Reference;
  readonly ending?: string;
}

const DIGITS = /^-?\d+$/;
/** Stands in for a thing that was not found, once that has been reported. */
const MISSING = -2;

/** The things of one sort, found by name or number. */
class Index {
  /** Undefined when none has a name. */
  readonly names: string[] | undefined;
  private readonly byName = new Map<string, number>();

  constructor(
    private readonly sort: Sort,
    entries: readonly { readonly name?: string }[],
    private readonly context: Compiling,
    readonly count: number = entries.length,
  ) {
    for (const [id, { name }] of entries.entries()) if (name !== undefined) this.add(name, id);
    this.names = this.byName.size === 0 ? undefined : entries.map(({ name }) => name?.trim() ?? "");
  }

  has(name: string): boolean {
    return this.byName.has(folded(name));
  }

  /** A reference to nothing is reported, and gives `MISSING`. `advice` follows the report of an unknown name. */
  find(reference: Reference, path: Path, advice = ""): number {
    const { sort, count, context } = this;
    // The whole list is missing, which has been reported.
    if (count === 0) return MISSING;
    const isName = typeof reference === "string" && !DIGITS.test(reference);
    const id = isName ? (this.byName.get(folded(reference)) ?? MISSING) : Number(reference);
    if (id >= 0 && id < count) return id;
    if (isName) context.report(path, unknownName(sort, reference, this.names?.filter(Boolean) ?? []) + advice);
    else context.report(path, `There is no ${sort} ${id}: ${rangeOf(sort, count)}.`);
    return MISSING;
  }

  private add(name: string, id: number): void {
    const key = folded(name);
    const fault = this.faultOf(name, key);
    if (fault !== undefined) this.context.report([`${this.sort}s`, id, "name"], `The name ${quote(name)} ${fault}`);
    if (!this.byName.has(key)) this.byName.set(key, id);
  }

  private faultOf(name: string, key: string): string | undefined {
    if (printable(name) !== name || /[\n\t]/.test(name)) return "has a control character. Use plain text on one line.";
    if (key === "") return "is empty. Leave it out, or write one.";
    if (DIGITS.test(key)) return `would be taken for the number of a ${this.sort}. Put a letter in it.`;
    const other = this.byName.get(key);
    return other === undefined ? undefined : `is already that of ${this.sort} ${other}. Each needs its own.`;
  }
}

/** A name as it is compared, and as a command has it. */
export function folded(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase().normalize();
}

export function layoutOf(document: MazeDocument, context: Compiling): Layout {
  const { keys = [] } = document;
  const roomEntries: RoomEntry[] =
    typeof document.rooms === "number"
      ? []
      : document.rooms.map((room) => (typeof room === "string" ? { name: room } : room));
  const rooms = new Index(
    "room",
    roomEntries,
    context,
    typeof document.rooms === "number" ? document.rooms : undefined,
  );
  const doors = new Index("door", document.doors, context);
  const creatures = new Index("creature", document.creatures, context);
  const exit = document.exit === undefined ? MISSING : doors.find(document.exit, ["exit"]);
  const named = { room: rooms, door: doors, key: new Index("key", keys, context), creature: creatures };
  const names = Object.entries(named).flatMap(([sort, { names }]) => (names === undefined ? [] : [[sort, names]]));
  return {
    rooms: rooms.count,
    ...doorsOf(document, rooms, exit, context),
    keyRoom: Int32Array.from(keys, ({ room }, key) => rooms.find(room, ["keys", key, "room"])),
    keyDoor: Int32Array.from(keys, ({ opens }, key) => doors.find(opens, ["keys", key, "opens"])),
    ...creaturesOf(document, rooms, creatures, context),
    capacity: document.capacity ?? 1,
    leadership: document.leadership ?? 1,
    exit,
    ...(names.length > 0 && { names: Object.fromEntries(names) }),
    ...(roomEntries.some(({ description }) => description !== undefined) && {
      roomDescriptions: roomEntries.map(({ description = "" }) => printable(description.trim())),
    }),
    ...(roomEntries.some(({ at }) => at !== undefined) && { roomAt: roomEntries.map(({ at }) => at ?? null) }),
  };
}

function doorsOf(
  { doors }: MazeDocument,
  rooms: Index,
  exit: number,
  context: Compiling,
): Pick<Layout, "doorFrom" | "doorTo" | "doorUnlocked"> {
  const side = (door: number, field: "from" | "to"): number => {
    const word = String(doors[door][field]);
    const path = ["doors", door, field];
    if (word !== "-1" && (folded(word) !== "outside" || rooms.has(word))) {
      const mayLeave = door === exit || exit === MISSING || folded(word) === "exit";
      return rooms.find(doors[door][field], path, mayLeave ? ' For the way out, write "outside".' : "");
    }
    if (door !== exit && exit !== MISSING) context.report(path, "Only the exit may lead outside. Name a room here.");
    return OUTSIDE;
  };
  const doorFrom = Int32Array.from(doors, (_, door) => side(door, "from"));
  const doorTo = Int32Array.from(doors, (_, door) => side(door, "to"));
  if (doorFrom[exit] === OUTSIDE) [doorFrom[exit], doorTo[exit]] = [doorTo[exit], OUTSIDE];
  if (doorFrom[exit] === OUTSIDE) context.report(["doors", exit, "from"], "One side of the exit must be a room.");
  return { doorFrom, doorTo, doorUnlocked: Int32Array.from(doors, ({ locked }) => (locked ? 0 : 1)) };
}

function creaturesOf(
  { creatures }: MazeDocument,
  rooms: Index,
  index: Index,
  context: Compiling,
): Pick<Layout, "creatureHome" | "creatureKind" | "creatureTarget" | "player" | "routes"> {
  const creatureKind = Int32Array.from(creatures, ({ kind }) => KINDS.indexOf(kind));
  const player = creatureKind.indexOf(PLAYER);
  if (creatures.length > 0 && creatureKind.every((kind) => kind > PLAYER)) {
    context.report(["creatures"], "There is no player. Give one creature `kind: player`.");
  }
  for (const [creature, kind] of creatureKind.entries()) {
    if (kind !== PLAYER || creature === player) continue;
    context.report(["creatures", creature, "kind"], "This is a second player. Make it an escapee.");
  }
  /** A guard whom `--set` makes something else just loses the field. */
  const mayHave = (creature: number, field: "target" | "route"): boolean => {
    const kind = creatureKind[creature];
    if (kind !== GUARD && kind >= PLAYER && !context.wasSet(["creatures", creature, "kind"])) {
      context.report(["creatures", creature, field], `Only a guard has a ${field}.`);
    }
    return kind === GUARD;
  };
  const creatureTarget = Int32Array.from(creatures, ({ target }, creature) => {
    if (target === undefined) return creatureKind[creature] === GUARD ? player : NONE;
    if (!mayHave(creature, "target")) return NONE;
    const path = ["creatures", creature, "target"];
    const id = target === "player" && !index.has(target) ? player : index.find(target, path);
    if (creatureKind[id] === GUARD) {
      context.report(path, `${quote(String(target))} is a guard. A target must be an escapee or the player.`);
    }
    return id;
  });
  const creatureHome = Int32Array.from(creatures, ({ room }, id) => rooms.find(room, ["creatures", id, "room"]));
  const routes = creatures.map(({ route = [] }, creature) =>
    route.length > 0 && mayHave(creature, "route")
      ? route.map((stop, i) => rooms.find(stop, ["creatures", creature, "route", i]))
      : [],
  );
  return { creatureHome, creatureKind, creatureTarget, player, ...keptRoutes(routes) };
}
