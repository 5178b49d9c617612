// Warren as a library:
//
//   node examples/library.mjs
import { experiment, loadScenario, start, stress, watch } from "warren-sim";

// Step: play the first move of the tutorial.
const run = await start(await loadScenario("tutorial"), { human: true });
console.log((await run.send("take key")).text);

// Watch: one race, on real threads.
for await (const { tick, outcome } of watch(await loadScenario("race"), { seed: 7 })) {
  if (outcome !== null) console.log(`${outcome} wins in tick ${tick}.`);
}

// Stress: how often does Marvin win?
const { outcomes } = await stress(await loadScenario("race"), { runs: 500, seed: 1 });
console.log(`Marvin wins ${outcomes.M.count} of 500.`);

// Experiment: what are two more lives worth?
const prison = await loadScenario("prison");
for await (const { options, outcomes } of experiment(prison, { runs: 500, seed: 1, sweep: { lives: [3, 5] } })) {
  console.log(`With ${options.lives} lives, the planner wins ${outcomes.won.count} of 500.`);
}
