import { type Behaviour, type Role, type Senses, STAY, type Tactic } from "../../core/behaviour.js";
import { InputError, messageOf } from "../../core/errors.js";
import type { Cast, Game, Scenario } from "../../core/game.js";
import type { Options } from "../../core/options.js";
import { quote, unknownName } from "../../core/words.js";
import { type Chart, chartOf } from "./chart.js";
import { spokenIn, takes } from "./words.js";

/** How machines are run. It never changes a result. */
export type EngineName = "actors" | "tables";

/** A behaviour, checked and ready to run. */
export interface CompiledBehaviour {
  readonly behaviour: Behaviour<unknown>;
  readonly role: Role<unknown, unknown>;
  readonly senses: Senses<unknown>;
  readonly chart: Chart;
  /** By mode. */
  readonly tactics: readonly Tactic<unknown>[];
}

const stay: Tactic<unknown> = () => STAY;

export function behaviourNames(game: Game): string[] {
  return game.roles.flatMap((role) => role.behaviours.map(({ name }) => name));
}

/** A machine may take its context from the scenario's `options`. Without them it gets their defaults. */
export function compileBehaviour(game: Game, name: string, options: Options = defaultsOf(game)): CompiledBehaviour {
  for (const role of game.roles) {
    const behaviour = role.behaviours.find((candidate) => candidate.name === name);
    if (behaviour === undefined) continue;
    try {
      return compiled(behaviour, role, spokenIn(game), options);
    } catch (error) {
      throw new InputError(`The behaviour ${quote(name)} cannot run. ${messageOf(error)}`);
    }
  }
  throw new InputError(`${unknownName("behaviour", name, behaviourNames(game))} If it is your own, add --load FILE.`);
}

function defaultsOf({ options = {} }: Game): Options {
  const given = Object.entries(options).filter(([, option]) => option.default !== undefined);
  return Object.fromEntries(given.map(([name, option]) => [name, option.default])) as Options;
}

function compiled(
  behaviour: Behaviour<unknown>,
  role: Role<unknown, unknown>,
  spoken: readonly string[],
  options: Options,
): CompiledBehaviour {
  const senses = behaviour.senses ?? role.senses;
  const words = spoken.filter((word) => takes(behaviour.machine, word));
  const chart = chartOf(behaviour.machine, senses.percepts, words, options);
  const known = { ...role.tactics, ...behaviour.tactics };
  const tactics = chart.modes.map(({ tactic }) => {
    if (tactic === undefined) return stay;
    if (Object.hasOwn(known, tactic)) return known[tactic];
    throw new Error(unknownName("tactic", tactic, Object.keys(known)));
  });
  return { behaviour, role, senses, chart, tactics };
}

/** The behaviours in a cast, each once, in order of first appearance. */
export function behavioursIn(cast: Cast): string[] {
  const names = new Set<string>();
  for (let creature = 0; creature < cast.size; creature++) names.add(cast.behaviour(creature));
  return [...names];
}

/** A note for each behaviour in the cast that runs as an actor though tables were asked for. */
export function untabledNotes(game: Game, { setup, options }: Scenario): string[] {
  return behavioursIn(game.cast(setup)).flatMap((name) => {
    const { obstacle } = compileBehaviour(game, name, options).chart;
    return obstacle === undefined ? [] : [`${quote(name)} ${obstacle}, so it cannot be tabled and runs as an actor.`];
  });
}
