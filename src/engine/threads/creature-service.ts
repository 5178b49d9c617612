import { type Game, NEXT_TICK, type Scenario } from "../../core/game.js";
import type { LockSpan } from "../live/stage.js";
import type { EngineName } from "../minds/brains.js";
import { type MindColumns, Minds } from "../minds/minds.js";
import { type ColumnSet, sharedWords } from "../state/column-store.js";
import { Simulation } from "../state/simulation.js";
import type { GameAddress, GameLoader } from "./entry.js";
import { ReadWriteLock } from "./lock.js";
import { LockTimer, workerLane } from "./lock-trace.js";

/** All that a creature worker is told about its place in a run. */
interface Assignment {
  readonly address: GameAddress;
  readonly scenario: Scenario;
  readonly columns: ColumnSet;
  readonly engine: EngineName;
  /** Which worker it is. Its slot in the lock is one more, since the viewer has slot 0. */
  readonly index: number;
  /** It decides for creatures `from` up to `to`. */
  readonly from: number;
  readonly to: number;
  /** Where it leaves modes and memory for the coordinator to commit. */
  readonly proposal: MindColumns;
  readonly lock: Int32Array;
  readonly beacon: Int32Array;
  /** Word 0 counts answers. Word `index + 1` is the count at this worker's last one. */
  readonly tickets: Int32Array;
  /** Set to time its turns with the lock. */
  readonly traceOriginMs: number | undefined;
  /** Set to take no lock, and to apply its own creatures' moves after waiting up to this long. */
  readonly unlockedJitterMs: number | undefined;
}

/** Most rounds answer with nothing: the intents are in shared memory. */
export interface Answer {
  readonly span?: LockSpan;
  /** Without the lock: what the worker's own moves came to. */
  readonly moved?: { readonly result: number; readonly events: Int32Array };
}

const sleeper = sharedWords(1);

function sleep(ms: number): void {
  if (ms > 0) Atomics.wait(sleeper, 0, 0, ms);
}

/** What a creature worker does, one call a round. */
export class CreatureService {
  private assignment!: Assignment;
  private game!: Game;
  private simulation!: Simulation;
  private minds!: Minds;
  private lock!: ReadWriteLock;
  private timer: LockTimer | undefined;
  private epoch = -1;

  constructor(private readonly loadGame: GameLoader) {}

  async attach(assignment: Assignment): Promise<void> {
    const { address, scenario, columns, engine, index, beacon, proposal, traceOriginMs } = assignment;
    this.assignment = assignment;
    this.game ??= await this.loadGame(address);
    this.simulation = new Simulation(this.game, scenario, columns);
    this.simulation.log.keeping = true;
    this.minds = new Minds(this.simulation, engine, beacon, proposal);
    this.lock = new ReadWriteLock(assignment.lock);
    this.timer = traceOriginMs === undefined ? undefined : new LockTimer(workerLane(index), "read", traceOriginMs);
    this.epoch = -1;
  }

  /** A new `epoch` means that the run has started again. `stallMs` is an injected fault, spent holding the lock. */
  decide(seed: number, epoch: number, tick: number, round: number, human: number, stallMs: number): Answer | undefined {
    const { simulation, lock, timer } = this;
    const { index, tickets, unlockedJitterMs } = this.assignment;
    if (epoch !== this.epoch) this.minds.begin(seed);
    this.epoch = epoch;
    simulation.seed = seed;
    simulation.number = tick;
    simulation.round = round;
    if (unlockedJitterMs !== undefined) return this.moveUnlocked(human, unlockedJitterMs);
    timer?.asked();
    lock.acquireRead(index + 1);
    timer?.held();
    try {
      this.propose(human);
      sleep(stallMs);
      tickets[index + 1] = Atomics.add(tickets, 0, 1);
      return timer && { span: timer.releasing(tick) };
    } finally {
      lock.releaseRead(index + 1);
    }
  }

  usedDice(): boolean {
    return this.minds.usedDice;
  }

  /** Starts from the committed modes and memory, so that a round can be redone. */
  private propose(human: number): void {
    const { from, to, proposal } = this.assignment;
    const { modes, memory, cast } = this.simulation;
    const words = cast.memoryWords ?? 0;
    proposal.modes.set(modes.subarray(from, to), from);
    proposal.memory.set(memory.subarray(from * words, to * words), from * words);
    this.minds.decide(from, to, human);
  }

  /** Check, then act, with nothing to keep another thread out in between. This is the bug that `--no-lock` shows. */
  private moveUnlocked(human: number, jitterMs: number): Answer {
    const { simulation, game } = this;
    const { world, intents, log } = simulation;
    let result = NEXT_TICK;
    log.clear();
    this.propose(human);
    for (let creature = this.assignment.from; creature < this.assignment.to; creature++) {
      const finding = game.moves?.check(world, creature, intents[creature]) ?? -1;
      if (finding < 0 || game.moves === undefined) continue;
      sleep(jitterMs * (0.5 + Math.random() / 2));
      result = Math.max(result, game.moves.apply(world, creature, intents[creature], finding, simulation));
    }
    return { moved: { result, events: log.raw() } };
  }
}
