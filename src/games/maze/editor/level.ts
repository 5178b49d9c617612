// A maze as its file has it, which may be half built, and the changes that a designer can make to it.

import type { Path } from "../../../core/format.js";
import { grouped } from "../../../core/words.js";
import { found, isMapping } from "../../../scenario/fault.js";
import type { At } from "../../../views/layout/geometry.js";
import { folded } from "../format/document.js";
import type { KINDS, Sort } from "../setup.js";

export type { Sort };
export type Kind = (typeof KINDS)[number];
/** A room, door, key or creature. Nothing in it has been checked. */
export type Entry = Record<string, unknown>;

export interface Thing {
  readonly sort: Sort;
  readonly id: number;
}

/** Stands for one thing through every change to its level, for as long as the page lives. */
export type Identity = number;
/** By sort, and then by number. */
export type Identities = Record<Sort, readonly Identity[]>;

let lastIdentity = 0;

export function newIdentity(): Identity {
  return ++lastIdentity;
}

export const GAME = "maze";
/** More of any one sort would make each edit slow. */
const MAX_THINGS = 5000;
export const SORTS: readonly Sort[] = ["room", "door", "key", "creature"];

/** The fields in which one thing names another: whose field, which field, and the sort that it names. */
export const REFERENCES: readonly (readonly [Sort, string, Sort])[] = [
  ["door", "from", "room"],
  ["door", "to", "room"],
  ["key", "room", "room"],
  ["key", "opens", "door"],
  ["creature", "room", "room"],
  ["creature", "target", "creature"],
];

/** One place where a thing is named. The exit has no owner. */
interface Reference {
  readonly owner?: Thing;
  readonly field: string;
  readonly value: unknown;
  /** With undefined, it is taken out. */
  set(value: unknown): void;
}

/** Why the editor cannot show a file's value. Any lesser fault is shown on the map. */
export function whyNotEditable(value: unknown): string | undefined {
  if (!isMapping(value)) return 'A level starts with "version: 1" and "game: maze".';
  if (folded(String(value.game ?? GAME)) !== GAME)
    return `The editor is for mazes, but the game here is ${found(value.game)}.`;
  if (value.generate !== undefined) {
    return "This is a new maze for each seed. Write one down with `warren convert --format yaml --seed 1`, and edit that.";
  }
  const crowded = SORTS.find((sort) => new Level(value).count(sort) > MAX_THINGS);
  return crowded && `The editor holds up to ${grouped(MAX_THINGS)} ${crowded}s, and this level has more.`;
}

export const room = (id: number): Thing => ({ sort: "room", id });

/** The thing that a fault's path lies in. */
export function thingAt([list, id]: Path): Thing | undefined {
  const sort = SORTS.find((sort) => `${sort}s` === list);
  return sort !== undefined && typeof id === "number" ? { sort, id } : undefined;
}

export function isSameThing(one: Thing | undefined, other: Thing | undefined): boolean {
  return one?.sort === other?.sort && one?.id === other?.id;
}

export class Level {
  private readonly names = new Map<Sort, Map<string, number>>();

  private known: Identities | undefined;

  /** The methods that change the level change `document` in place. Without `identities`, all its things are new. */
  constructor(
    readonly document: Entry,
    identities?: Identities,
  ) {
    this.known = identities && { ...identities };
  }

  get identities(): Identities {
    const fresh = (sort: Sort): Identity[] => Array.from({ length: this.count(sort) }, newIdentity);
    this.known ??= { room: fresh("room"), door: fresh("door"), key: fresh("key"), creature: fresh("creature") };
    return this.known;
  }

  identityOf({ sort, id }: Thing): Identity | undefined {
    return this.identities[sort][id];
  }

  thingOf(identity: Identity | undefined): Thing | undefined {
    if (identity === undefined) return undefined;
    return SORTS.map((sort) => ({ sort, id: this.identities[sort].indexOf(identity) })).find(({ id }) => id >= 0);
  }

  count(sort: Sort): number {
    const list = this.document[`${sort}s`];
    if (Array.isArray(list)) return list.length;
    return sort === "room" && Number.isInteger(list) ? Math.max(0, Number(list)) : 0;
  }

  all(sort: Sort): Entry[] {
    return Array.from({ length: this.count(sort) }, (_, id) => this.get({ sort, id }));
  }

  get({ sort, id }: Thing): Entry {
    const item = (this.document[`${sort}s`] as unknown[] | undefined)?.[id];
    return isMapping(item) ? item : typeof item === "string" ? { name: item } : {};
  }

  /** The thing that a name or a number stands for, if there is one. */
  find(sort: Sort, reference: unknown): number | undefined {
    if (typeof reference !== "string" && typeof reference !== "number") return undefined;
    if (/^\d+$/.test(String(reference))) return Number(reference) < this.count(sort) ? Number(reference) : undefined;
    if (!this.names.has(sort)) {
      const named = this.all(sort).flatMap(({ name }, id) =>
        typeof name === "string" ? [[folded(name), id] as const] : [],
      );
      this.names.set(sort, new Map(named.reverse()));
    }
    return this.names.get(sort)?.get(folded(String(reference)));
  }

  isOutside(reference: unknown): boolean {
    return ["outside", "-1"].includes(folded(String(reference))) && this.find("room", reference) === undefined;
  }

  get outside(): string | number {
    return this.isOutside("outside") ? "outside" : -1;
  }

  get exit(): number | undefined {
    return this.find("door", this.document.exit);
  }

  get player(): number | undefined {
    const id = this.all("creature").findIndex(({ kind }) => kind === "player");
    return id < 0 ? undefined : id;
  }

  at(id: number): At | undefined {
    const { at } = this.get(room(id));
    return Array.isArray(at) && at.length === 2 && at.every(Number.isFinite) ? [at[0], at[1]] : undefined;
  }

  /** A guard's stops, as the file has them. */
  route(id: number): unknown[] {
    const { route } = this.get({ sort: "creature", id });
    return Array.isArray(route) ? route : [];
  }

  /** "yard", "guard 3", "door from yard to court" */
  label(thing: Thing): string {
    const { name, kind, from, to } = this.get(thing);
    if (typeof name === "string" && name.trim() !== "") return name;
    if (thing.sort !== "door") return `${typeof kind === "string" ? kind : thing.sort} ${thing.id}`;
    return `door from ${this.roomLabel(from)} to ${this.roomLabel(to)}`;
  }

  /** The label of the room that is referred to or, if there is none, the reference as it is written. */
  roomLabel(reference: unknown): string {
    const id = this.find("room", reference);
    return id === undefined ? String(reference ?? "nowhere") : this.label(room(id));
  }

  /** How the file should name a thing: by its name if that finds it, or else by its number. */
  refer(thing: Thing): string | number {
    const { name } = this.get(thing);
    return typeof name === "string" && this.find(thing.sort, name) === thing.id ? name : thing.id;
  }

  /** The first of "guard", "guard 2", "guard 3"... that is free. */
  freeName(sort: Sort, stem: string, from = 1): string {
    for (let n = from; ; n++) {
      const name = n === 1 ? stem : `${stem} ${n}`;
      if (this.find(sort, name) === undefined) return name;
    }
  }

  /** Why a thing cannot have this name. Such a name would make what refers to the thing refer to another. */
  nameClash({ sort, id }: Thing, name: string): string | undefined {
    if (/^-?\d+$/.test(name)) return `It would be taken for the number of a ${sort}. Put a letter in it.`;
    if ((this.find(sort, name) ?? id) !== id) return `Another ${sort} has that name.`;
    const isTaken = this.references(sort).some(({ value }) => folded(String(value)) === folded(name));
    const word = sort === "room" ? "outside" : sort === "creature" && id !== this.player ? "player" : undefined;
    return folded(name) === word && isTaken && this.find(sort, name) !== id
      ? `Here that word means the ${word}.`
      : undefined;
  }

  add(sort: Sort, entry: Entry): Thing {
    this.names.delete(sort);
    this.identities[sort] = [...this.identities[sort], newIdentity()];
    return { sort, id: this.list(sort).push(entry) - 1 };
  }

  /** A field that is given as undefined is taken out. */
  set(thing: Thing, fields: Entry): void {
    const list = this.list(thing.sort);
    const staysText = typeof list[thing.id] === "string" && Object.keys(fields).join() === "name" && fields.name;
    list[thing.id] = staysText || Object.assign(this.get(thing), fields);
    this.names.delete(thing.sort);
  }

  /** With "", the thing goes by its number. */
  rename(thing: Thing, name: string): void {
    const byName = this.referencesTo(thing).filter(({ value }) => !/^\d+$/.test(String(value)));
    this.set(thing, { name: name || undefined });
    for (const reference of byName) reference.set(name || thing.id);
  }

  setOption(name: string, value: unknown): void {
    const options = Object.assign(isMapping(this.document.options) ? this.document.options : {}, { [name]: value });
    this.document.options = Object.values(options).some((value) => value !== undefined) ? options : undefined;
  }

  /** What is deleted along with a thing, and what only loses its mention of it. */
  dependents(thing: Thing): { readonly deleted: Thing[]; readonly changed: string[] } {
    const deleted = [thing];
    const mentions: Reference[] = [];
    for (const gone of deleted) {
      for (const reference of this.referencesTo(gone)) {
        const { owner, field } = reference;
        if (owner === undefined || field === "target" || field === "route") mentions.push(reference);
        else if (!deleted.some((other) => isSameThing(other, owner))) deleted.push(owner);
      }
    }
    const changed = mentions
      .filter(({ owner }) => !deleted.some((other) => isSameThing(other, owner)))
      .map(({ owner, field }) => (owner === undefined ? "the exit" : `the ${field} of ${this.label(owner)}`));
    return { deleted: deleted.slice(1), changed: [...new Set(changed)] };
  }

  /** Deletes a thing and its dependents, and renumbers whatever names a later one by its number. */
  delete(thing: Thing): void {
    const doomed = [thing, ...this.dependents(thing).deleted];
    for (const sort of SORTS) {
      const ids = doomed.filter((other) => other.sort === sort).map(({ id }) => id);
      if (ids.length === 0) continue;
      // Backwards, so that taking a stop out of a route does not move the ones still to come.
      for (const reference of this.references(sort).reverse()) {
        const id = this.find(sort, reference.value) ?? -1;
        const earlier = ids.filter((other) => other < id).length;
        if (ids.includes(id)) reference.set(undefined);
        else if (earlier > 0 && /^\d+$/.test(String(reference.value))) reference.set(id - earlier);
      }
      this.identities[sort] = this.identities[sort].filter((_, id) => !ids.includes(id));
      const list = this.document[`${sort}s`];
      this.document[`${sort}s`] = Array.isArray(list)
        ? list.filter((_, id) => !ids.includes(id))
        : Number(list) - ids.length;
      this.names.delete(sort);
    }
  }

  /** A count of rooms becomes a list, once one of them has something to say. */
  private list(sort: Sort): unknown[] {
    const field = `${sort}s`;
    if (!Array.isArray(this.document[field])) this.document[field] = this.all(sort);
    return this.document[field] as unknown[];
  }

  private referencesTo({ sort, id }: Thing): Reference[] {
    return this.references(sort).filter(({ value }) => this.find(sort, value) === id);
  }

  private references(to: Sort): Reference[] {
    const inField = (entry: Entry, field: string, owner?: Thing): Reference => ({
      owner,
      field,
      value: entry[field],
      set: (value) => Object.assign(entry, { [field]: value }),
    });
    const all = REFERENCES.filter(([, , sort]) => sort === to).flatMap(([sort, field]) =>
      this.all(sort).map((entry, id) => inField(entry, field, { sort, id })),
    );
    if (to === "door") all.push(inField(this.document, "exit"));
    for (const [id, creature] of to === "room" ? this.all("creature").entries() : []) {
      const stops = this.route(id);
      for (const [stop, value] of stops.entries()) {
        const set = (place: unknown): void => {
          stops.splice(stop, 1, ...(place === undefined ? [] : [place]));
          if (stops.length === 0) creature.route = undefined;
        };
        all.push({ owner: { sort: "creature", id }, field: "route", value, set });
      }
    }
    return all;
  }
}
