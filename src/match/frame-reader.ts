import { NOBODY } from "../core/behaviour.js";
import { RunFailure } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Bounds, Link, Place, Scene, Token } from "../core/scene.js";
import type { SeatWords } from "../core/seating.js";
import type { Json } from "../core/telling.js";
import { readValue, valueNames } from "../engine/agents.js";
import { behaviourNames, type CompiledBehaviour, compileBehaviour } from "../engine/behaviours/compile.js";
import { diagramOf } from "../engine/behaviours/diagram.js";
import { Run } from "../engine/run.js";
import { ReadWriteLock, VIEWER_SLOT } from "../engine/threads/lock.js";
import { traceClock, workerLane } from "../engine/threads/lock-trace.js";
import { workerOf } from "../engine/threads/mailbox.js";
import { type DecisionsByTick, historyOf, keepTick, type RepeatedDecision } from "./decisions.js";
import { signalsIn } from "./messages.js";
import { type Picked, pickedOn, squareOf } from "./picked.js";
import type { RunPlan } from "./plan.js";
import type { Diagram, Frame, Inspection, LockSpan, News, Report, Status } from "./protocol.js";
import { seatOutcome, wordsFor } from "./seating.js";
import type { Opening } from "./transport.js";

/** A view would rather show the last frame again than wait longer for the lock. */
const FRAME_WAIT_MS = 100;
const FIRST_FRAME_WAIT_MS = 30_000;
const MAX_SPANS = 600;

/** One seat's window on the shared world. It only reads, and only under the read lock. */
export class FrameReader {
  /** The most recent turns with the lock, of every thread. */
  private spans: readonly LockSpan[] = [];
  /** How many requests are on their way, during which the world may pass through old ticks. */
  private requests = 0;
  /** The match is waiting for this seat to hear its news. */
  private isHearing = false;
  private status: Status;
  private memory: Json | undefined;
  /** What the viewer was last told. */
  private news: Pick<Report, "tick" | "events" | "messages"> | undefined;
  private readonly decisions: DecisionsByTick = new Map();
  private readonly run: Run;
  private readonly lock: ReadWriteLock;
  private readonly workers: number;
  private readonly clock: () => number;
  private readonly behaviours = new Map<string, CompiledBehaviour | undefined>();
  private last: { readonly frame: Frame; readonly revealed: boolean } | undefined;

  constructor(
    private readonly game: Game,
    private readonly plan: RunPlan,
    seat: number,
    { columns, threads, statuses }: Opening,
  ) {
    this.status = statuses[seat];
    this.run = new Run(game, plan.scenario, undefined, columns);
    this.lock = threads === undefined ? ReadWriteLock.forReaders(1) : new ReadWriteLock(threads.lock);
    this.workers = threads?.workers ?? 1;
    this.clock = traceClock(plan.traceOriginMs);
  }

  /** Takes in the match's news. The world stands still while the viewer `hears` it. */
  async follow({ status, reports, spans, decisions, memory }: News, hear: () => Promise<void>): Promise<void> {
    this.status = status;
    this.memory = memory;
    this.keepSpans(spans);
    for (const [tick, made] of decisions ?? []) keepTick(this.decisions, tick, made);
    for (const { tick, events, messages, opens, past } of reports) {
      const isNews = tick !== this.news?.tick || events.length > 0 || messages || opens || past;
      if (isNews) this.news = { tick, events, messages };
    }
    this.isHearing = true;
    await hear().finally(() => {
      this.isHearing = false;
    });
  }

  /** Shows no new frame until a request has been answered. */
  whileTravelling<Result>(request: Promise<Result>): Promise<Result> {
    this.requests++;
    return request.finally(() => this.requests--);
  }

  /** The most recent turns with the lock, oldest first. Empty unless they are traced. */
  lockSpans(): readonly LockSpan[] {
    return this.status.revealed ? this.spans.toSorted((one, other) => one.askedMs - other.askedMs) : [];
  }

  frame(bounds: Bounds, picked: readonly Picked[] = []): Frame {
    const { revealed } = this.status;
    const stale = this.last?.revealed === revealed ? this.last.frame : undefined;
    if (stale !== undefined && this.isTravelling) return stale;
    const frame =
      this.read(stale === undefined ? FIRST_FRAME_WAIT_MS : FRAME_WAIT_MS, () => this.build(bounds, picked)) ?? stale;
    if (frame === undefined) throw new RunFailure("The coordinator never gave up the write lock.");
    this.last = { frame, revealed };
    return frame;
  }

  /** A scene that is not to be drawn, as for a search. Undefined while the world cannot be read. */
  survey(bounds: Bounds): Scene | undefined {
    return this.isTravelling ? undefined : this.read(FRAME_WAIT_MS, () => this.scene(this.status.revealed, bounds));
  }

  /** What a creature has decided up to a tick, for a seat that may know. */
  historyOf(creature: number, tick: number): RepeatedDecision[] {
    return this.status.revealed ? historyOf(this.decisions, creature, Math.min(tick, this.status.tick)) : [];
  }

  /** The creatures on a square of the scene's raster, if this seat may see them. */
  pick(square: number): Picked[] {
    return (this.status.revealed && this.read(FIRST_FRAME_WAIT_MS, () => pickedOn(this.run, square))) || [];
  }

  diagram(behaviour: string): Diagram | undefined {
    const compiled = this.compiled(behaviour);
    return compiled && diagramOf(compiled.chart.machine);
  }

  /** The commands that begin as `line` does. */
  complete(line: string): string[] {
    const { run } = this;
    const { creature, commonCommands } = this.status;
    if (creature === NOBODY) return [];
    const own = (): string[] => this.words.commands.completions?.(run.world) ?? run.legalCommands(creature);
    const all = [...(this.read(FRAME_WAIT_MS, () => (run.isIn(creature) ? own() : [])) ?? []), ...commonCommands];
    const start = line.trimStart().toLowerCase();
    return [...new Set(all)].filter((command) => command.toLowerCase().startsWith(start));
  }

  private get words(): SeatWords {
    return wordsFor(this.run, this.status.creature, this.memory);
  }

  private get isTravelling(): boolean {
    return this.requests > 0 && !this.isHearing;
  }

  private read<Result>(timeoutMs: number, look: () => Result): Result | undefined {
    const askedMs = this.clock();
    if (!this.lock.tryRead(VIEWER_SLOT, timeoutMs)) return undefined;
    const heldMs = this.clock();
    try {
      this.run.catchUp();
      this.run.states.follow(this.status.mode === "replay" ? this.plan.recording?.states : undefined);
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

  private scene(isWhole: boolean, bounds: Bounds): Scene {
    const { game, world } = this.run;
    return isWhole ? game.telling.scene(world, "spectator", bounds) : this.words.telling.scene(world, "player", bounds);
  }

  private build(wanted: Bounds, picked: readonly Picked[]): Frame {
    const { revealed, creature: own } = this.status;
    const tick = this.run.number;
    const outcome = seatOutcome(this.run, this.status);
    const bounds = this.news?.tick === tick ? { ...wanted, events: this.news.events } : wanted;
    let scene = this.scene(revealed, bounds);
    if (own !== NOBODY && revealed) {
      const ownScene = this.scene(false, bounds);
      scene = asPlayed(own === this.run.player ? scene : aboutSeat(scene, ownScene, own), ownScene, outcome === null);
    }
    const messages = this.news?.tick === tick ? this.news.messages : undefined;
    if (messages !== undefined) scene = { ...scene, signals: signalsIn(scene, this.run, messages, own) };
    const creatures = scene.tokens.flatMap(({ creature }) =>
      creature !== undefined && (revealed || creature === own) ? [this.inspect(creature)] : [],
    );
    if (revealed) creatures.push(...picked.map((one) => this.inspectPicked(one)));
    return { tick, outcome, scene, creatures };
  }

  private inspectPicked(picked: Picked): Inspection {
    const square = squareOf(this.run, picked) ?? null;
    const inside = this.inspect(picked.creature);
    return square === null
      ? { ...inside, square, percept: null, intent: null, values: undefined }
      : { ...inside, square };
  }

  private valuesOf(creature: number): Inspection["values"] {
    if (!this.status.revealed || !this.run.exists(creature)) return undefined;
    return Object.fromEntries(valueNames([this.game]).map((name) => [name, readValue(this.run, name, creature)]));
  }

  private inspect(creature: number): Inspection {
    const { world, cast, states, percepts, intents, number: tick } = this.run;
    const human = this.status.steered.includes(creature);
    const behaviour = cast.behaviour(creature);
    const compiled = this.compiled(behaviour);
    const { commands } = creature === this.status.creature ? this.words : this.game;
    const worker = workerOf(creature, this.workers, cast.size);
    return {
      creature,
      name: cast.name(creature),
      behaviour: human ? "human" : behaviour,
      state: human ? "" : states.of(creature),
      percept: (human || tick === 0 ? undefined : compiled?.senses.percepts[percepts[creature] - 1]) ?? null,
      intent: tick === 0 ? null : commands.spell(world, creature, intents[creature]),
      thread: human ? "viewer" : workerLane(worker),
      values: this.valuesOf(creature),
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

/** The whole scene is about the usual player. This makes it about another creature, whose scene is `own`. */
function aboutSeat(whole: Scene, own: Scene, creature: number): Scene {
  const seated = whole.tokens.find((token) => token.creature === creature);
  const recast = (token: Token): Token => {
    if (token === seated) return { ...token, kind: "player" };
    return token.kind === "player" ? { ...token, kind: "friend" } : token;
  };
  return { ...whole, tokens: whole.tokens.map(recast), status: own.status, focus: seated?.place ?? whole.focus };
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
