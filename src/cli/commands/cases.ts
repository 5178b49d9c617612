import { counted } from "../../core/words.js";
import { type CourseSettings, makePack, type Pack } from "../../course/pack.js";
import { writePack } from "../../course/pack-files.js";
import { drawSeed } from "../../engine/seeds.js";
import { commandLine } from "../../host/command-line.js";
import { loadGame } from "../../registry/registry.js";
import type { ScenarioFlags } from "../flags.js";
import { note, print, printJson } from "../output.js";

/** The flags that shape a pack of cases. */
export interface PackFlags extends ScenarioFlags, Omit<CourseSettings, "seed"> {
  readonly force?: boolean;
}

/** Makes the pack that the flags ask for, and says what was left out of it. */
export async function openPack(name: string, flags: PackFlags, seed: number): Promise<Pack> {
  const pack = await makePack(await loadGame({ game: name, load: flags.load }), { ...flags, seed });
  if (pack.leftOut.length > 0 && flags.set.length + flags.words.length > 0) {
    const count = counted(pack.leftOut.length, "case does", "cases do");
    note(`Note: ${count} not apply with these options and words, and ${pack.cases.length} are left.`);
  }
  return pack;
}

export async function cases(name: string, flags: PackFlags & { readonly out: string }): Promise<void> {
  const { seed = drawSeed(), out } = flags;
  const pack = await openPack(name, flags, seed);
  const shaping = (["words", "count", "exit"] as const).flatMap((flag) =>
    [flags[flag] ?? []].flat().flatMap((value) => [`--${flag}`, value]),
  );
  const command = commandLine(["cases", name, "--seed", seed, ...shaping], flags);
  const index = writePack(out, pack, { game: name, seed, command }, flags.force === true);
  if (flags.json) await printJson(index);
  else await print(`Wrote ${counted(pack.cases.length, "case")} to ${out}, with seed ${seed}.`);
}
