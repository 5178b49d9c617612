// The rows of `--agents`: each creature's state, and the game's values for it.
import type { Game } from "../core/game.js";
import { csvCell, csvLine, quote } from "../core/words.js";
import { failureAt } from "./failures.js";
import type { Run } from "./run.js";

const OWN_COLUMNS = ["run", "tick", "creature", "kind", "state"];
/** Rows are handed on when they come to about this many characters. */
const CHUNK = 1 << 16;

export type Value = string | number | boolean | undefined;

export interface AgentsFormat {
  /** Without it, only the last tick is written. */
  readonly every?: number;
  /** The names of the values. The game need not have them all. */
  readonly values: readonly string[];
  /** The cells that tell these runs from others in the same file. */
  readonly labels?: readonly (string | number)[];
}

export function valueNames(games: readonly Game[]): string[] {
  return [...new Set(games.flatMap(({ values = {} }) => Object.keys(values)))];
}

export function agentsHeader(values: readonly string[], labels: readonly string[] = []): string {
  const taken = [...OWN_COLUMNS, ...labels];
  return csvLine([
    ...OWN_COLUMNS,
    ...values.map((name) => (taken.includes(name) ? `values.${name}` : name)),
    ...labels,
  ]);
}

/** One of the game's values for a living creature. A number that is not finite is none. */
export function readValue(run: Run, name: string, creature: number): Value {
  const { values = {} } = run.game;
  try {
    const value: unknown = (Object.hasOwn(values, name) ? values[name](run.world, creature) : undefined) ?? undefined;
    if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
    if (value === undefined || typeof value === "string" || typeof value === "boolean") return value;
    throw `it gave a value of type ${typeof value}, and not a number, a text or a truth value.`;
  } catch (error) {
    throw failureAt(`The value ${quote(name)} failed`, run.number, run.seed, error);
  }
}

/** Writes the rows of one run. A tick that is played again is left out. */
export class AgentRows {
  private lastTick = -1;

  constructor(
    private readonly format: AgentsFormat,
    private readonly index: number,
    private readonly write: (rows: string) => void,
  ) {}

  /** Call it at the start, and after each tick. */
  observe(run: Run): void {
    const { every } = this.format;
    if (run.outcome !== null || (every !== undefined && run.number % every === 0)) this.add(run);
  }

  /** Adds the tick at which the run stands. Call it when the run stops, since it may have no outcome. */
  add(run: Run): void {
    if (run.number <= this.lastTick) return;
    this.lastTick = run.number;
    const { cast, states } = run;
    const { values, labels = [] } = this.format;
    const kindOf = kindsIn(run);
    const ending = `${labels.map((label) => `,${csvCell(label)}`).join("")}\n`;
    let rows = "";
    for (let creature = 0; creature < cast.size; creature++) {
      if (!run.exists(creature)) continue;
      rows += `${this.index},${run.number},${cellOf(cast.name(creature))},${kindOf(creature)},${cellOf(states.of(creature))}`;
      for (const name of values) rows += `,${cellOf(readValue(run, name, creature))}`;
      rows += ending;
      if (rows.length < CHUNK) continue;
      this.write(rows);
      rows = "";
    }
    if (rows !== "") this.write(rows);
  }
}

/** Begins the file of a single run. */
export function writeAgents(game: Game, every: number | undefined, write: (rows: string) => void): AgentRows {
  const values = valueNames([game]);
  write(agentsHeader(values));
  return new AgentRows({ every, values }, 0, write);
}

function cellOf(value: Value = ""): string {
  return csvCell(typeof value === "boolean" ? String(value) : value);
}

/** Gives a creature's kind as a cell: that of its population, or else its role. */
function kindsIn({ game, roster, columns: { populations } }: Run): (creature: number) => string {
  const roleOf = (behaviour: string): string | undefined =>
    game.roles.find(({ behaviours }) => behaviours.some(({ name }) => name === behaviour))?.name;
  const roles = roster.names.map((behaviour) => cellOf(roleOf(behaviour)));
  const kinds = populations.map(({ kind }) => cellOf(kind));
  return (creature) => kinds[populations.findIndex((each) => each.has(creature))] ?? roles[roster.indexOf[creature]];
}
