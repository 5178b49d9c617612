import { type AnyActor, type AnyEventObject, type AnyMachineSnapshot, type AnyStateMachine, createActor } from "xstate";
import { actionsOf, stateNodes, transitionsOf } from "./states.js";

/** Past this many steps for one percept, a loop of `always` transitions is an error and not a hang. */
const MAX_MICROSTEPS = 1000;
const USES_SPAWN = "uses `spawn`, whose child would act at times that no seed decides";

interface Timer {
  readonly id: string | undefined;
  readonly event: AnyEventObject;
  ticksLeft: number;
}

/** All that a running machine knows. */
export interface MachineState {
  readonly snapshot: AnyMachineSnapshot;
  readonly timers: readonly Timer[];
}

/** An xstate actor whose timers count ticks, and which can be saved and started again. */
export class LiveMachine implements MachineState {
  snapshot: AnyMachineSnapshot;
  timers: Timer[];
  private readonly actor: AnyActor;

  constructor(machine: AnyStateMachine, from?: MachineState) {
    const state = from && copyOf(from);
    this.timers = [...(state?.timers ?? [])];
    // Without `restoreSnapshot` an actor takes the snapshot as it is. A restored one may list its states in another order.
    const logic = state === undefined ? machine : Object.create(machine, { restoreSnapshot: { value: undefined } });
    this.actor = createActor(logic, { snapshot: state?.snapshot });
    this.actor.system.scheduler = {
      schedule: (_source, _target, event, delay, id) =>
        void this.timers.push({ id, event, ticksLeft: Math.max(1, Math.ceil(delay)) }),
      cancel: (_source, id) => {
        this.timers = this.timers.filter((timer) => timer.id !== id);
      },
      cancelAll: () => {
        this.timers = [];
      },
    };
    // With no subscriber, xstate would throw an error again later, and kill the thread. It is found in the snapshot.
    this.actor.subscribe({ error: () => {} });
    this.actor.start();
    this.snapshot = this.checkedSnapshot();
  }

  send(event: AnyEventObject): void {
    if (this.snapshot.status !== "active") return;
    this.actor.send(event);
    this.snapshot = this.checkedSnapshot();
  }

  /** Lets one tick pass. */
  elapse(): void {
    for (const timer of this.timers) timer.ticksLeft--;
    for (;;) {
      const due = this.timers.findIndex(({ ticksLeft }) => ticksLeft <= 0);
      if (due < 0) return;
      this.send(this.timers.splice(due, 1)[0].event);
    }
  }

  private checkedSnapshot(): AnyMachineSnapshot {
    const snapshot: AnyMachineSnapshot = this.actor.getSnapshot();
    if (snapshot.status === "error") throw snapshot.error;
    for (const _ in snapshot.children) throw new Error(`it ${USES_SPAWN}`);
    return snapshot;
  }
}

export function copyOf({ snapshot, timers }: MachineState): MachineState {
  return { snapshot: { ...snapshot, context: deepCopy(snapshot.context) }, timers: deepCopy(timers) };
}

/** Refuses a machine that cannot follow from a seed, and sees to it that no two of its actors share an object. */
export function prepareMachine(machine: AnyStateMachine): void {
  const nodes = stateNodes(machine.root);
  if (nodes.some((node) => node.invoke.length > 0)) {
    throw new Error("It uses `invoke`, whose answer would come at a time that no seed decides.");
  }
  const actions = [...nodes.flatMap(actionsOf), ...Object.values(machine.implementations.actions)];
  for (const { type, assignment = {} } of actions as { type?: string; assignment?: object }[]) {
    if (type === "xstate.spawnChild") throw new Error(`It ${USES_SPAWN}.`);
    for (const key of Object.keys(assignment)) copyOnReading(assignment, key);
  }
  copyOnReading(machine.config, "context");
  machine.options = { ...machine.options, maxIterations: MAX_MICROSTEPS };
}

/** For a machine that may be tabled: its guards and actions get their `params` as they are now, whoever changes them. */
export function pinParams({ root, implementations }: AnyStateMachine): void {
  const pin = (part: unknown): void => {
    copyOnReading(Object(part), "params");
    Object(part).guards?.forEach(pin);
  };
  for (const node of stateNodes(root))
    [...actionsOf(node), ...transitionsOf(node).map(({ guard }) => guard)].forEach(pin);
  Object.values(implementations.guards).forEach(pin);
}

/** Each reader gets its own copy of the value as it is now. */
function copyOnReading(owner: object, key: string): void {
  const value: unknown = deepCopy(Object.getOwnPropertyDescriptor(owner, key)?.value);
  if (typeof value === "object") Reflect.defineProperty(owner, key, { get: () => deepCopy(value) });
}

/** Unlike `structuredClone`, it keeps functions and classes. */
function deepCopy<Value>(value: Value, copies: Map<unknown, unknown> = new Map()): Value {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value) as Value;
  const isNative = !Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]";
  if (isNative) return structuredClone(value);
  const copy = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = deepCopy(Reflect.get(value, key), copies);
  return copy;
}
