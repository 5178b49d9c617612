// On real threads, the rules, the tactics and the views each run in a copy of the user's file of their own, and share only
// the columns. Twins do the same on one thread, and worse: each call goes to either copy, by the toss of a coin. Right
// code cannot tell, whatever it caches. Code that keeps state anywhere else finds half of it missing.
import { isDeepStrictEqual } from "node:util";
import type { Behaviour, Role, Senses, Tactic } from "../../core/behaviour.js";
import type { Columns } from "../../core/columns.js";
import { KeyedDice } from "../../core/dice.js";
import type { Game, MoveRules } from "../../core/game.js";
import { quote } from "../../core/words.js";
import { compileBehaviour } from "../../engine/behaviours/compile.js";
import { type Caller, type Guard, OPEN } from "./guard.js";

type Pair<Item> = readonly [Item, Item];
type Call<Result> = (game: Game, world: unknown) => Result;
type Views = Pair<unknown>;

const START: Caller = { name: "`start`", writes: true };
const RESOLVE: Caller = { name: "`resolve`", writes: true };
const IS_ASKED: Caller = { name: "`isAsked`" };
const COMMANDS: Caller = { name: "a function of `commands`" };
const HEARING: Caller = { name: "a function of `hearing`" };
const VIEW: Caller = { name: "`telling.view`" };

/** Two copies of a game, which play as one. */
export class Twins {
  readonly game: Game;
  private readonly coin: KeyedDice;
  private worlds: readonly unknown[] = [];
  private reopen!: (side: number) => unknown;
  /** The copy that is running. A decision stays with one, and so do the rounds of a tick, as they do on real threads. */
  private side = 0;
  private rulesSide = 0;

  /** `original` is a third copy, whose tables are used again. Without `guardsColumns`, the copies get plain columns. */
  constructor(
    private readonly copies: Pair<Game>,
    private readonly original: Game,
    private readonly guard: Guard,
    private readonly guardsColumns: boolean,
    seed: number,
  ) {
    this.coin = KeyedDice.from(seed);
    this.game = this.join();
  }

  /** Calls a function of either copy. */
  ask<Result>(caller: Caller, call: Call<Result>): Result {
    this.side = this.coin.below(2);
    return this.askSame(caller, call);
  }

  /** The fields of the worlds that have changed since they were opened. */
  strayFields(): string[] {
    const stray = this.worlds.flatMap((world, side) => {
      const [used, fresh, other] = [world, this.reopen(side), this.reopen(side)].map((each) => Object(each));
      // A field that holds a function is unequal even in two fresh worlds.
      const isStray = (key: string): boolean =>
        isDeepStrictEqual(fresh[key], other[key]) && !isDeepStrictEqual(fresh[key], used[key]);
      return Object.keys(used).filter(isStray);
    });
    return [...new Set(stray)];
  }

  private askSame<Result>(caller: Caller, call: Call<Result>): Result {
    return this.guard.during(caller, () => call(this.copies[this.side], this.worlds[this.side]));
  }

  private join(): Game {
    const [first] = this.copies;
    return {
      ...first,
      invariants: [],
      roles: first.roles.map((_, index) => this.joinRole(index)),
      open: (setup, columns) => this.open(setup, columns),
      start: (_, tick) => this.ask(START, (game, world) => game.start(world, tick)),
      isAsked: (_, creature) => this.ask(IS_ASKED, (game, world) => game.isAsked(world, creature)),
      resolve: (_, tick) => {
        if (tick.round === 0) this.rulesSide = this.coin.below(2);
        this.side = this.rulesSide;
        return this.askSame(RESOLVE, (game, world) => game.resolve(world, tick));
      },
      commands: {
        legal: (_, id) => this.askSame(COMMANDS, ({ commands }, world) => commands.legal(world, id)),
        spell: (_, id, intent) => this.askSame(COMMANDS, ({ commands }, world) => commands.spell(world, id, intent)),
        interpret: (_, line) => this.askSame(COMMANDS, ({ commands }, world) => commands.interpret(world, line)),
      },
      telling: {
        ...first.telling,
        view: (_, id) => this.askSame(VIEW, ({ telling }, world) => telling.view(world, id)),
      },
      hearing: first.hearing && {
        placeOf: (_, id) => this.askSame(HEARING, ({ hearing }, world) => hearing?.placeOf(world, id) as number),
        hearers: (_, id) =>
          this.askSame(HEARING, ({ hearing }, world) => this.guard.hearers(hearing?.hearers(world, id) as number[])),
      },
      moves: first.moves && this.joinMoves(),
    };
  }

  /** The second copy is handed what the first was, as a worker is. */
  private open(setup: unknown, plain: Columns): unknown {
    const columns = this.guardsColumns ? this.guard.columns(plain) : plain;
    const given: unknown[] = [];
    const handing = (hand: (make: () => unknown) => unknown): Columns =>
      new Proxy(columns, {
        get:
          (_, name) =>
          (...values: unknown[]) =>
            hand(() => Reflect.apply(Reflect.get(columns, name), columns, values)),
      });
    const openWith = (side: number, source: Columns): unknown =>
      this.guard.during(OPEN, () => this.copies[side].open(structuredClone(setup), source));
    const first = openWith(
      0,
      handing((make) => given[given.push(make()) - 1]),
    );
    this.reopen = (side) => {
      const left = [...given];
      return openWith(
        side,
        handing(() => left.shift()),
      );
    };
    this.worlds = [first, this.reopen(1)];
    return this.worlds;
  }

  private joinMoves(): MoveRules<unknown> {
    const ask = <Result>(name: string, writes: boolean, call: (moves: MoveRules<unknown>, world: unknown) => Result) =>
      this.ask({ name: `\`moves.${name}\``, writes }, ({ moves }, world) => call(moves as MoveRules<unknown>, world));
    return {
      check: (_, ...rest) => ask("check", false, (moves, world) => moves.check(world, ...rest)),
      apply: (_, ...rest) => ask("apply", true, (moves, world) => moves.apply(world, ...rest)),
      drop: (_, ...rest) => ask("drop", false, (moves, world) => moves.drop?.(world, ...rest)),
      finish: (_, ...rest) => ask("finish", true, (moves, world) => moves.finish(world, ...rest)),
    };
  }

  private joinRole(index: number): Role<unknown, unknown> {
    const roles = this.copies.map((game) => game.roles[index]);
    const caller = { name: `the \`view\` of the role ${quote(roles[0].name)}` };
    return {
      name: roles[0].name,
      senses: roles[0].senses,
      tactics: {},
      view: (_, player) =>
        roles.map((role, side) => this.guard.during(caller, () => role.view(this.worlds[side], player))),
      behaviours: roles[0].behaviours.map((_, at) => this.joinBehaviour(roles, at)),
    };
  }

  private joinBehaviour(roles: readonly Role<unknown, unknown>[], index: number): Behaviour<unknown> {
    const behaviours = roles.map((role) => role.behaviours[index]);
    const senses = roles.map((role, side) => behaviours[side].senses ?? role.senses);
    const tactics = roles.map((role, side) => ({ ...role.tactics, ...behaviours[side].tactics }));
    const { name } = behaviours[0];
    const { chart } = compileBehaviour(this.original, name);
    // A machine with no table may read its own copy's variables, so its creatures stay with that copy.
    const isTabled = chart.table !== undefined;
    const perceiver = { name: `\`perceive\`, in the behaviour ${quote(name)},` };
    const perceive: Senses<unknown>["perceive"] = (views, self) => {
      this.side = isTabled ? this.coin.below(2) : 0;
      return this.guard.during(perceiver, () => senses[this.side].perceive((views as Views)[this.side], self));
    };
    const joinTactic = (key: string): [string, Tactic<unknown>] => {
      const caller = { name: `the tactic ${quote(key)}` };
      return [
        key,
        (views, self) => this.guard.during(caller, () => tactics[this.side][key]((views as Views)[this.side], self)),
      ];
    };
    return {
      ...behaviours[0],
      machine: isTabled ? chart.machine : behaviours[0].machine,
      senses: { percepts: chart.percepts, perceive },
      tactics: Object.fromEntries(Object.keys(tactics[0]).map(joinTactic)),
    };
  }
}
