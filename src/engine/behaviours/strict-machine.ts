// Two slips that xstate passes over, and that show only when a machine runs: a delay that is no number of ticks, and an
// action that is made but never carried out.
import type { AnyActorScope, AnyStateMachine } from "xstate";
import { quote, shown } from "../../core/words.js";
import { allActions } from "./words.js";

type Call<Result = unknown> = (...values: unknown[]) => Result;

/** One of xstate's actions that can wait. */
interface Delayed {
  readonly delay?: unknown;
  resolve: Call<[snapshot: unknown, params: { delay: unknown }]>;
}

const checkedActions = new WeakSet<object>();

export function uselessAction(name: string): string {
  return `calls \`${name}\` inside a function, where it does nothing. Give \`${name}(...)\` itself as the action, or use \`enqueueActions\``;
}

/** A machine that acts as this one does, but throws at either slip. */
export function strictMachine(machine: AnyStateMachine): AnyStateMachine {
  for (const action of allActions(machine)) checkOwnDelay(action as Delayed);
  const delays = Object.entries<unknown>(machine.implementations.delays).map(([name, delay]): [string, Call] => [
    name,
    (...values) => asTicks(typeof delay === "function" ? delay(...values) : delay, `the delay ${quote(name)}`),
  ]);
  // The machine's own methods are bound to it, and would not see what is put in front of it.
  const { getInitialSnapshot, transition }: AnyStateMachine = Object.getPrototypeOf(machine);
  const overrides: Partial<AnyStateMachine> = {
    implementations: { ...machine.implementations, delays: Object.fromEntries(delays) as never },
    getInitialSnapshot(scope, input) {
      return getInitialSnapshot.call(this, strictScope(scope), input);
    },
    transition(snapshot, event, scope) {
      return transition.call(this, snapshot, event, strictScope(scope));
    },
  };
  return Object.assign(Object.create(machine), overrides);
}

/** A delay with no name is kept in its action. */
function checkOwnDelay(action: Delayed): void {
  const { delay, resolve } = action;
  if (resolve === undefined || delay === undefined || typeof delay === "string" || checkedActions.has(action)) return;
  checkedActions.add(action);
  action.resolve = (...values) => {
    const resolved = resolve(...values);
    asTicks(resolved[1].delay, "a delay");
    return resolved;
  };
}

function asTicks(value: unknown, subject: string): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new Error(`${subject} came out as ${shown(value)}, and must be a number of ticks from 0`);
}

function strictScope(scope: AnyActorScope): AnyActorScope {
  return {
    ...scope,
    actionExecutor(action) {
      const { exec } = action;
      scope.actionExecutor({ ...action, exec: exec && ((info, params) => refuseAction(exec(info, params))) });
    },
  };
}

function refuseAction(returned: unknown): void {
  if (Array.isArray(returned)) for (const item of returned) refuseIfBuiltIn(item);
  else refuseIfBuiltIn(returned);
}

function refuseIfBuiltIn(value: unknown): void {
  if (typeof value !== "function" || !("resolve" in value && "type" in value)) return;
  throw new Error(`it ${uselessAction(String(value.type).replace("xstate.", ""))}`);
}
