import type { Scenario } from "../../core/game.js";
import { writeText } from "../files.js";
import type { ColumnSet } from "../state/column-store.js";
import type { Violation } from "../state/simulation.js";
import { ThreadedRun, type ThreadOptions } from "../threaded-run.js";
import type { GameLoader } from "../threads/entry.js";
import { Conversation, type Response } from "./conversation.js";
import { packed } from "./packed-report.js";
import { Session, type SessionOptions } from "./session.js";
import type { LockSpan, Report } from "./stage.js";

/** One call plays no longer than this, so that the main thread can steer between calls. */
const TURN_MS = 40;
const HEARTBEAT_MS = 100;

/** All that a coordinator thread is told. The scenario is the seed's own, if it varies by seed. */
export interface RunPlan extends Omit<SessionOptions, "record">, Omit<ThreadOptions, "disturb"> {
  readonly scenario: Scenario;
  /** Commands come through a socket, so they may not name files to write. */
  readonly remote?: boolean;
  /** Reports are only going to be printed as JSON, so they may be `PackedReport`s. */
  readonly packsReports?: boolean;
  /** An open file to record into. */
  readonly recordTo?: { readonly descriptor: number; readonly path: string };
}

/** Where the run stands after a call. */
export interface Standing {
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
  readonly standing: Standing;
  readonly spans: readonly LockSpan[];
}

export interface Opening extends Progress {
  readonly columns: ColumnSet;
  readonly lock: Int32Array;
}

/** What the coordinator thread does for the main thread. */
export class CoordinatorService {
  private run!: ThreadedRun;
  private session!: Session;
  private conversation!: Conversation;
  private packs = false;

  constructor(private readonly loadGame: GameLoader) {}

  /** `heartbeat` is counted up for as long as this thread is not stuck. */
  async open(plan: RunPlan, heartbeat: Int32Array): Promise<Opening> {
    const { recordTo } = plan;
    this.packs = plan.packsReports === true;
    heartbeat[0]++;
    setInterval(() => heartbeat[0]++, HEARTBEAT_MS).unref();
    this.run = new ThreadedRun(await this.loadGame(plan.address), plan.scenario, plan);
    // Steps that ask no worker never give the timer a turn.
    this.run.onStep = () => heartbeat[0]++;
    const record = recordTo && ((line: string) => writeText(recordTo.descriptor, recordTo.path, line));
    this.session = new Session(this.run, { ...plan, record });
    this.conversation = new Conversation(this.session, { saving: !plan.remote, chaining: true });
    const progress = this.progress([await this.session.open()]);
    return { ...progress, columns: this.run.simulation.columns.byName, lock: this.run.crew.lock.words };
  }

  /** Starts the creature workers, so that the first tick does not wait for them. */
  warmUp(): Promise<void> {
    return this.run.crew.warmUp();
  }

  async submit(line: string, holdMoves: boolean): Promise<Progress> {
    const { report, ...response } = await this.conversation.answer(line, holdMoves);
    return { ...this.progress(report === undefined ? [] : [report]), ...response };
  }

  /** Plays on to `untilTick`, or for one turn. When `quiet`, only the run's last step is reported. */
  async advance(untilTick: number, stopTick: number, quiet: boolean): Promise<Progress> {
    const { session, run } = this;
    const reports: Report[] = [];
    const deadline = performance.now() + TURN_MS;
    // An edit or a quit belongs to the tick before it.
    const due = (tick: number): boolean =>
      session.canTick &&
      (run.simulation.number < tick || (session.inThePast && run.steps[run.position].kind !== "tick"));
    while (due(untilTick)) {
      const step = await session.tick();
      if (!quiet || !due(stopTick)) reports.push(session.reportStep(step));
      if (performance.now() >= deadline && (run.steps[run.position]?.kind ?? "tick") === "tick") break;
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

  private progress(reports: readonly Report[]): Progress {
    const { mode, lastTick, canTick, inThePast, finished, violation, simulation } = this.session;
    const { number: tick, outcome } = simulation;
    const { prompt } = this.conversation;
    const standing = { mode, tick, lastTick, outcome, prompt, canTick, inThePast, finished, violation };
    return { reports: this.packs ? reports.map(packed) : reports, standing, spans: this.run.crew.spans.splice(0) };
  }
}
