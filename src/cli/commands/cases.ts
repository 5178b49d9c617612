import { counted } from "../../core/words.js";
import { drawSeed } from "../../engine/seeds.js";
import { commandLine } from "../../host/command-line.js";
import { writePack } from "../../tools/course/pack-files.js";
import { print, printJson } from "../output.js";
import { gradingOf, narrowed, openPack, type PackFlags } from "./course-pack.js";

export async function cases(name: string, flags: PackFlags & { readonly out: string }): Promise<void> {
  const { seed = drawSeed(), out } = flags;
  const whole = await openPack(name, flags, seed);
  const pack = await narrowed(whole, flags.reference, gradingOf(whole, flags));
  const shaping = (["words", "count", "exit", "reset", "reference", "won", "lost", "warning"] as const).flatMap(
    (flag) => [flags[flag] ?? []].flat().flatMap((value) => [`--${flag}`, value]),
  );
  const command = commandLine(
    ["cases", name, "--seed", seed, ...shaping, ...(flags.strict ? ["--strict"] : [])],
    flags,
  );
  const index = writePack(out, pack, { game: name, seed, command }, flags.force === true);
  if (flags.json) await printJson(index);
  else await print(`Wrote ${counted(pack.cases.length, "case")} to ${out}, with seed ${seed}.`);
}
