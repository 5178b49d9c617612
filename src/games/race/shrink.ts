import type { Smaller } from "../../core/game.js";
import { ANYWHERE, type Runner, type Setup } from "./setup.js";

/** The same race less one runner, or less one carrot. */
export function* shrink(setup: Setup): Iterable<Smaller<Setup>> {
  const everyone = [...setup.runners.keys()];
  if (everyone.length > 1) for (const runner of everyone.toReversed()) yield withoutRunner(setup, runner);
  if (setup.carrots === 1) return;
  const { carrots, placedCarrots, runners } = setup;
  if (placedCarrots.length < carrots) {
    yield { setup: { ...setup, carrots: carrots - 1, runners: skipping(runners, 0, 1) }, creatures: everyone };
  }
  for (const carrot of placedCarrots.keys()) {
    const smaller = { ...setup, carrots: carrots - 1, placedCarrots: placedCarrots.toSpliced(carrot, 1) };
    yield { setup: smaller, creatures: everyone };
  }
}

function withoutRunner(setup: Setup, dropped: number): Smaller<Setup> {
  const creatures = [...setup.runners.keys()].toSpliced(dropped, 1);
  const { skips, start } = setup.runners[dropped];
  const runners = skipping(setup.runners.toSpliced(dropped, 1), dropped, skips + (start === ANYWHERE ? 1 : 0));
  const martian = creatures.indexOf(setup.martian);
  return { setup: { ...setup, runners, martian, human: Math.max(0, creatures.indexOf(setup.human)) }, creatures };
}

/** Has one runner pass over the random squares of removed pieces. */
function skipping(runners: readonly Runner[], next: number, skips: number): Runner[] {
  return runners.map((runner, index) => (index === next ? { ...runner, skips: runner.skips + skips } : runner));
}
