import type { Game } from "../../core/game.js";
import { behaviourNames, behavioursIn } from "../behaviours/compile.js";
import type { Violation } from "../failures.js";
import type { GameLoader, Host } from "../host.js";
import { localRun } from "../local-run.js";
import { Run } from "../run.js";
import type { ColumnSet } from "../state/column-store.js";
import { threadedRun } from "../threaded-run.js";
import { BEACON_PULSE, BEACON_TICK, keepPulsing, newBeacon } from "../threads/beacon.js";
import { WorkerGroup } from "../threads/worker-group.js";
import { WorkerSource } from "../threads/worker-source.js";
import { Conversation, type Response } from "./conversation.js";
import { packed } from "./packed-report.js";
import type { RunPlan } from "./plan.js";
import { Session, type SessionOptions } from "./session.js";
import type { LockSpan, Report } from "./stage.js";

/** One call plays no longer than this, so that the main thread can steer between calls. */
const TURN_MS = 40;

/** Where the run stands after a call. */
export interface RunStatus {
  readonly mode: SessionOptions["mode"];
  readonly tick: number;
  readonly lastTick: number;
  readonly outcome: string | null;
  readonly prompt: string | null;
  readonly canTick: boolean;
  readonly inThePast: boolean;
  readonly finished: boolean;
  readonly violation: Violation | undefined;
}

/** The answer to every call. */
export interface Progress extends Omit<Response, "report"> {
  readonly reports: readonly Report[];
  readonly status: RunStatus;
  readonly spans: readonly LockSpan[];
}

export interface Opening extends Progress {
  readonly columns: ColumnSet;
  /** Absent where the host has no threads, and the coordinator decides for everyone. */
  readonly threads?: { readonly workers: number; readonly lock: Int32Array };
}

/** What the coordinator thread does for the main thread. */
export class CoordinatorService {
  private group: WorkerGroup | undefined;
  private session!: Session;
  private conversation!: Conversation;
  private packs = false;

  constructor(
    private readonly host: Host,
    private readonly loadGame: GameLoader,
    private readonly beacon: Int32Array = newBeacon(),
  ) {}

  async open(plan: RunPlan): Promise<Opening> {
    const { host, beacon } = this;
    const { recordTo } = plan;
    const run = this.runFor(await this.loadGame(plan.address), plan);
    const record = recordTo && ((line: string) => host.files?.append(recordTo, line));
    this.packs = plan.packsReports === true;
    this.session = new Session(host, run, { ...plan, record });
    this.conversation = new Conversation(this.session, { files: plan.remote ? undefined : host.files, chaining: true });
    // Steps that never wait never give the pulse's timer a turn.
    this.session.history.onStep = () => {
      beacon[BEACON_PULSE]++;
      beacon[BEACON_TICK] = run.number + 1;
    };
    const progress = this.progress([await this.session.open()]);
    beacon[BEACON_TICK] = run.number + 1;
    const threads = this.group && { workers: this.group.size, lock: this.group.lock.words };
    return { ...progress, columns: run.columns.byName, threads };
  }

  /** Starts the creature workers, so that the first tick does not wait for them. */
  async warmUp(): Promise<void> {
    const { source } = this.session.run;
    if (source instanceof WorkerSource) await source.warmUp();
  }

  async submit(line: string, holdMoves: boolean): Promise<Progress> {
    const { report, ...response } = await this.conversation.answer(line, holdMoves);
    return { ...this.progress(report === undefined ? [] : [report]), ...response };
  }

  /** Plays on to `untilTick`, or for one turn. When `quiet`, only the run's last step is reported. */
  async advance(untilTick: number, stopTick: number, quiet: boolean): Promise<Progress> {
    const { session } = this;
    const { run, history } = session;
    const reports: Report[] = [];
    const deadline = performance.now() + TURN_MS;
    // An edit or a quit belongs to the tick before it.
    const due = (tick: number): boolean =>
      session.canTick && (run.number < tick || (session.inThePast && history.moveAt(history.position).kind !== "tick"));
    while (due(untilTick)) {
      const step = await session.tick();
      if (!quiet || !due(stopTick)) reports.push(session.reportStep(step));
      if (performance.now() >= deadline && history.moveAt(history.position).kind === "tick") break;
    }
    return this.progress(reports);
  }

  async seek(tick: number): Promise<Progress> {
    this.conversation.dropQuestion();
    return this.progress([await this.session.seek(tick)]);
  }

  async fork(): Promise<Progress> {
    return this.progress([await this.session.fork()]);
  }

  recording(): Promise<string> {
    return this.session.recording();
  }

  private runFor(game: Game, plan: RunPlan): Run {
    const { scenario, engine, mode } = plan;
    const cast = game.cast(scenario.setup);
    if (this.host.threads !== undefined) {
      keepPulsing(this.beacon);
      this.group = new WorkerGroup(this.host.threads, cast, plan);
      return threadedRun(game, scenario, this.group);
    }
    // A recording replays without the behaviours that made it.
    const lacksOne = mode === "replay" && behavioursIn(cast).some((name) => !behaviourNames(game).includes(name));
    return lacksOne ? new Run(game, scenario) : localRun(game, scenario, engine);
  }

  private progress(reports: readonly Report[]): Progress {
    const { mode, lastTick, canTick, inThePast, finished, violation, run } = this.session;
    const { number: tick, outcome } = run;
    const { prompt } = this.conversation;
    // A threaded run has done this under the lock.
    if (this.group === undefined) run.publish();
    const status = { mode, tick, lastTick, outcome, prompt, canTick, inThePast, finished, violation };
    return { reports: this.packs ? reports.map(packed) : reports, status, spans: this.group?.spans.splice(0) ?? [] };
  }
}
