import type { Remote } from "comlink";
import { RunFailure } from "../../core/errors.js";
import { sharedWords } from "../state/column-store.js";
import { Thread, ThreadLost } from "../threads/thread.js";
import { DEFAULT_PATIENCE_MS, watchForHang } from "../threads/watchdog.js";
import type { CoordinatorService, Opening, RunPlan } from "./coordinator-service.js";

/** The coordinator opens huge worlds and searches for hints, so it gets longer than one creature does. */
const PATIENCE_FACTOR = 6;

/** The main thread's end of the coordinator thread. The thread starts at once, to load while the scenario is read. */
export class Coordinator {
  private readonly thread = new Thread<CoordinatorService>("coordinator");
  private seed = 0;

  open(plan: RunPlan): Promise<Opening> {
    const { thread } = this;
    const heartbeat = sharedWords(1);
    const patienceMs = PATIENCE_FACTOR * (plan.patienceMs ?? DEFAULT_PATIENCE_MS);
    this.seed = plan.seed;
    const hang = `The rules of ${plan.scenario.game} hung with seed ${plan.seed}: no progress for ${patienceMs / 1000} s.`;
    const progress = (): string | undefined =>
      // Until its first beat the thread is still starting, which takes long on a busy machine.
      heartbeat[0] === 0 ? undefined : thread.waiting?.toString().concat(` ${heartbeat[0]}`);
    void thread.exited.then(watchForHang(progress, patienceMs, () => void thread.stop(new RunFailure(hang))));
    return this.call((service) => service.open(plan, heartbeat));
  }

  async call<Result>(invoke: (service: Remote<CoordinatorService>) => Promise<Result>): Promise<Result> {
    try {
      return await this.thread.call(invoke);
    } catch (error) {
      if (!(error instanceof ThreadLost)) throw error;
      throw new RunFailure(`The coordinator thread stopped during seed ${this.seed}: ${error.message}.`);
    }
  }

  /** The creature workers are its children, and stop with it. */
  close(): Promise<void> {
    return this.thread.stop();
  }
}
