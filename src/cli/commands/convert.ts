import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { interruptible } from "../interrupt.js";
import { openSource } from "../open-scenario.js";
import { note } from "../output.js";
import { printWorld, type WritingFlags } from "./print-world.js";

export async function convert(argument: string, flags: WritingFlags): Promise<void> {
  const { game, syntax, resolve } = await openSource(argument, flags);
  const scenario = await resolve(flags.set);
  const seed = flags.seed ?? drawSeed();
  const world = await interruptible(() => scenarioForSeed(game, scenario, seed));
  const other = syntax === "text" && flags.count === undefined && flags.exit === undefined ? "yaml" : "lab";
  await printWorld(game, world, { ...flags, format: flags.format ?? other }, true);
  if (world !== scenario) note(`Note: ${scenario.name} is a new world for each seed. This is that of seed ${seed}.`);
}
