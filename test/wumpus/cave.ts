import { createMachine } from "xstate";
import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/wumpus/game.js";
import { PIECES } from "../../src/games/wumpus/rules/world.js";

export const COURSE = { temper: "fixed", snatch: 1, roam: 0 };

/** `start` lists rooms in the order of the R command, with 0 for a random one. */
export function scenarioOf(start = [], chosen = {}) {
  const defaults = Object.fromEntries(Object.entries(game.options).map(([name, option]) => [name, option.default]));
  const options = { ...defaults, maxTicks: 10_000, ...chosen };
  const document = { start: Object.fromEntries(start.flatMap((room, i) => (room === 0 ? [] : [[PIECES[i], room]]))) };
  return { game: "wumpus", name: "test", description: "", options, setup: game.format.compile(document, { options }) };
}

/** The game, with one more behaviour, "custom", for a role. It always uses the one tactic. */
export function withCustom(roleName, tactic) {
  const machine = createMachine({ initial: "acting", states: { acting: { meta: { tactic: "act" } } } });
  const custom = { name: "custom", summary: "", machine, tactics: { act: tactic } };
  const extended = (role) => (role.name === roleName ? { ...role, behaviours: [...role.behaviours, custom] } : role);
  return { ...game, roles: game.roles.map(extended) };
}

/** A game to type into. */
export function cave(start = [], options = COURSE, { seed = 1, rules = game } = {}) {
  const run = startedRun(rules, scenarioOf(start, options), seed);
  const witnessed = () => run.events().flatMap((event) => game.telling.witness(run.world, event) ?? []);
  const narrate = (kind, viewer = "player", idle = false) => {
    const events = viewer === "player" ? witnessed() : run.events();
    return game.telling.narrate(run.world, { kind, viewer, tick: run.tick, events, outcome: run.outcome, idle });
  };
  return {
    run,
    witnessed,
    narrate,
    state: () => game.telling.state(run.world),
    view: () => game.telling.view(run.world, 0),
    scene: (viewer = "player") => game.telling.scene(run.world, viewer, { maxPlaces: 100 }),
    /** Returns the reply, with the text that the player would read. */
    type(line) {
      const reply = game.commands.interpret(run.world, line);
      if (reply.kind === "move") run.step(reply.intent);
      else if (reply.kind === "edit") run.edit(reply.values);
      else return reply;
      return { ...reply, text: narrate(reply.kind === "move" ? "tick" : "edit") };
    },
  };
}

/** What `play` returns for each of so many seeds, all in one reused run. */
export function overSeeds(count, start, options, play) {
  const played = cave(start, options);
  return Array.from({ length: count }, (_, seed) => {
    played.run.start(seed);
    return play(played);
  });
}

export function share(items, holds) {
  return items.filter(holds).length / items.length;
}

export function distinct(numbers) {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
