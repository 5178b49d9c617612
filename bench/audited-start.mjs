// Prints how many seconds longer the library's first start takes than its second. Only the first is audited.
import { loadScenario, start } from "../dist/src/index.js";

const [file, seed] = process.argv.slice(2);
const scenario = await loadScenario("wolf-sheep", { load: [file] });

async function secondsToStart() {
  const began = performance.now();
  await start(scenario, { seed: Number(seed) });
  return (performance.now() - began) / 1000;
}

console.log((await secondsToStart()) - (await secondsToStart()));
