import type { AnyStateMachine } from "xstate";
import { actionsOf, stateNodes, transitionsOf } from "./states.js";

/** What an object holds, one level deep. */
type Contents = ArrayLike<unknown>;

/** By object: what it holds for one actor. */
export type Versions = Map<object, Contents>;

/** An action or a guard, with the places in which xstate's own keep what they were given. */
interface Part {
  readonly params?: unknown;
  readonly event?: unknown;
  readonly assignment?: object;
  readonly guards?: readonly unknown[];
}

/**
 * The objects that a machine's definition hands to its functions. Copies would not be `===` to the constants of the
 * user's file, and sharing would let one creature write to another. So every actor gets the objects themselves, with its
 * own contents put into them for as long as it runs.
 */
export class MachineObjects {
  /** What each held when the machine was loaded. */
  readonly atLoading: Versions = new Map();
  private readonly numbers = new Map<unknown, number>();

  constructor(machine: AnyStateMachine) {
    const nodes = stateNodes(machine.root);
    const { actions, guards } = machine.implementations;
    const addPart = (part: unknown): void => {
      const { params, event, assignment = {}, guards = [] }: Part = Object(part);
      for (const value of [params, event, ...Object.values(assignment)]) this.add(value);
      guards.forEach(addPart);
    };
    nodes.flatMap(actionsOf).forEach(addPart);
    for (const { guard } of nodes.flatMap(transitionsOf)) addPart(guard);
    [...Object.values(actions), ...Object.values(guards)].forEach(addPart);
    for (const { output } of nodes) this.add(output);
    for (const value of Array.from(contentsOf(Object(machine.config.context)))) this.add(value);
  }

  /** Takes in an object, and all that it leads to. */
  add(value: unknown): void {
    if (typeof value !== "object" || value === null || this.numbers.has(value)) return;
    const contents = contentsOf(value);
    this.numbers.set(value, this.numbers.size);
    this.atLoading.set(value, contents);
    for (const item of Array.from(contents)) this.add(item);
  }

  /** Undefined for an object that is not one of these. */
  numberOf(value: unknown): number | undefined {
    return this.numbers.get(value);
  }

  /** Runs `act` with an actor's `versions` in place, and moves what it writes into them. */
  lend(versions: Versions, act: () => void): void {
    const outside: Contents[] = [];
    for (const object of this.atLoading.keys()) {
      const contents = contentsOf(object);
      const own = versions.get(object);
      outside.push(contents);
      if (own !== undefined && !areAlike(own, contents)) refill(object, own);
    }
    try {
      act();
    } finally {
      let index = 0;
      for (const object of this.atLoading.keys()) {
        const before = outside[index++];
        const after = contentsOf(object);
        if (!areAlike(after, versions.get(object) ?? before)) versions.set(object, after);
        if (!areAlike(after, before)) refill(object, before);
      }
    }
  }

  /** Whether an actor has written to any of them. */
  areChangedIn(versions: Versions): boolean {
    for (const [object, contents] of versions) if (contents !== this.atLoading.get(object)) return true;
    return false;
  }
}

/** A list or a plain object, with no getter and nothing hidden. */
export function isPlainData(value: object): boolean {
  const isList = Array.isArray(value);
  if (Object.getPrototypeOf(value) !== (isList ? Array.prototype : Object.prototype)) return false;
  const shown = Object.keys(value);
  return Reflect.ownKeys(value).length === shown.length + Number(isList) && shown.every((key) => isField(value, key));
}

function isField(object: object, key: string): boolean {
  return Object.getOwnPropertyDescriptor(object, key)?.writable !== undefined;
}

function isTypedArray(object: object): object is Uint8Array {
  return ArrayBuffer.isView(object) && "length" in object;
}

function contentsOf(object: object): Contents {
  if (Array.isArray(object) || object instanceof Set) return [...object];
  if (object instanceof Map) return [...object].flat();
  if (object instanceof Date) return [object.getTime()];
  if (isTypedArray(object)) return Uint8Array.prototype.slice.call(object);
  const contents: unknown[] = [];
  for (const key of Object.keys(object)) if (isField(object, key)) contents.push(key, Reflect.get(object, key));
  return contents;
}

function refill(object: object, contents: Contents): void {
  if (Array.isArray(object) || isTypedArray(object)) {
    if (Array.isArray(object)) object.length = contents.length;
    for (let at = 0; at < contents.length; at++) object[at] = contents[at];
  } else if (object instanceof Set) {
    object.clear();
    for (let at = 0; at < contents.length; at++) object.add(contents[at]);
  } else if (object instanceof Map) {
    object.clear();
    for (let at = 0; at < contents.length; at += 2) object.set(contents[at], contents[at + 1]);
  } else if (object instanceof Date) {
    object.setTime(contents[0] as number);
  } else {
    for (const key of Object.keys(object)) if (isField(object, key)) Reflect.deleteProperty(object, key);
    for (let at = 0; at < contents.length; at += 2) Reflect.set(object, contents[at] as string, contents[at + 1]);
  }
}

function areAlike(one: Contents, other: Contents): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (!Object.is(one[at], other[at])) return false;
  return true;
}
