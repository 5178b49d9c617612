import { localRun, startedRun } from "../../src/engine/local-run.js";
import { scenarioForSeed } from "../../src/engine/seeds.js";
import { game } from "../../src/games/maze/game.js";
import { resolveDraft } from "../../src/scenario/resolve.js";
import { examine } from "../../src/tools/check/examine.js";

const resolve = (body, sets) =>
  resolveDraft({ game, name: "test", description: "", options: {}, body, placeOf: async () => "test" }, sets);

/** A scenario from a lab world, in which "/" may stand for a line break. */
export function lab(text, sets = []) {
  const reader = game.format.text.reader();
  for (const [i, line] of text.split(/ \/ |\n/).entries()) reader.feed(line, i + 1);
  return resolve({ kind: "text", parsed: reader.end().parsed }, sets);
}

export async function generated(sizes, seed, sets = []) {
  const recipe = await resolve({ kind: "document", document: { generate: sizes }, trusted: true }, sets);
  return scenarioForSeed(game, recipe, seed);
}

export function documented(document, sets = []) {
  return resolve({ kind: "document", document, trusted: true }, sets);
}

/** The same world with a route of up to `most` rooms at random for each guard, half of them by way of its home. */
export function withRoutes({ setup }, dice, sets = [], most = 3) {
  const document = game.format.text.document(setup);
  const creatures = document.creatures.map((creature) => {
    if (creature.kind !== "guard") return creature;
    const stops = Array.from({ length: 1 + dice.below(most) }, () => dice.below(setup.rooms));
    return { ...creature, route: stops.length === 1 || dice.chance(0.5) ? [creature.room, ...stops] : stops };
  });
  return documented({ ...document, creatures }, sets);
}

/** `check` on this thread, with no clock. */
export function check(scenario, { seed = 1, bytes = 1 << 24, allows = () => true } = {}) {
  return examine(game, scenario, seed, { bytes, allows });
}

/** The run after these commands have been typed. */
export function played(scenario, commands, seed = 1) {
  const run = startedRun(game, scenario, seed);
  for (const command of commands) {
    const reply = game.commands.interpret(run.world, command);
    if (reply.kind !== "move") throw new Error(`"${command}" is no move: ${reply.text}`);
    run.step(reply.intent);
  }
  return run;
}

/** A small lab world with any oddity that the format allows, mostly strung out so that it takes some solving. */
export function randomWorld(dice, most = 6) {
  const rooms = 2 + dice.below(most - 1);
  const room = () => dice.below(rooms);
  const flag = () => Number(dice.chance(0.6));
  const doors = Array.from({ length: rooms - 1 }, (_, i) => [i + 1, dice.chance(0.6) ? i : dice.below(i + 1), flag()]);
  for (let extra = dice.below(3); extra > 0; extra--) doors.push([room(), room(), flag()]);
  doors.push([rooms - 1, dice.chance(0.8) ? -1 : room(), flag()]);
  const keys = [...doors.keys(), dice.below(doors.length)]
    .filter((door) => dice.chance(doors[door][2] === 0 ? 0.9 : 0.1))
    .slice(0, most - 3)
    .map((door) => [dice.below(dice.chance(0.7) ? Math.max(1, doors[door][0]) : rooms), door]);
  const escapees = [
    [dice.chance(0.7) ? 0 : room(), 0, 0],
    ...Array.from({ length: dice.below(3) }, () => [room(), 1, 0]),
  ];
  const guards = Array.from({ length: dice.below(4) }, () => [room(), 2, dice.below(escapees.length)]);
  const header = [rooms, doors.length, keys.length, escapees.length + guards.length];
  const allowances = [dice.chance(0.05) ? 0 : 1 + dice.below(2), dice.below(3)];
  const lines = [header, ...doors, ...keys, ...escapees, ...guards, allowances, [doors.length - 1]];
  return lines.map((line) => line.join(" ")).join(" / ");
}

/** The length of a shortest win, null if there is none, or undefined past `limit` states. It prunes nothing. */
export function bruteForce(scenario, limit, from = undefined) {
  const run = localRun(game, scenario);
  run.start(1);
  if (from !== undefined) run.restore(from);
  const seen = new Set([run.key()]);
  for (let layer = [run.save()], length = 1; layer.length > 0; length++) {
    const next = [];
    for (const saved of layer) {
      run.restore(saved);
      for (const [i, intent] of game.commands.legal(run.world, run.world.setup.player).entries()) {
        if (i > 0) run.restore(saved);
        run.step(intent);
        if (run.outcome === "won") return length;
        if (run.outcome !== null || seen.size === seen.add(run.key()).size) continue;
        next.push(run.save());
      }
      if (seen.size > limit) return undefined;
    }
    layer = next;
  }
  return null;
}
