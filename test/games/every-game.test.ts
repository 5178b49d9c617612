// What must hold for every registered game, and for the example of a user's own.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import tag from "../../examples/tag.js";
import { KeyedDice } from "../../src/core/dice.js";
import { behaviourNames, compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { startedRun } from "../../src/engine/local-run.js";
import { scenarioForSeed } from "../../src/engine/seeds.js";
import { threadedRun } from "../../src/engine/threaded-run.js";
import { WorkerGroup } from "../../src/engine/threads/worker-group.js";
import { BUILT_IN_GAMES, MODELS } from "../../src/games/index.js";
import { threads } from "../../src/host/threads.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { resolveDraft } from "../../src/scenario/resolve.js";
import { readSource } from "../../src/scenario/source.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

vi.mock("../../src/host/package-files.js", () => import("../engine/built-files.js"));

const SEED = 5;

async function builtIn(name) {
  const { game, resolve } = await readSource(name);
  // A model may never end by itself.
  return { name, game, scenario: await resolve(setsFor(name)), load: [] };
}

async function loaded(game, file) {
  const draft = { game, name: "tag", options: {}, body: { kind: "document", document: {}, trusted: true } };
  return { name: "tag", game, scenario: await resolveDraft(draft, []), load: [join(ROOT, file)] };
}

const setsFor = (name) => (name in MODELS ? ["maxTicks=30"] : []);
const builtIns = await Promise.all([...builtInScenarios().keys()].map(builtIn));
const example = await loaded(tag, "examples/tag.ts");
const scenarios = [...builtIns, example];

/** One scenario for each game: the one with its name, the prison, or else the one with the most creatures. */
const flagships = Object.keys({ ...BUILT_IN_GAMES, ...MODELS }).map((gameName) => {
  const own = scenarios.filter(({ game, scenario }) => game.name === gameName && !game.vary?.(scenario.setup, 0));
  const size = ({ game, scenario }) => game.cast(scenario.setup).size;
  return own.find(({ name }) => name === gameName || name === "prison") ?? own.toSorted((a, b) => size(b) - size(a))[0];
});

const started = ({ game, scenario }, seed, engine) =>
  startedRun(game, scenarioForSeed(game, scenario, seed), seed, engine);

function finished(run) {
  while (run.outcome === null) run.step();
  return run.log.digest();
}

function legalNow({ game, world, cast }) {
  return game.commands.legal(world, cast.player);
}

/** A game of the player's own bot, as the commands that a human would type. */
function scriptFor(subject, seed, length) {
  const run = started(subject, seed);
  const { game, cast, intents } = run;
  const script = [];
  while (run.isIn() && script.length < length) {
    const before = run.save();
    run.source.decideFor(0, cast.size, run.tick + 1, 0);
    const intent = intents[cast.player];
    run.restore(before);
    script.push(game.commands.spell(run.world, cast.player, intent));
    run.step(intent);
  }
  return script;
}

describe.each([...flagships, example])("$name", (subject) => {
  const { name, game, scenario, load } = subject;
  // Other numbers of workers have a test of their own.
  const common = [...load.flatMap((path) => ["--load", path]), "--workers", 1];
  const args = [name, "--seed", SEED, ...common, ...setsFor(name).flatMap((set) => ["--set", set])];
  const digest = finished(started(subject, SEED));

  /** The digest on each engine in turn, from one group of workers. */
  async function onThreads(engines, settings) {
    const options = { address: { game: game.name, load }, ...settings };
    const group = new WorkerGroup(threads, game.cast(scenario.setup), options);
    onTestFinished(() => group.close());
    const digests = [];
    for (const engine of engines) {
      options.engine = engine;
      const run = threadedRun(game, scenario, group);
      run.start(SEED);
      while (run.outcome === null) await run.step();
      digests.push(run.log.digest());
    }
    return digests;
  }

  test("gives one digest for any number of workers on both engines, and when watched", async () => {
    // Each thread must compile a loaded file, which is slow.
    for (const workers of load.length > 0 ? [2] : [1, 2, 4])
      expect(await onThreads(["actors", "tables"], { workers })).toEqual([digest, digest]);
    expect(await warrenJson(["watch", ...args, "--quiet", "--engine", "tables"])).toMatchObject([{ digest }]);
  });

  test("gives that digest after a worker is killed", async () => {
    let kills = 0;
    const disturb = (worker, tick) =>
      worker === 1 && tick === 2 && kills++ === 0 ? { kill: true, stallMs: 20 } : undefined;
    expect(await onThreads(["actors"], { workers: 2, disturb })).toEqual([digest]);
    expect(kills).toBeGreaterThan(0);
  });

  test("has only machines that can be tabled", () => {
    expect(
      behaviourNames(game).filter((behaviour) => compileBehaviour(game, behaviour).chart.table === undefined),
    ).toEqual([]);
  });

  if (game.cast(scenario.setup).player === undefined) {
    test("is recorded, replayed and resumed to that digest, and cannot be played", async () => {
      const path = scratch();
      const watched = await warrenJson(["watch", ...args, "--speed", "max", "--record", path("whole")]);
      const replayed = await warrenJson(["replay", path("whole"), "--speed", "max"]);
      expect(replayed.map(({ metrics }) => metrics)).toEqual(watched.map(({ metrics }) => metrics));
      path("half", `${readFileSync(path("whole"), "utf8").split("\n").slice(0, 4).join("\n")}\n`);
      const resumed = await warrenJson(["watch", "--resume", path("half"), "--quiet", ...common]);
      expect([watched, replayed, resumed].map((lines) => lines.at(-1).digest)).toEqual([digest, digest, digest]);
      expect(await warren(["play", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(/no player/) });
    });

    test("reads as its recorded run does", async () => {
      const { stdout } = await warren(["watch", ...args, "--speed", "max"]);
      await expect(stdout).toMatchFileSnapshot(`../fixtures/playthroughs/${name}.txt`);
    });
    return;
  }

  test("plays the same when saved and resumed, undone or restarted, and replays", async () => {
    const path = scratch();
    const [first, second, ...rest] = scriptFor(subject, SEED, 12);
    const end = (lines) => ({ tick: lines.at(-1).tick, digest: lines.at(-1).digest, state: lines.at(-1).state });
    const play = (more, input) => warrenJson(["play", "--reveal", ...more], { input });
    const straight = await play(args, [first, second, ...rest]);
    const detour = straight[1].legal.find((command) => command !== second);
    const input = [first, second, "restart", first, `save ${path("saved")}`, detour, "undo", second, ...rest];
    const winding = await play([...args, "--record", path("winding")], input);
    expect(winding.every(({ ok }) => ok)).toBe(true);
    expect(end(winding)).toEqual(end(straight));
    expect([straight.at(-1).assisted, winding[5].assisted, winding.at(-1).assisted]).toEqual([false, false, true]);
    expect(end(await play(["--resume", path("saved"), ...common], [second, ...rest]))).toEqual(end(straight));
    const replayed = await warrenJson(["replay", path("winding"), "--reveal", ...common]);
    expect(end(replayed)).toEqual(end(straight));
    expect(replayed.at(-1).assisted).toBe(true);
  });

  test("changes nothing when it refuses a command", async () => {
    const [move] = scriptFor(subject, SEED, 1);
    const input = [move, "xyzzy", `${move.split(" ")[0]} 99999`, "\u001b[2J", "z".repeat(70_000)];
    const [, moved, ...refusals] = await warrenJson(["play", ...args, "--reveal"], { input });
    const { command: _, text: __, ...unchanged } = moved;
    expect(refusals).toHaveLength(4);
    for (const refusal of refusals)
      expect(refusal).toMatchObject({ ...unchanged, ok: false, events: [], text: expect.stringMatching(/\w/) });
  });

  test("reads as its recorded playthrough does", async () => {
    // The example leaves its commands to the defaults, so it is asked more.
    const [file, first] = subject === example ? ["short-tag", ["help", "jump", "right", "undo"]] : [name, []];
    const { stdout } = await warren(["play", ...args], { input: [...first, ...scriptFor(subject, SEED, 40)] });
    await expect(stdout).toMatchFileSnapshot(`../fixtures/playthroughs/${file}.txt`);
  });

  if (game.telling.witness === undefined) return;

  test("shows a player the same, whatever is hidden", async () => {
    const task = (await game.learning?.())?.task(scenario.setup);
    const learnt = (world) => {
      const observation = new Int32Array(task.fields.reduce((sum, { size }) => sum + size, 0));
      const mask = new Uint8Array(task.actions.length);
      task.observe(world, observation);
      task.allow(world, mask);
      return [observation.join(), mask.join(), task.score(world, null)];
    };
    const seen = new Map();
    let secrets = 0;
    for (let seed = 0; seed < 400; seed++) {
      const run = started(subject, seed);
      const { telling } = game;
      const { world, cast } = run;
      // Runs in which the player has been told the same must look the same, however they differ behind the walls.
      for (let told = ""; run.outcome === null && run.tick < 4; run.step(legalNow(run).at(-1))) {
        const events = run.events().flatMap((event) => telling.witness(world, event) ?? []);
        told += JSON.stringify([events, telling.view(world, cast.player)]);
        const passage = {
          kind: run.tick === 0 ? "start" : "tick",
          viewer: "player",
          tick: run.tick,
          events,
          outcome: null,
        };
        const shown = [
          legalNow(run),
          task && learnt(world),
          telling.narrate(world, passage),
          telling.scene(world, "player", { maxPlaces: 100 }),
        ];
        if (!seen.has(told)) seen.set(told, { shown, key: run.key() });
        expect(shown).toEqual(seen.get(told).shown);
        if (run.key() !== seen.get(told).key) secrets++;
      }
    }
    expect(secrets).toBeGreaterThan(100);
  });
});

describe.each(scenarios)("the scenario $name", (subject) => {
  const { game } = subject;

  const hasPlayer = started(subject, 0).cast.player !== undefined;

  test.runIf(hasPlayer)("keeps its invariants under seeded random play, and reads back each legal command", () => {
    for (let seed = 0; seed < 30; seed++) {
      const run = started(subject, seed);
      const dice = KeyedDice.from(seed);
      while (run.isIn() && run.tick < 60) {
        const legal = legalNow(run);
        const intent = legal[dice.below(legal.length)];
        const line = game.commands.spell(run.world, run.cast.player, intent).toLowerCase();
        expect(game.commands.interpret(run.world, line)).toEqual({ kind: "move", intent });
        run.step(intent);
        expect(run.violation()).toBeUndefined();
      }
    }
  });

  test("keeps them whatever integers its creatures answer with", () => {
    for (let seed = 0; seed < (hasPlayer ? 30 : 3); seed++) {
      const run = started(subject, seed);
      const dice = KeyedDice.from(seed);
      const any = () => [dice.below(64), dice.below(600), -dice.below(9), dice.below(2 ** 31)][dice.below(4)];
      while (run.outcome === null && run.number < 60) {
        run.playTick({ decide: () => run.intents.set(run.intents.map(any)) });
        expect(run.violation()).toBeUndefined();
      }
    }
  });

  test("gives the digests that it always has, in new or reused memory, and after going back", async () => {
    const digests = [0, 1, 2 ** 53 - 1].map((seed) => {
      const expected = finished(started(subject, seed, "actors"));
      const run = started(subject, seed);
      const saved = run.save();
      expect(finished(run)).toBe(expected);
      run.restore(saved);
      expect(finished(run)).toBe(expected);
      run.start(seed);
      expect(finished(run)).toBe(expected);
      return `seed ${seed}: ${run.outcome} in tick ${run.tick}, ${expected}\n`;
    });
    await expect(digests.join("")).toMatchFileSnapshot(`../fixtures/digests/${subject.name}.txt`);
  });
});
