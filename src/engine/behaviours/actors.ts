import { type AnyActor, type AnyMachineSnapshot, createActor } from "xstate";
import { type Chart, USES_SPAWN } from "./chart.js";

/** Makes a machine's `after` count ticks. xstate's own clock is the wall clock. */
class TickClock {
  private readonly timers = new Map<number, { readonly due: number; readonly fire: () => void }>();
  private lastId = 0;

  constructor(private now: number) {}

  setTimeout(fire: () => void, ticks: number): number {
    this.timers.set(++this.lastId, { due: this.now + Math.max(1, Math.ceil(ticks)), fire });
    return this.lastId;
  }

  clearTimeout(id: number): void {
    this.timers.delete(id);
  }

  advanceTo(tick: number): void {
    while (this.timers.size > 0 && this.now < tick) {
      this.now++;
      for (const [id, { due, fire }] of this.timers) if (due <= this.now && this.timers.delete(id)) fire();
    }
    this.now = tick;
  }
}

interface Live {
  readonly actor: AnyActor;
  readonly clock: TickClock;
  snapshot: AnyMachineSnapshot | undefined;
  mode: number;
}

/** The `actors` engine: a live xstate actor for each creature, started when it is first asked. */
export class Actors {
  private readonly live = new Map<number, Live>();

  /** Gives a creature its percept and returns its new mode. */
  send(creature: number, chart: Chart, mode: number, percept: number, tick: number): number {
    let live = this.live.get(creature);
    // The committed mode differs from the actor's own after going back in time, or when a round is redone.
    if (live === undefined || (chart.table !== undefined && live.mode !== mode)) {
      live = start(chart, mode, tick);
      this.live.set(creature, live);
    }
    live.clock.advanceTo(tick);
    if (live.actor.getSnapshot().status === "active") live.actor.send({ type: chart.percepts[percept] });
    const snapshot: AnyMachineSnapshot = live.actor.getSnapshot();
    if (snapshot !== live.snapshot) {
      if (snapshot.status === "error") throw snapshot.error;
      if (Object.keys(snapshot.children).length > 0) throw new Error(`it ${USES_SPAWN}`);
      live.snapshot = snapshot;
      live.mode = chart.modeOf(snapshot);
    }
    return live.mode;
  }

  /** Drops every actor, for a run that starts again. */
  forget(): void {
    if (this.live.size > 0) this.live.clear();
  }
}

function start({ machine, table }: Chart, mode: number, tick: number): Live {
  const clock = new TickClock(tick);
  const snapshot = table !== undefined && mode > 0 ? machine.getPersistedSnapshot(table.snapshots[mode]) : undefined;
  const actor = createActor(machine, { clock, snapshot });
  // With no subscriber, xstate would throw the error again later, and kill the thread. `send` finds it in the snapshot.
  actor.subscribe({ error: () => {} });
  actor.start();
  return { actor, clock, snapshot: undefined, mode };
}
