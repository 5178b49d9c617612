import { NOBODY } from "../../core/behaviour.js";
import type { Discipline } from "../../core/discipline.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Scene } from "../../core/scene.js";
import { type Interleaving, openTick } from "../../engine/disciplines/interleaving.js";
import { lockLabel, stepLabel, threadName } from "../../engine/disciplines/moves.js";
import { takesTurns } from "../../engine/disciplines/programs.js";
import type { TraceStep } from "../../engine/disciplines/trace.js";
import type { Violation } from "../../engine/failures.js";
import { type LocalRun, localRun } from "../../engine/local-run.js";
import { type Exploration, explore } from "./explore.js";

const SEED = 1;
const BUDGET = { bytes: 64 * 2 ** 20, allows: () => true };

export interface ThreadView {
  readonly name: string;
  readonly title: string;
  readonly steps: readonly { readonly label: string; readonly isSkipped: boolean }[];
  /** That of its next step. */
  readonly position: number;
  /** What it does next, which in the middle of a wait is no step of the list. Undefined once it is done. */
  readonly next: string | undefined;
  readonly canRun: boolean;
  readonly isAsleep: boolean;
  readonly hasTurn: boolean;
  readonly holds: readonly string[];
  readonly lastRead: string | undefined;
  readonly blockedBy: string | undefined;
}

/** Where a tick stands after some steps. */
export interface TickSoFar {
  readonly scene: Scene;
  readonly threads: readonly ThreadView[];
  /** By place: the thread that holds its lock. */
  readonly lockedPlaces: ReadonlyMap<number, string>;
  readonly trace: readonly TraceStep[];
  /** Whether two threads have held locks at the same time. */
  readonly overlapped: boolean;
  /** No thread can run. Only then is there a `violation`. */
  readonly isOver: boolean;
  readonly violation: Violation | undefined;
}

/** The first tick of a small scenario, for a person to schedule. Every moment is played afresh, so undoing is free. */
export class Sandbox {
  readonly exploration: Exploration;
  private readonly run: LocalRun;

  constructor(
    game: Game,
    scenario: Scenario,
    private readonly discipline: Discipline,
  ) {
    this.run = localRun(game, scenario);
    this.exploration = explore(this.run, discipline, { seed: SEED, ticks: 1 }, BUDGET);
  }

  /** `order` is the thread that takes each step. */
  after(order: readonly number[]): TickSoFar {
    const { run } = this;
    const trace: TraceStep[] = [];
    const threads = this.open(trace);
    const all = threads.table.threads;
    let overlapped = false;
    for (const thread of order) {
      threads.take(thread);
      overlapped ||= all.filter((other) => threads.table.locksOf(other).length > 0).length > 1;
    }
    const isOver = threads.table.runnable().length === 0;
    if (isOver) threads.conclude();
    const held = all.flatMap((thread) =>
      threads.table.locksOf(thread).map((lock) => [lock, threadName(run, thread)] as const),
    );
    const scene = run.game.telling.scene(run.world, "spectator", { maxPlaces: 400 });
    const tokens = scene.tokens.map((token) =>
      token.creature === undefined ? token : { ...token, name: threadName(run, token.creature) },
    );
    return {
      overlapped,
      isOver,
      violation: run.fault,
      trace: run.fault?.trace ?? trace,
      // With a focus, a small view would follow one runner, and hide the others.
      scene: { ...scene, tokens, focus: undefined },
      threads: all.map((thread) => viewOf(threads, thread, trace)),
      lockedPlaces: new Map(held.filter((entry): entry is [number, string] => typeof entry[0] === "number")),
    };
  }

  /** The explorer's failing schedule or, where there is none, one in which the threads take a step each in rotation. */
  demonstration(): readonly number[] {
    const failing = this.exploration.failure?.schedules[0].order;
    if (failing !== undefined) return failing;
    const threads = this.open();
    const order: number[] = [];
    for (let runnable = threads.table.runnable(); runnable.length > 0; runnable = threads.table.runnable()) {
      const thread = runnable.find((other) => other > order[order.length - 1]) ?? runnable[0];
      threads.take(thread);
      order.push(thread);
    }
    return order;
  }

  private open(trace?: TraceStep[]): Interleaving {
    this.run.start(SEED);
    return openTick(this.run, this.discipline, trace);
  }
}

function viewOf({ run, table }: Interleaving, thread: number, trace: readonly TraceStep[]): ThreadView {
  const name = threadName(run, thread);
  const own = trace.filter((step) => step.thread === name);
  const position = table.positionOf(thread);
  const action = table.nextAction(thread);
  const blocker = table.blockerOf(thread);
  const hasApplied = own.some(({ step }) => step === "apply");
  return {
    name,
    title: run.cast.name(thread),
    steps: table.programs[thread].map((step, index) => ({
      label: stepLabel(run, step),
      isSkipped: step === "apply" && index < position && !hasApplied,
    })),
    position,
    next: action && stepLabel(run, action),
    canRun: table.canRun(thread),
    isAsleep: table.isAsleep(thread),
    hasTurn: thread === table.turn && takesTurns(table.programs[thread]),
    holds: table.locksOf(thread).map((lock) => lockLabel(run, lock)),
    lastRead: own.findLast(({ step }) => step === "check")?.detail,
    blockedBy: blocker === NOBODY ? undefined : threadName(run, blocker),
  };
}
