import type { AnyActor, AnyEventObject, AnyMachineSnapshot, AnyStateMachine, AnyStateNode } from "xstate";
import { createActor, createMachine } from "xstate";
import type { Options } from "../../core/options.js";
import { MachineObjects, type Versions } from "./machine-objects.js";
import { actionsOf, stateNodes } from "./states.js";
import { strictMachine } from "./strict-machine.js";

/** Past this many steps for one percept, a loop of `always` transitions is an error and not a hang. */
const MAX_MICROSTEPS = 1000;
const USES_SPAWN = "uses `spawn`, whose child would act at times that no seed decides";
const NO_WORDS: readonly string[] = [];

export function withPayload(field: string): string {
  return `emits \`${field}\` beside \`type\`, but a message is one word with no payload`;
}

interface Timer {
  readonly id: string | undefined;
  readonly event: AnyEventObject;
  ticksLeft: number;
  /** xstate can cancel only the latest timer with an id, and only until any timer with that id fires. */
  canBeCancelled: boolean;
}

/** All that a running machine knows, unless it has written to the objects of its definition. */
export interface MachineState {
  readonly snapshot: AnyMachineSnapshot;
  readonly timers: readonly Timer[];
  /** The words that it has emitted, and that nobody has taken from it yet. */
  readonly unsent: readonly string[];
}

/** What the actors of one machine have in common. */
export interface PreparedMachine {
  readonly logic: AnyStateMachine;
  readonly objects: MachineObjects;
  /** Its functions see nothing but their arguments. They get its objects as they were at loading, as a table does. */
  readonly isPure: boolean;
  /** The scenario's options, which a `context` that is a function gets as its `input`. */
  readonly input: Options;
}

/** An xstate actor whose timers count ticks, and which can be saved and started again. */
export class LiveMachine implements MachineState {
  snapshot: AnyMachineSnapshot;
  timers: Timer[];
  unsent: readonly string[];
  readonly versions: Versions;
  private readonly objects: MachineObjects;
  private actor!: AnyActor;
  /** The name of a field that it has tried to send with a message. */
  private payload: string | undefined;

  /** It carries on `from` where another was. Otherwise it starts afresh: in the state `bornIn`, or as it usually does. */
  constructor({ logic, objects, isPure, input }: PreparedMachine, from?: MachineState, bornIn?: AnyStateNode) {
    const state = from && copyOf(from, objects);
    this.timers = [...(state?.timers ?? [])];
    this.unsent = state?.unsent ?? NO_WORDS;
    this.objects = objects;
    this.versions = new Map(isPure ? objects.atLoading : []);
    objects.lend(this.versions, () => {
      const snapshot = bornIn === undefined ? state?.snapshot : this.enter(logic, bornIn, input);
      this.start(logic, snapshot, input);
    });
    this.snapshot = this.checkedSnapshot();
  }

  takeSent(): readonly string[] {
    const { unsent } = this;
    this.unsent = NO_WORDS;
    return unsent;
  }

  send(event: AnyEventObject): void {
    if (this.snapshot.status !== "active") return;
    this.objects.lend(this.versions, () => this.actor.send(event));
    this.snapshot = this.checkedSnapshot();
  }

  /** Lets one tick pass. */
  elapse(): void {
    for (const timer of this.timers) timer.ticksLeft--;
    for (;;) {
      const due = this.timers.findIndex(({ ticksLeft }) => ticksLeft <= 0);
      if (due < 0) return;
      const [{ id, event }] = this.timers.splice(due, 1);
      this.release(id);
      this.send(event);
    }
  }

  /** xstate runs a state's entry actions at the start only if it is initial, so a machine in which it is does that part. */
  private enter(logic: AnyStateMachine, state: AnyStateNode, input: Options): AnyMachineSnapshot {
    const leading: AnyStateMachine = createMachine(leadingTo(logic.config, state.path), logic.implementations);
    this.start(strictMachine(leading), undefined, input);
    const { value, context, historyValue } = this.checkedSnapshot();
    const ours = (nodes: AnyStateNode[]): AnyStateNode[] => nodes.map(({ id }) => logic.getStateNodeById(id));
    const history = Object.entries<AnyStateNode[]>(historyValue).map(([id, nodes]) => [id, ours(nodes)]);
    return logic.resolveState({ value, context, historyValue: Object.fromEntries(history) });
  }

  private start(logic: AnyStateMachine, snapshot: AnyMachineSnapshot | undefined, input: Options): void {
    this.actor = createActor(logic, { snapshot, input: snapshot ? undefined : { ...input } });
    this.actor.on("*", (event: AnyEventObject) => {
      this.unsent = [...this.unsent, event.type];
      this.payload ??= Object.keys(event).find((key) => key !== "type");
    });
    this.actor.system.scheduler = {
      schedule: (_source, _target, event, delay, id) => {
        this.release(id);
        this.timers.push({ id, event, ticksLeft: Math.max(1, Math.ceil(delay)), canBeCancelled: id !== undefined });
      },
      cancel: (_source, id) => {
        this.timers = this.timers.filter((timer) => !(timer.canBeCancelled && timer.id === id));
      },
      cancelAll: () => {
        this.timers = [];
      },
    };
    // With no subscriber, xstate would throw an error again later, and kill the thread. It is found in the snapshot.
    this.actor.subscribe({ error: () => {} });
    this.actor.start();
  }

  /** The timers that have this id run on, out of reach of `cancel`. */
  private release(id: string | undefined): void {
    for (const timer of this.timers) if (timer.id === id) timer.canBeCancelled = false;
  }

  private checkedSnapshot(): AnyMachineSnapshot {
    const snapshot: AnyMachineSnapshot = this.actor.getSnapshot();
    if (snapshot.status === "error") throw snapshot.error;
    if (this.payload !== undefined) throw new Error(`it ${withPayload(this.payload)}`);
    for (const _ in snapshot.children) throw new Error(`it ${USES_SPAWN}`);
    return snapshot;
  }
}

type Config = AnyStateMachine["config"];

/** A state's config in which each step of a path is the initial one. */
function leadingTo(config: Config, [key, ...rest]: readonly string[]): Config {
  if (key === undefined) return config;
  const states = { ...config.states, [key]: leadingTo(config.states?.[key] as Config, rest) };
  return { ...config, states, ...(config.type !== "parallel" && { initial: key }) };
}

/** Copies a state that is plain data. What was one object stays one, and the definition's objects stay themselves. */
export function copyOf({ snapshot, timers, unsent }: MachineState, objects: MachineObjects): MachineState {
  const copies = new Map<unknown, unknown>();
  const copy = <Value>(value: Value): Value => {
    if (typeof value !== "object" || value === null || objects.numberOf(value) !== undefined) return value;
    if (!copies.has(value)) {
      const twin = Array.isArray(value) ? new Array(value.length) : {};
      copies.set(value, twin);
      for (const [key, item] of Object.entries(value)) Reflect.set(twin, key, copy(item));
    }
    return copies.get(value) as Value;
  };
  return { snapshot: { ...snapshot, context: copy(snapshot.context) }, timers: copy(timers), unsent };
}

/** Refuses a machine that cannot follow from a seed, and sees to it that none of its actors can write to another. */
export function prepareMachine(machine: AnyStateMachine, isPure: boolean, input: Options): PreparedMachine {
  const nodes = stateNodes(machine.root);
  if (nodes.some((node) => node.invoke.length > 0)) {
    throw new Error("It uses `invoke`, whose answer would come at a time that no seed decides.");
  }
  const actions = [...nodes.flatMap(actionsOf), ...Object.values(machine.implementations.actions)];
  if (actions.some((action) => Object(action).type === "xstate.spawnChild")) throw new Error(`It ${USES_SPAWN}.`);
  machine.options = { ...machine.options, maxIterations: MAX_MICROSTEPS };

  const objects = new MachineObjects(machine);
  const config = { ...machine.config };
  const { context } = config;
  if (isPure && typeof context === "object" && objects.numberOf(context) === undefined) {
    // Nothing can tell this context from a copy, and a table can follow what is written to a copy.
    const atLoading = { ...context };
    Object.defineProperty(config, "context", { get: () => ({ ...atLoading }) });
  } else objects.add(context);
  const logic = Object.create(strictMachine(machine), {
    config: { value: config },
    // Without this an actor takes a snapshot as it is. A restored one may list its states in another order.
    restoreSnapshot: { value: undefined },
  });
  return { logic, objects, isPure, input };
}
