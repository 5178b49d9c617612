import { type LocalRun, startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { FIRE, HEADINGS } from "../../src/games/race/rules/compass.js";
import type { World } from "../../src/games/race/rules/world.js";
import { commands } from "../../src/games/race/words/commands.js";
import { resolveDraft } from "../../src/scenario/resolve.js";

export function scenarioOf(document = {}, options = {}, sets: string[] = []) {
  const body = { kind: "document", document, trusted: false } as const;
  return resolveDraft(
    { game, name: "test", description: "", options, body, placeOf: async (path) => path.join(".") },
    sets,
  );
}

export async function standard(options = {}, seed = 1) {
  return startedRun<World>(game, await scenarioOf({}, options), seed);
}

/** A race drawn as rows of squares, such as "B C . F". The roster, and so the order of moves, is in reading order. */
export async function board(rows: string[], options = {}, seed = 1) {
  const cells = rows.flatMap((row, y) => row.split(" ").map((name, x) => ({ name, at: [x, y] })));
  const all = (name: string) => cells.filter((cell) => cell.name === name).map(({ at }) => at);
  const document = {
    runners: cells.filter(({ name }) => !"CF.".includes(name)),
    pieces: { mountain: all("F")[0], carrots: all("C") },
  };
  const size = { width: cells.length / rows.length, height: rows.length, carrots: all("C").length };
  return startedRun<World>(game, await scenarioOf(document, { ...size, order: "fixed", ...options }), seed);
}

export function intentOf(command: string) {
  const [word, shift] = command.split(" ");
  return HEADINGS.findIndex((heading) => heading.command === word) + (shift ? FIRE : 0);
}

/** Plays a tick for each set of commands, by letter. Those left out wait. */
export function play(run: LocalRun<World>, ...ticks: Record<string, string | number>[]) {
  for (const moves of ticks) {
    for (const [runner, { letter }] of run.world.setup.runners.entries()) {
      const move = moves[letter] ?? "wait";
      run.intents[runner] = typeof move === "number" ? move : intentOf(move);
    }
    run.playTick({ decide() {} });
  }
}

export function narration(run: LocalRun<World>, viewer = "spectator") {
  const { tick, outcome } = run;
  const passage = { kind: tick === 0 ? "start" : "tick", viewer, tick, events: run.events(), outcome, idle: false };
  return [game.telling.narrate(run.world, passage), game.telling.picture(run.world, passage)]
    .filter(Boolean)
    .join("\n");
}

/** The printed board, in the form that `board` reads. */
export function picture(run: LocalRun<World>) {
  const rows = narration(run).split("\n").slice(-run.world.setup.height);
  return rows.map((row) => row.trim().split(/ +/).slice(1).join(" "));
}

export function legal(run: LocalRun<World>, runner: number) {
  return commands.legal(run.world, runner).map((intent) => commands.spell(run.world, runner, intent));
}

/** Each outcome's share of some runs, in every tick of which the invariants must hold. */
export function shares(run: LocalRun<World>, runs: number) {
  const counts: Record<string, number> = {};
  for (let seed = 0; seed < runs; seed++) {
    run.start(seed);
    while (run.outcome === null) {
      run.step();
      const violation = run.violation();
      if (violation !== undefined) throw new Error(`Seed ${seed}: ${violation.detail}`);
    }
    counts[run.outcome] = (counts[run.outcome] ?? 0) + 1;
  }
  return Object.fromEntries(Object.entries(counts).map(([outcome, count]) => [outcome, count / runs]));
}
