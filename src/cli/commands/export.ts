import { statSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Scenario } from "../../core/game.js";
import { counted, grouped } from "../../core/words.js";
import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { OutputFile } from "../../host/files.js";
import { seatNamed } from "../../match/seating.js";
import { Auditor } from "../../plugins/audit/auditor.js";
import { gameNames, loadGame } from "../../plugins/registry.js";
import { builtInScenarios } from "../../scenario/built-in.js";
import { stagesAfter } from "../../scenario/chain.js";
import { LineSource } from "../../scenario/line-source.js";
import { readRecording } from "../../scenario/recording-file.js";
import { asChain, exportPage } from "../../views/web/export.js";
import type { ScenarioFlags } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";
import { templateFor } from "./live-start.js";

/** Only a huge world or a very long recording makes a page larger than this. */
const USUAL_BYTES = 2_000_000;
const SNIFFED_BYTES = 4096;
/** In the gallery, the chain from the first of these leads its game, and then the rest, and a scenario that bears its game's name. */
const [FIRST_LEVEL, ...LEADING] = ["tutorial", "prison"];

type Contents = Pick<Parameters<typeof exportPage>[0], "scenarios" | "as" | "recording" | "isChain"> & {
  readonly names?: string[];
  /** The files that `next` led to. */
  readonly inputs?: readonly string[];
};

interface ExportFlags extends ScenarioFlags {
  readonly out: string;
  readonly as?: string;
  readonly force?: boolean;
}

export async function exportCommand(argument: string | undefined, flags: ExportFlags): Promise<void> {
  const { out, load, seed } = flags;
  const contents = await contentsOf(argument, flags);
  const file = new OutputFile(out, { overwrite: flags.force, inputs: [argument, ...load, ...(contents.inputs ?? [])] });
  if (contents.recording === undefined) await auditAll(contents.scenarios, flags);
  const html = await exportPage({ ...contents, load, seed });
  file.replace(html);
  const bytes = Buffer.byteLength(html);
  const names = contents.names ?? contents.scenarios.map(({ name }) => name);
  if (bytes > USUAL_BYTES) note("Note: the page is over 2 MB, because of the size of what is in it.");
  if (flags.json) return printJson({ out, bytes, scenarios: names, seed });
  const many = contents.isChain
    ? `${names[0]} and ${counted(names.length - 1, "more level")}`
    : counted(names.length, "scenario");
  const what = names.length > 1 ? many : `${contents.recording ? "a replay of " : ""}${names[0]}`;
  await print(`Wrote ${out}: ${what}, in ${grouped(Math.ceil(bytes / 1000))} kB. Open it in a browser.`);
}

async function contentsOf(argument: string | undefined, flags: ExportFlags): Promise<Contents> {
  if (flags.as !== undefined && (argument === undefined || (await isRecording(argument))))
    throw new InputError("--as needs one scenario to play, as in `warren export prison --as warden`.");
  if (argument === undefined) return { scenarios: await gallery(flags) };
  if (await isRecording(argument)) return replayOf(argument, flags);
  const { game, resolve } = await openSource(argument, flags);
  const scenario = await resolve(flags.set);
  if (game.cast(scenario.setup).byArrival)
    note("Note: one worker runs everyone in an exported page, so they always arrive in the same order.");
  const seat = flags.as && seatNamed(game, scenarioForSeed(game, scenario, flags.seed ?? 0), flags.as);
  // Only the usual player's win leads on to another level.
  if (seat && seat.creature !== game.cast(scenario.setup).player) return { scenarios: [scenario], as: seat.name };
  const later = await stagesAfter({ argument, game, scenario }, flags.load);
  return {
    ...asChain([scenario, ...later.map((stage) => stage.scenario)]),
    inputs: later.map((stage) => stage.argument),
  };
}

async function auditAll(scenarios: readonly Scenario[], flags: ExportFlags): Promise<void> {
  const { load, seed = drawSeed() } = flags;
  const auditor = new Auditor(flags);
  try {
    for (const scenario of scenarios)
      await auditor.audit(await loadGame({ game: scenario.game, load }), scenario, seed);
  } finally {
    await auditor.close();
  }
}

/** Game by game. A loaded game stands for itself. */
async function gallery(flags: ExportFlags): Promise<Scenario[]> {
  if (flags.set.length > 0) throw new InputError("--set changes one scenario. Name it, as in `warren export prison`.");
  const games = await gameNames(flags.load);
  const own = games.slice((await gameNames([])).length);
  const names = [...builtInScenarios().keys(), ...own];
  const { game, resolve } = await openSource(FIRST_LEVEL, flags);
  const later = await stagesAfter({ argument: FIRST_LEVEL, game, scenario: await resolve() }, flags.load);
  const levels = [FIRST_LEVEL, ...later.map(({ argument }) => argument)];
  const leading = [...levels, ...LEADING, ...games].filter((name) => names.includes(name));
  const scenarios: Scenario[] = [];
  for (const name of new Set([...leading, ...names])) scenarios.push(await (await openSource(name, flags)).resolve());
  return scenarios.sort((a, b) => games.indexOf(a.game) - games.indexOf(b.game));
}

async function isRecording(path: string): Promise<boolean> {
  if (builtInScenarios().has(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const source = LineSource.of(path);
  const start = await source.peek(/\S/, SNIFFED_BYTES).finally(() => source.close());
  return start?.trimStart().startsWith('{"format":"warren-recording"') === true;
}

/** A recording that does not verify is refused. */
async function replayOf(path: string, flags: ExportFlags): Promise<Contents> {
  const { set, seed } = flags;
  if (set.length > 0 || seed !== undefined)
    throw new InputError(`${path} is a recording, which holds its own seed and options. Leave out --seed and --set.`);
  const lines: string[] = [];
  const recording = await readRecording(path, (line) => lines.push(line));
  if (recording.torn) note(`Note: ${path} was cut off in the middle of a line. The page replays it as far as it goes.`);
  return {
    scenarios: [{ ...(await templateFor(recording, flags)), next: undefined }],
    names: [recording.scenario.name],
    recording: { name: basename(path), text: lines.join("\n") },
  };
}
