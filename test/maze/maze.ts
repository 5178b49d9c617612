import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/maze/game.js";
import { readSource } from "../../src/scenario/source.js";
import { scratch } from "../support/files.js";

/** A scenario from the text of a file. In a lab world, "/" may stand for a line break. */
export async function scenarioOf(text, sets = [], file = text.includes("version:") ? "world.yaml" : "world.txt") {
  const source = await readSource(scratch()(file, text.replaceAll(" / ", "\n")));
  return source.resolve(sets);
}

export async function builtIn(name, sets = []) {
  return (await readSource(name)).resolve(sets);
}

/** A game on this thread, played by typing. */
export function playing(scenario, seed = 1) {
  const run = startedRun(game, scenario, seed);
  const { world } = run;
  const witnessed = () => run.events().flatMap((event) => game.telling.witness(world, event) ?? []);
  const narrate = (viewer, idle = false) =>
    game.telling.narrate(world, {
      kind: run.tick === 0 ? "start" : "tick",
      viewer,
      tick: run.tick,
      events: viewer === "player" ? witnessed() : run.events(),
      outcome: run.outcome,
      idle,
    });
  const interpret = (line) => game.commands.interpret(world, line.trim().toLowerCase().replace(/\s+/g, " "));
  return {
    run,
    world,
    witnessed,
    narrate,
    interpret,
    state: () => game.telling.state(world),
    legal: (creature = world.setup.player) =>
      game.commands.legal(world, creature).map((intent) => game.commands.spell(world, creature, intent)),
    /** Plays commands that must all be moves, and returns what the player is told after the last. */
    type(...lines) {
      for (const line of lines) {
        const reply = interpret(line);
        if (reply.kind !== "move") throw new Error(`"${line}" is no move: ${reply.text}`);
        run.step(reply.intent);
      }
      return narrate("player");
    },
    /** Plays a tick with these intents by creature, whatever the behaviours would choose. */
    force(...intents) {
      run.playTick({ decide: () => run.intents.fill(0).set(intents) });
    },
  };
}

export async function play(text, sets = [], seed = 1) {
  return playing(await scenarioOf(text, sets), seed);
}
