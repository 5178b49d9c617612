// Warren as a library:
//
//   node examples/library.mjs
import { loadScenario, start, stress, watch } from "warren-sim";

// Step: play the first move of the tutorial.
const run = await start(await loadScenario("tutorial"), { human: true });
console.log((await run.send("take key")).text);

// Watch: one race, on real threads.
for await (const { tick, outcome } of watch(await loadScenario("race"), { seed: 7 })) {
  if (outcome !== null) console.log(`${outcome} wins in tick ${tick}.`);
}

// Stress: what are two more lives worth?
for (const lives of [3, 5]) {
  const { outcomes } = await stress(await loadScenario("prison", { set: { lives } }), { runs: 500, seed: 1 });
  console.log(`With ${lives} lives, the planner wins ${outcomes.won.count} of 500.`);
}
