import type { Game } from "../../core/game.js";
import { behaviourNames, behavioursIn } from "../behaviours/compile.js";
import type { Recording } from "../history/recording.js";
import type { Step } from "../history/step.js";
import type { GameLoader, Host } from "../host.js";
import { localRun } from "../local-run.js";
import { writeSeries } from "../metrics.js";
import { Run } from "../run.js";
import type { ColumnSet } from "../state/column-store.js";
import { threadedRun } from "../threaded-run.js";
import { BEACON_PULSE, BEACON_TICK, keepPulsing, newBeacon } from "../threads/beacon.js";
import { WorkerGroup } from "../threads/worker-group.js";
import { WorkerSource } from "../threads/worker-source.js";
import { Conversation, type Response } from "./conversation.js";
import { packed } from "./packed-report.js";
import type { RunPlan } from "./plan.js";
import { jumped, labelOf, retell, storySoFar, toldTick } from "./retelling.js";
import { Session } from "./session.js";
import type { LockSpan, PageReport } from "./stage.js";
import { type RunStatus, statusOf } from "./status.js";

/** One call plays no longer than this, so that the main thread can steer between calls. */
const TURN_MS = 40;

/** The answer to every call. */
export interface Progress extends Omit<Response, "report"> {
  readonly reports: readonly PageReport[];
  readonly status: RunStatus;
  readonly spans: readonly LockSpan[];
}

export interface Opening extends Progress {
  readonly columns: ColumnSet;
  /** Absent where the host has no threads, and the coordinator decides for everyone. */
  readonly threads?: { readonly workers: number; readonly lock: Int32Array };
}

/** The least from which a game can be played again. Unlike a recording, it costs nothing to make. */
export interface SavedGame extends Pick<Recording, "seed" | "steps" | "assistedAt" | "maths"> {
  readonly realtime: boolean;
  readonly finished: boolean;
}

/** What the coordinator thread does for the main thread. */
export class CoordinatorService {
  private group: WorkerGroup | undefined;
  private session!: Session;
  private conversation!: Conversation;
  private plan!: RunPlan;
  /** The seeds whose worlds have been revealed, in this game or in those dealt before it. */
  private readonly seen = new Set<number>();

  constructor(
    private readonly host: Host,
    private readonly loadGame: GameLoader,
    private readonly beacon: Int32Array = newBeacon(),
  ) {}

  /** It may be called again, for another game. */
  async open(plan: RunPlan): Promise<Opening> {
    await this.group?.close();
    const { host, beacon } = this;
    const { recordTo, seriesTo } = plan;
    const run = this.runFor(await this.loadGame(plan.address), plan);
    const record = recordTo && ((line: string) => host.files?.append(recordTo, line));
    this.plan = plan;
    for (const seed of plan.seen ?? []) this.seen.add(seed);
    this.session = new Session(host, run, { ...plan, record, seen: [...this.seen] });
    const files = plan.remote ? undefined : host.files;
    this.conversation = new Conversation(this.session, { files, load: plan.address.load, chaining: true });
    const addToSeries = seriesTo && writeSeries((rows) => host.files?.append(seriesTo, rows));
    // Steps that never wait never give the pulse's timer a turn.
    this.session.history.onStep = () => {
      addToSeries?.(run.number, run.metrics());
      beacon[BEACON_PULSE]++;
      beacon[BEACON_TICK] = run.number + 1;
    };
    const first = await this.session.open();
    const progress = this.progress(plan.remote ? await storySoFar(this.session, first) : [first]);
    const threads = this.group && { workers: this.group.size, lock: this.group.lock.words };
    return { ...progress, columns: run.columns.byName, threads };
  }

  /** Starts the creature workers, so that the first tick does not wait for them. */
  async warmUp(): Promise<void> {
    const { source } = this.session.run;
    if (source instanceof WorkerSource) await source.warmUp();
  }

  async submit(line: string, holdMoves: boolean): Promise<Progress> {
    const label = this.conversation.unfinishedLine === undefined ? labelOf(this.session, line) : undefined;
    const { report, ...response } = await this.conversation.answer(line, holdMoves);
    return { ...this.progress(report === undefined ? [] : [label ? { ...report, label } : report]), ...response };
  }

  dropQuestion(): Progress {
    this.conversation.dropQuestion();
    return this.progress([]);
  }

  /** Plays on to `untilTick`, or for one turn. When `quiet`, only the run's last step is reported. */
  async advance(untilTick: number, stopTick: number, quiet: boolean): Promise<Progress> {
    const { session } = this;
    const { run, history } = session;
    const reports: PageReport[] = [];
    const deadline = performance.now() + TURN_MS;
    // An edit or a quit belongs to the tick before it.
    const due = (tick: number): boolean =>
      session.canTick && (run.number < tick || (session.inThePast && history.moveAt(history.position).kind !== "tick"));
    while (due(untilTick)) {
      const step = quiet ? await session.tick() : undefined;
      if (step === undefined) reports.push(await toldTick(session));
      else if (!due(stopTick)) reports.push(session.reportStep(step));
      if (performance.now() >= deadline && history.moveAt(history.position).kind === "tick") break;
    }
    return this.progress(reports);
  }

  async seek(tick: number, retells: boolean): Promise<Progress> {
    const { session } = this;
    this.conversation.dropQuestion();
    const story = retells ? await retell(session, session.positionOf(tick)) : [];
    const report = await session.seek(tick);
    return this.progress([...story, session.remote ? jumped(session, report) : report]);
  }

  async fork(): Promise<Progress> {
    return this.progress([await this.session.fork()]);
  }

  recording(): Promise<string> {
    return this.session.recording();
  }

  savedGame(): SavedGame {
    const { history, assistedAt, realtime, finished } = this.session;
    return { seed: this.plan.seed, steps: history.moves() as Step[], assistedAt, realtime, finished };
  }

  private runFor(game: Game, plan: RunPlan): Run {
    const { scenario, engine, mode } = plan;
    const cast = game.cast(scenario.setup);
    if (this.host.threads !== undefined) {
      if (this.group === undefined) keepPulsing(this.beacon);
      this.group = new WorkerGroup(this.host.threads, cast, plan);
      return threadedRun(game, scenario, this.group);
    }
    // A recording replays without the behaviours that made it.
    const lacksOne = mode === "replay" && behavioursIn(cast).some((name) => !behaviourNames(game).includes(name));
    return lacksOne ? new Run(game, scenario) : localRun(game, scenario, engine);
  }

  private progress(reports: readonly PageReport[]): Progress {
    const { session, plan, seen, group } = this;
    // A threaded run has done this under the lock.
    if (group === undefined) session.run.publish();
    if (!session.human || session.finished) seen.add(plan.seed);
    return {
      reports: plan.packsReports ? reports.map(packed) : reports,
      status: statusOf(session, this.conversation, plan, seen.has(plan.seed)),
      spans: group?.spans?.splice(0) ?? [],
    };
  }
}
