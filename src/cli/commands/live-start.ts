import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { counted } from "../../core/words.js";
import type { Recording } from "../../engine/history/recording.js";
import { drawSecretSeed, drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { fingerprint } from "../../engine/state/scenario-data.js";
import { nodeHost } from "../../host/node.js";
import { templateOf } from "../../match/template.js";
import { loadGame } from "../../plugins/registry.js";
import { builtInScenarios } from "../../scenario/built-in.js";
import type { LineSource } from "../../scenario/line-source.js";
import { readRecording } from "../../scenario/recording-file.js";
import type { LockFlags, RunFlags, ScenarioFlags, SeatFlag } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note } from "../output.js";

/** The flags of play, watch and replay. */
export interface LiveFlags extends RunFlags, LockFlags {
  readonly as?: string;
  readonly seat?: readonly SeatFlag[];
  readonly speed?: number;
  readonly realtime?: boolean;
  readonly reveal?: boolean;
  readonly quiet?: boolean;
  readonly plain?: boolean;
  readonly screen?: boolean;
  readonly web?: boolean;
  readonly port?: number;
  readonly listen?: string;
  readonly record?: string;
  readonly series?: string;
  readonly agents?: string;
  readonly every?: number;
  readonly resume?: string;
  readonly force?: boolean;
  readonly to?: number;
  readonly invariants?: "all";
  readonly trace: readonly string[];
  readonly traceLocks?: boolean;
}

/** What a live run starts from. */
export interface Start {
  readonly game: Game;
  readonly scenario: Scenario;
  /** The scenario before the seed chose its world. */
  readonly template?: Scenario;
  readonly seed: number;
  readonly recording?: Recording;
  /** What followed the world in its file or pipe. */
  readonly commands?: LineSource;
}

export async function startOf(mode: string, argument: string | undefined, flags: LiveFlags): Promise<Start> {
  if (mode === "replay") return fromRecording(argument as string, flags);
  if (flags.resume === undefined) {
    if (argument === undefined)
      throw new InputError(`Name a scenario, as in \`warren ${mode} prison\`. \`warren list\` shows them.`);
    const seed = flags.seed ?? (flags.seat?.length ? drawSecretSeed() : drawSeed());
    return fromScenario(argument, seed, flags, mode === "play");
  }
  const start = await fromRecording(flags.resume, flags);
  const differs = (what: string): InputError =>
    new InputError(
      `${flags.resume} was recorded with ${what}. A recording holds its own, so --resume needs only the file.`,
    );
  if (flags.seed !== undefined && flags.seed !== start.seed) throw differs(`seed ${start.seed}`);
  if (argument === undefined) {
    if (flags.set.length > 0) throw differs("its options settled");
    return start;
  }
  const named = await fromScenario(argument, start.seed, flags, mode === "play" && argument === "-");
  if (fingerprint(nodeHost, named.scenario) !== fingerprint(nodeHost, start.scenario)) {
    const sameName = named.scenario.name === start.scenario.name && named.game.name === start.game.name;
    if (!sameName || flags.set.length > 0) throw differs(`another scenario or other options (${start.scenario.name})`);
    // It may be only that the recording's --set flags were not given again.
    note(
      `Note: ${flags.resume} has other options, or another world, than the scenario given. The run goes on in its own.`,
    );
  }
  const template =
    start.template &&
    templateOf(nodeHost, start.game, start.recording as Recording, [named.template as Scenario, start.template]);
  return { ...start, template, commands: named.commands };
}

async function fromScenario(argument: string, seed: number, flags: LiveFlags, keepCommands: boolean): Promise<Start> {
  const { game, resolve, commands } = await openSource(argument, flags, keepCommands);
  const template = await resolve(flags.set);
  return { game, template, scenario: scenarioForSeed(game, template, seed), seed, commands };
}

/** What a page deals new games from after a recording. It looks for the built-in scenario that was recorded. */
export async function templateFor(recording: Recording, flags: ScenarioFlags): Promise<Scenario> {
  const { game: name, options } = recording.scenario;
  const game = await loadGame({ game: name, load: flags.load, maths: recording.maths });
  const candidates: Scenario[] = [];
  if (game.vary !== undefined && builtInScenarios().has(recording.scenario.name)) {
    const { resolve } = await openSource(recording.scenario.name, flags);
    const plain = await resolve();
    const changed = Object.entries(options).filter(([option, value]) => plain.options[option] !== value);
    // The recording may be of a behaviour that is not loaded.
    candidates.push(await resolve(changed.map((pair) => pair.join("="))).catch(() => plain));
  }
  return templateOf(nodeHost, game, recording, candidates);
}

async function fromRecording(path: string, flags: LiveFlags): Promise<Start> {
  const recording = await readRecording(path);
  const { scenario, seed, steps, torn, maths } = recording;
  const ticks = counted(steps.filter(({ kind }) => kind === "tick").length, "whole tick");
  if (torn) note(`Note: ${path} was cut off in the middle of a line. It holds ${ticks}.`);
  const template = flags.web ? await templateFor(recording, flags) : undefined;
  return {
    game: await loadGame({ game: scenario.game, load: flags.load, maths }),
    scenario,
    template,
    seed,
    recording,
  };
}
