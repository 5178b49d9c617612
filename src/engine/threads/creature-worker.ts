import type { Game, Scenario } from "../../core/game.js";
import type { Message } from "../../core/messages.js";
import type { EngineName } from "../behaviours/compile.js";
import { type BehaviourColumns, BehaviourRunner } from "../behaviours/runner.js";
import { type Moved, type MoveTask, MovingThread } from "../disciplines/own-moves.js";
import type { GameAddress, GameLoader } from "../host.js";
import { Run } from "../run.js";
import type { ColumnSet } from "../state/column-store.js";
import { Barrier } from "./barrier.js";
import { HEARTBEAT_PULSE } from "./heartbeat.js";
import { ReadWriteLock, sleep } from "./lock.js";
import { traceClock } from "./lock-trace.js";
import { copyShare, MAIL, type Share } from "./mailbox.js";

/** All that a creature worker is told about its place in a run. */
interface Assignment extends Share {
  readonly address: GameAddress;
  readonly scenario: Scenario;
  readonly columns: ColumnSet;
  readonly engine: EngineName;
  /** Where it leaves modes and memory for the coordinator to commit. */
  readonly proposal: BehaviourColumns;
  /** By creature: what the game's `vet` makes of its intent. */
  readonly verdicts: Int32Array;
  /** Its slot in the lock is one more than its index, since the viewer has slot 0. */
  readonly lock: Int32Array;
  readonly barrier: Int32Array;
  /** One word, which counts answers. */
  readonly tickets: Int32Array;
  readonly traceOriginMs: number | undefined;
}

/** What a creature worker does. */
export class CreatureWorker {
  private assignment!: Assignment;
  private game!: Game;
  private run!: Run<unknown, BehaviourRunner>;
  private lock!: ReadWriteLock;
  private clock!: () => number;
  private epoch = -1;
  private sent: Message[] | undefined;

  constructor(
    private readonly loadGame: GameLoader,
    private readonly heartbeat: Int32Array,
  ) {}

  async attach(assignment: Assignment): Promise<void> {
    const { address, scenario, columns, engine, proposal } = assignment;
    this.heartbeat[HEARTBEAT_PULSE] = 0;
    this.assignment = assignment;
    this.game ??= await this.loadGame(address);
    this.run = new Run(
      this.game,
      scenario,
      (run) => new BehaviourRunner(run, engine, this.heartbeat, proposal),
      columns,
    );
    this.lock = new ReadWriteLock(assignment.lock);
    this.clock = traceClock(assignment.traceOriginMs);
    this.epoch = -1;
  }

  /** Decides the round that is in the mailbox, and those that follow it closely. Returns what was sent in the last. */
  work(): readonly Message[] {
    const barrier = new Barrier(this.assignment.barrier);
    do this.decide();
    while (barrier.arrive(this.assignment.index));
    return this.sent ?? [];
  }

  /** Under a discipline, each worker has one creature. */
  move(task: MoveTask): Moved {
    return new MovingThread(this.run, this.assignment.from, task, this.heartbeat).takeSteps();
  }

  private readonly copyMemory = (): void =>
    copyShare(this.run, this.assignment, this.run.memory, this.assignment.proposal.memory);

  private decide(): void {
    const { run, lock, clock, assignment } = this;
    const { index, from, to, mailbox, proposal, verdicts, tickets } = assignment;
    this.heartbeat[HEARTBEAT_PULSE]++;
    run.number = mailbox[MAIL.tick] | 0;
    run.round = mailbox[MAIL.round] | 0;
    if (mailbox[MAIL.epoch] !== this.epoch) {
      this.epoch = mailbox[MAIL.epoch];
      run.seed = mailbox[MAIL.seed];
      run.source.reset();
    }
    mailbox[MAIL.askedMs] = clock();
    lock.acquireRead(index + 1);
    try {
      mailbox[MAIL.heldMs] = clock();
      // It starts from what was committed, so that a round can be redone.
      copyShare(run, assignment, run.modes, proposal.modes);
      run.source.self.beforeMemory = this.copyMemory;
      run.source.decideFor(from, to, run.number, run.round);
      this.game.vet?.(run.world, run.intents, verdicts, from, to);
      this.sent = run.source.self.takeSent();
      sleep(mailbox[MAIL.stallMs]);
      mailbox[MAIL.hasMessages] = Number(this.sent !== undefined);
      mailbox[MAIL.ticket] = Atomics.add(tickets, 0, 1);
      mailbox[MAIL.usedDice] = Number(run.source.usedDice);
      mailbox[MAIL.usedMemory] = Number(run.source.self.beforeMemory === undefined);
      mailbox[MAIL.releasedMs] = clock();
    } finally {
      lock.releaseRead(index + 1);
    }
    sleep(mailbox[MAIL.lateMs]);
  }
}
