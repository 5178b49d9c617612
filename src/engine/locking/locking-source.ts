import { InputError } from "../../core/errors.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import type { WorkerGroup } from "../threads/worker-group.js";
import { WorkerSource } from "../threads/worker-source.js";
import type { Locking, Moved } from "./own-moves.js";

/** Where a locking discipline plugs in: all choose, each thread applies its own move, and the coordinator finishes. */
export class LockingSource extends WorkerSource {
  private moved: readonly Moved[] = [];

  constructor(
    run: Run,
    group: WorkerGroup,
    private readonly locking: Locking,
  ) {
    super(run, group);
    if (run.game.moves === undefined) {
      throw new InputError(
        `The creatures of ${run.game.name} cannot apply their own moves, so it always needs the lock.`,
      );
    }
  }

  override async decide(): Promise<void> {
    await super.decide();
    this.moved = await this.callEach((service) => service.move(this.locking));
  }

  override resolve(): number {
    const { run, moved } = this;
    this.commit();
    for (const { events } of moved) run.log.addAll(events);
    return moved.find(({ result }) => result !== NEXT_TICK)?.result ?? run.applyRules(run.game.moves?.finish);
  }
}
