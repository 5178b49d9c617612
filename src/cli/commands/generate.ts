import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { commandLine } from "../../host/command-line.js";
import { loadGame } from "../../plugins/registry.js";
import { resolveDraft } from "../../scenario/resolve.js";
import { interruptible } from "../interrupt.js";
import { note } from "../output.js";
import { authoringOf, printWorld, type WritingFlags } from "./print-world.js";

const SIZES = ["rooms", "keys", "guards", "escapees"] as const;

type GenerateFlags = WritingFlags & Partial<Record<(typeof SIZES)[number], number>>;

export async function generate(name: string, flags: GenerateFlags): Promise<void> {
  const game = await loadGame({ game: name, load: flags.load });
  const authoring = await authoringOf(game);
  const seed = flags.seed ?? drawSeed();
  const sizes = SIZES.flatMap((size) => (flags[size] === undefined ? [] : [[size, flags[size]] as const]));
  const words = ["generate", name, ...sizes.flatMap(([size, count]) => [`--${size}`, count]), "--seed", seed];
  const recipe = await resolveDraft(
    {
      game,
      name: `${name} ${seed}`,
      description: `Made by ${commandLine(words, { set: flags.set })}`,
      options: {},
      body: { kind: "document", document: authoring.recipe(Object.fromEntries(sizes)), trusted: false },
      placeOf: async (path) => SIZES.filter((size) => size === path.at(-1)).map((size) => `--${size}`)[0] ?? "generate",
    },
    flags.set,
  );
  const world = await interruptible(() => scenarioForSeed(game, recipe, seed));
  await printWorld(game, world, { ...flags, format: flags.format ?? "lab" }, false);
  if (flags.seed === undefined) note(`Seed ${seed}.`);
}
