import { COMMON_COMMANDS } from "../../core/commands.js";
import { RunFailure } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Bounds, Link, Place, Scene, Token } from "../../core/scene.js";
import { behaviourNames, type CompiledBehaviour, compileBehaviour } from "../behaviours/compile.js";
import { diagramOf } from "../behaviours/diagram.js";
import { Run } from "../run.js";
import { ReadWriteLock, VIEWER_SLOT } from "../threads/lock.js";
import { traceClock, workerLane } from "../threads/lock-trace.js";
import { workerOf } from "../threads/mailbox.js";
import type { Opening, Progress } from "./coordinator-service.js";
import type { RunPlan } from "./plan.js";
import type { Diagram, Frame, Inspection, LockSpan, Report } from "./stage.js";
import type { RunStatus } from "./status.js";

/** A view would rather show the last frame again than wait longer for the lock. */
const FRAME_WAIT_MS = 100;
const FIRST_FRAME_WAIT_MS = 30_000;
const MAX_SPANS = 600;

/** The viewer's side of the shared world. It only reads, and only under the read lock. */
export class FrameReader {
  /** The world is passing through old ticks that nobody asked to see. */
  travelling = false;
  /** The most recent turns with the lock, of every thread. */
  spans: readonly LockSpan[] = [];
  private status: RunStatus;
  /** What the viewer was last told. */
  private news: Pick<Report, "tick" | "events"> | undefined;
  private readonly run: Run;
  private readonly lock: ReadWriteLock;
  private readonly workers: number;
  private readonly clock: () => number;
  private readonly behaviours = new Map<string, CompiledBehaviour | undefined>();
  private last: { readonly frame: Frame; readonly revealed: boolean } | undefined;

  constructor(
    private readonly game: Game,
    private readonly plan: RunPlan,
    { columns, threads, status }: Opening,
  ) {
    this.status = status;
    this.run = new Run(game, plan.scenario, undefined, columns);
    this.lock = threads === undefined ? ReadWriteLock.forReaders(1) : new ReadWriteLock(threads.lock);
    this.workers = threads?.workers ?? 1;
    this.clock = traceClock(plan.traceOriginMs);
  }

  /** Takes in an answer of the coordinator. */
  follow({ status, reports, spans }: Progress): void {
    this.status = status;
    this.keepSpans(spans);
    for (const { tick, events, opens, past } of this.plan.remote ? reports : [])
      if (tick !== this.news?.tick || events.length > 0 || opens || past) this.news = { tick, events };
  }

  frame(bounds: Bounds): Frame {
    const { revealed } = this.status;
    const stale = this.last?.revealed === revealed ? this.last.frame : undefined;
    if (stale !== undefined && this.travelling) return stale;
    const frame =
      this.read(stale === undefined ? FIRST_FRAME_WAIT_MS : FRAME_WAIT_MS, () => this.build(bounds)) ?? stale;
    if (frame === undefined) throw new RunFailure("The coordinator never gave up the write lock.");
    this.last = { frame, revealed };
    return frame;
  }

  survey(bounds: Bounds): Scene | undefined {
    const viewer = this.status.revealed ? "spectator" : "player";
    const look = (): Scene => this.game.telling.scene(this.run.world, viewer, bounds);
    return this.travelling ? undefined : this.read(FRAME_WAIT_MS, look);
  }

  diagram(behaviour: string): Diagram | undefined {
    const compiled = this.compiled(behaviour);
    return compiled && diagramOf(compiled.chart.machine);
  }

  complete(line: string): string[] {
    const { commands } = this.game;
    const { world, player } = this.run;
    const legal = (): string[] => commands.legal(world, player).map((intent) => commands.spell(world, player, intent));
    const own = this.read(FRAME_WAIT_MS, () => (this.run.isIn() ? (commands.completions?.(world) ?? legal()) : []));
    const start = line.trimStart().toLowerCase();
    const common = COMMON_COMMANDS.filter((command) => command !== "save" || !this.plan.remote);
    return [...new Set([...(own ?? []), ...common])].filter((command) => command.toLowerCase().startsWith(start));
  }

  private read<Result>(timeoutMs: number, look: () => Result): Result | undefined {
    const askedMs = this.clock();
    if (!this.lock.tryRead(VIEWER_SLOT, timeoutMs)) return undefined;
    const heldMs = this.clock();
    try {
      this.run.catchUp();
      return look();
    } finally {
      const tick = this.run.number;
      if (this.plan.traceOriginMs !== undefined)
        this.keepSpans([{ thread: "viewer", access: "read", tick, askedMs, heldMs, releasedMs: this.clock() }]);
      this.lock.releaseRead(VIEWER_SLOT);
    }
  }

  private keepSpans(spans: readonly LockSpan[]): void {
    if (spans.length > 0) this.spans = this.spans.concat(spans).slice(-MAX_SPANS);
  }

  private build(wanted: Bounds): Frame {
    const { revealed, mode } = this.status;
    const human = mode === "play";
    const { world, player, number: tick, outcome } = this.run;
    const bounds = this.news?.tick === tick ? { ...wanted, events: this.news.events } : wanted;
    const own = (): Scene => this.game.telling.scene(world, "player", bounds);
    let scene = revealed ? this.game.telling.scene(world, "spectator", bounds) : own();
    if (human && revealed) scene = asPlayed(scene, own(), outcome === null);
    const creatures = scene.tokens
      .flatMap(({ creature }) => (creature !== undefined && (revealed || creature === player) ? [creature] : []))
      .map((creature) => this.inspect(creature, human && creature === player));
    return { tick, outcome, scene, creatures };
  }

  private inspect(creature: number, human: boolean): Inspection {
    const { world, cast, modes, percepts, intents, number: tick } = this.run;
    const behaviour = cast.behaviour(creature);
    const compiled = this.compiled(behaviour);
    // On resuming, the behaviours decide again, and may number their modes otherwise than the recording does.
    const recording = this.plan.mode === "replay" ? this.plan.recording : undefined;
    const recorded = recording?.states[behaviour]?.[modes[creature]];
    const worker = workerOf(creature, this.workers, cast.size);
    return {
      creature,
      name: cast.name(creature),
      behaviour: human ? "human" : behaviour,
      state: human ? "" : (recorded ?? compiled?.chart.modes[modes[creature]]?.name ?? ""),
      percept: (human || tick === 0 ? undefined : compiled?.senses.percepts[percepts[creature] - 1]) ?? null,
      intent: tick === 0 ? null : this.game.commands.spell(world, creature, intents[creature]),
      thread: human ? "viewer" : workerLane(worker),
    };
  }

  /** Undefined for a recorded behaviour that has not been loaded. */
  private compiled(name: string): CompiledBehaviour | undefined {
    if (!this.behaviours.has(name))
      this.behaviours.set(
        name,
        behaviourNames(this.game).includes(name) ? compileBehaviour(this.game, name) : undefined,
      );
    return this.behaviours.get(name);
  }
}

/** The whole truth, with the buttons and the moments of the player's own scene and, while the game is on, its commands. */
function asPlayed(whole: Scene, own: Scene, isOn: boolean): Scene {
  const { actions, controls, moments } = own;
  if (!isOn) return { ...whole, controls, moments };
  const carry = <Thing extends Place | Link | Token>(things: readonly Thing[], from: readonly Thing[]): Thing[] => {
    const offers = new Map(from.map(({ id, actions, attempt }) => [id, { actions, attempt }]));
    return things.map((thing) => ({ ...thing, ...offers.get(thing.id) }));
  };
  const [places, links] = [carry(whole.places, own.places), carry(whole.links, own.links)];
  return { ...whole, places, links, tokens: carry(whole.tokens, own.tokens), actions, controls, moments };
}
