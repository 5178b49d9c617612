import type { Chart } from "./chart.js";
import { LiveMachine } from "./live-machine.js";

/** The `actors` engine: a live xstate actor for each creature, started when it is first asked. */
export class Actors {
  private readonly live = new Map<number, { readonly machine: LiveMachine; mode: number }>();

  /** Lets some ticks pass for a creature, gives it its events, has it `say` what it emits, and returns its new mode. */
  send(
    creature: number,
    chart: Chart,
    mode: number,
    ticks: number,
    events: readonly number[],
    say: (word: string) => void,
  ): number {
    let live = this.live.get(creature);
    // The committed mode differs from the actor's own after a birth, after going back in time, or when a round is redone.
    if (live === undefined || (live.mode !== mode && (chart.table !== undefined || chart.modes[mode].start))) {
      live = { machine: new LiveMachine(chart.prepared, chart.table?.states[mode], chart.modes[mode].start?.in), mode };
      this.live.set(creature, live);
    }
    const { machine } = live;
    const before = machine.snapshot;
    for (let left = ticks; left > 0 && machine.timers.length > 0; left--) machine.elapse();
    for (const event of events) machine.send({ type: chart.events[event] });
    for (const word of machine.takeSent()) say(word);
    const isUnchanged = machine.snapshot === before && chart.isPlain && chart.table !== undefined;
    if (!isUnchanged) live.mode = chart.modeOf(machine);
    return live.mode;
  }

  /** Drops every actor, for a run that starts again. */
  forget(): void {
    if (this.live.size > 0) this.live.clear();
  }
}
