import { COMMON_COMMANDS } from "../../core/commands.js";
import { RunFailure } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Action, Bounds, Scene } from "../../core/scene.js";
import { type Brain, behaviourNames, brainOf } from "../minds/brains.js";
import { diagramOf } from "../minds/diagram.js";
import { Simulation } from "../state/simulation.js";
import { workerCount } from "../threaded-run.js";
import { workerOf } from "../threads/crew.js";
import { ReadWriteLock, VIEWER_SLOT } from "../threads/lock.js";
import { LockTimer, workerLane } from "../threads/lock-trace.js";
import type { Opening, RunPlan } from "./coordinator-service.js";
import type { Diagram, Frame, Inspection, LockSpan } from "./stage.js";

/** A view would rather show the last frame again than wait longer for the lock. */
const FRAME_WAIT_MS = 100;
const FIRST_FRAME_WAIT_MS = 30_000;

/** The main thread's window on the shared world. It only reads, and only under the read lock. */
export class Window {
  private readonly simulation: Simulation;
  private readonly lock: ReadWriteLock;
  private readonly timer: LockTimer | undefined;
  private readonly brains = new Map<string, Brain | undefined>();
  private last: { readonly frame: Frame; readonly revealed: boolean } | undefined;

  constructor(
    private readonly game: Game,
    private readonly plan: RunPlan,
    { columns, lock }: Opening,
    private readonly onSpan: (span: LockSpan) => void,
  ) {
    this.simulation = new Simulation(game, plan.scenario, columns);
    this.lock = new ReadWriteLock(lock);
    this.timer = plan.traceOriginMs === undefined ? undefined : new LockTimer("viewer", "read", plan.traceOriginMs);
  }

  /** While `travelling`, the world is passing through old ticks that nobody asked to see. */
  frame(bounds: Bounds, { human, revealed, travelling }: Record<"human" | "revealed" | "travelling", boolean>): Frame {
    const stale = this.last?.revealed === revealed ? this.last.frame : undefined;
    if (stale !== undefined && travelling) return stale;
    const frame =
      this.read(stale === undefined ? FIRST_FRAME_WAIT_MS : FRAME_WAIT_MS, () => this.build(bounds, human, revealed)) ??
      stale;
    if (frame === undefined) throw new RunFailure("The coordinator never gave up the write lock.");
    this.last = { frame, revealed };
    return frame;
  }

  diagram(behaviour: string): Diagram | undefined {
    const brain = this.brain(behaviour);
    return brain && diagramOf(brain.chart.machine);
  }

  complete(line: string): string[] {
    const { commands } = this.game;
    const { world, cast } = this.simulation;
    const legal = (): string[] =>
      commands.legal(world, cast.player).map((intent) => commands.spell(world, cast.player, intent));
    const own = this.read(FRAME_WAIT_MS, () =>
      this.simulation.playerIsIn() ? (commands.completions?.(world) ?? legal()) : [],
    );
    const start = line.trimStart().toLowerCase();
    return [...new Set([...(own ?? []), ...COMMON_COMMANDS])].filter((command) =>
      command.toLowerCase().startsWith(start),
    );
  }

  private read<Result>(timeoutMs: number, look: () => Result): Result | undefined {
    this.timer?.asked();
    if (!this.lock.tryRead(VIEWER_SLOT, timeoutMs)) return undefined;
    this.timer?.held();
    try {
      this.simulation.catchUp();
      return look();
    } finally {
      if (this.timer !== undefined) this.onSpan(this.timer.releasing(this.simulation.number));
      this.lock.releaseRead(VIEWER_SLOT);
    }
  }

  private build(bounds: Bounds, human: boolean, revealed: boolean): Frame {
    const { world, cast, number: tick, outcome } = this.simulation;
    const own = (): Scene => this.game.telling.scene(world, "player", bounds);
    let scene = revealed ? this.game.telling.scene(world, "spectator", bounds) : own();
    if (human && revealed && outcome === null) scene = withActions(scene, own());
    const creatures = scene.tokens
      .flatMap(({ creature }) => (creature !== undefined && (revealed || creature === cast.player) ? [creature] : []))
      .map((creature) => this.inspect(creature, human && creature === cast.player));
    return { tick, outcome, scene, creatures };
  }

  private inspect(creature: number, human: boolean): Inspection {
    const { world, cast, modes, percepts, intents, number: tick } = this.simulation;
    const behaviour = cast.behaviour(creature);
    const brain = this.brain(behaviour);
    const recorded = this.plan.recording?.states[behaviour]?.[modes[creature]];
    const worker = workerOf(creature, workerCount(cast, this.plan), cast.size);
    return {
      creature,
      name: cast.name(creature),
      behaviour: human ? "human" : behaviour,
      state: human ? "" : (recorded ?? brain?.chart.modes[modes[creature]]?.name ?? ""),
      percept: (human || tick === 0 ? undefined : brain?.senses.percepts[percepts[creature] - 1]) ?? null,
      intent: tick === 0 ? null : this.game.commands.spell(world, creature, intents[creature]),
      thread: human ? "viewer" : workerLane(worker),
    };
  }

  /** Undefined for a recorded behaviour that has not been loaded. */
  private brain(name: string): Brain | undefined {
    if (!this.brains.has(name))
      this.brains.set(name, behaviourNames(this.game).includes(name) ? brainOf(this.game, name) : undefined);
    return this.brains.get(name);
  }
}

/** The whole truth, with the commands that the player's own scene offers. */
function withActions(whole: Scene, own: Scene): Scene {
  const carry = <Thing extends { id: unknown; actions?: readonly Action[] }>(
    things: readonly Thing[],
    from: readonly Thing[],
  ): Thing[] => {
    const actions = new Map(from.map((thing) => [thing.id, thing.actions]));
    return things.map((thing) => ({ ...thing, actions: actions.get(thing.id) }));
  };
  const [places, links, tokens] = [
    carry(whole.places, own.places),
    carry(whole.links, own.links),
    carry(whole.tokens, own.tokens),
  ];
  return { ...whole, places, links, tokens, actions: own.actions };
}
