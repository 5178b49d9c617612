import type { Columns } from "../../../core/columns.js";
import { countOf, type Layout, NONE, routeOf } from "../setup.js";

/** How far each guard has got along its route. The rules keep this, because being sent home begins a route again. */
export class Routes {
  /** Those who have one. */
  readonly guards: readonly number[];
  /** By creature: which entry of its route it is making for. Empty in a world with no routes, whose digest it keeps. */
  readonly entry: Int32Array;

  constructor(
    private readonly layout: Layout,
    columns: Columns,
  ) {
    this.guards = layout.routes?.flatMap((stops, guard) => (stops.length > 0 ? [guard] : [])) ?? [];
    this.entry = columns.rules("routeEntry", this.guards.length > 0 ? countOf(layout, "creature") : 0);
  }

  /** The room that a guard is making for, or `NONE` if it has no route. */
  stopOf(guard: number): number {
    const stops = routeOf(this.layout, guard);
    return stops.length === 0 ? NONE : stops[this.entry[guard]];
  }

  /** From the first entry that is not the creature's home. */
  begin(creature: number): void {
    const stops = routeOf(this.layout, creature);
    if (stops.length === 0) return;
    let first = 0;
    while (first < stops.length && stops[first] === this.layout.creatureHome[creature]) first++;
    this.entry[creature] = first % stops.length;
  }

  /** After a tick's moves: each guard that stands at its stop takes the next. */
  advance(room: Int32Array): void {
    const { guards, entry, layout } = this;
    for (let i = 0; i < guards.length; i++) {
      const guard = guards[i];
      if (room[guard] === this.stopOf(guard)) entry[guard] = (entry[guard] + 1) % routeOf(layout, guard).length;
    }
  }
}
