import type { Chart } from "./chart.js";
import { LiveMachine } from "./live-machine.js";

/** The `actors` engine: a live xstate actor for each creature, started when it is first asked. */
export class Actors {
  private readonly live = new Map<number, { readonly machine: LiveMachine; mode: number }>();

  /** Lets some ticks pass for a creature, gives it its percept, and returns its new mode. */
  send(creature: number, chart: Chart, mode: number, ticks: number, percept: number): number {
    let live = this.live.get(creature);
    // The committed mode differs from the actor's own after a birth, after going back in time, or when a round is redone.
    if (live === undefined || (live.mode !== mode && (mode === 0 || chart.table !== undefined))) {
      live = { machine: new LiveMachine(chart.prepared, chart.table?.states[mode]), mode };
      this.live.set(creature, live);
    }
    const { machine } = live;
    const before = machine.snapshot;
    for (let left = ticks; left > 0 && machine.timers.length > 0; left--) machine.elapse();
    machine.send({ type: chart.percepts[percept] });
    const isUnchanged = machine.snapshot === before && chart.isPlain && chart.table !== undefined;
    if (!isUnchanged) live.mode = chart.modeOf(machine);
    return live.mode;
  }

  /** Drops every actor, for a run that starts again. */
  forget(): void {
    if (this.live.size > 0) this.live.clear();
  }
}
