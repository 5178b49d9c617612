// The numbers of `warren env` at a seat, so that a trained policy can play there.
import { STAY } from "../core/behaviour.js";
import { type Reply, refuse } from "../core/commands.js";
import { InputError } from "../core/errors.js";
import type { Scenario } from "../core/game.js";
import type { Task } from "../core/learning.js";
import { defaultTask } from "../engine/default-task.js";
import type { Run } from "../engine/run.js";
import type { Report } from "./protocol.js";

/** A default task takes fifty games to make, and a stress test asks for it in each of its own. */
const tasks = new WeakMap<Scenario, Map<number, Task<unknown>>>();

export class Observer {
  /** `template` is the scenario as `env` would be given it, before a seed made it its own. */
  static async open(run: Run, template: Scenario, creature: number): Promise<Observer> {
    const known = tasks.get(template) ?? new Map<number, Task<unknown>>();
    const task = known.get(creature) ?? (await taskFor(run, template, creature));
    tasks.set(template, known.set(creature, task));
    return new Observer(run, task);
  }

  private constructor(
    private readonly run: Run,
    private readonly task: Task<unknown>,
  ) {}

  get actions(): readonly string[] {
    return this.task.actions;
  }

  look(): Pick<Report, "observation" | "mask"> {
    const observation = new Float64Array(this.task.fields.reduce((sum, { size }) => sum + size, 0));
    this.task.observe(this.run.world, observation);
    return { observation: Array.from(observation), mask: Array.from(this.mask()) };
  }

  /** Reads "action 3", and no other line. As in `env`, an action that is not allowed does nothing. */
  interpret(line: string): Reply | undefined {
    const [, digits] = /^action (\d+)$/.exec(line) ?? [];
    if (digits === undefined) return undefined;
    const action = Number(digits);
    if (action >= this.actions.length) return refuse(`The actions run from 0 to ${this.actions.length - 1}.`);
    return { kind: "move", intent: this.mask()[action] === 1 ? this.task.intent(this.run.world, action) : STAY };
  }

  private mask(): Uint8Array {
    const mask = new Uint8Array(this.actions.length);
    if (this.run.outcome === null) this.task.allow(this.run.world, mask);
    else mask[0] = 1;
    return mask;
  }
}

async function taskFor({ game, player, cast }: Run, template: Scenario, creature: number): Promise<Task<unknown>> {
  const learning = await game.learning?.();
  if (learning === undefined) return defaultTask(game, template, creature);
  const task = creature === player ? learning.task(template.setup) : learning.taskFor?.(template.setup, creature);
  if (task !== undefined) return task;
  throw new InputError(`${game.name} has no observation in numbers for ${cast.name(creature)}. Read its "view".`);
}
