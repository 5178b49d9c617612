// The race as a Flocc model. Usage: node flocc.mjs RUNS SEED
import flocc from "flocc";

const { Agent, Environment, utils } = flocc;
const SIDE = 5;
const STEPS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);

const runnerAt = (planet, x, y) => planet.getAgents().find((agent) => agent.get("x") === x && agent.get("y") === y);
const isAt = (thing, x, y) => thing?.x === x && thing.y === y;

function vacantSquare(planet) {
  for (;;) {
    const x = utils.random(0, SIDE - 1);
    const y = utils.random(0, SIDE - 1);
    const taken = isAt(planet.get("mountain"), x, y) || planet.get("carrots").some((carrot) => isAt(carrot, x, y));
    if (!taken && !runnerAt(planet, x, y)) return { x, y };
  }
}

function isOpen(runner, { x, y }) {
  const planet = runner.environment;
  if (x < 0 || y < 0 || x >= SIDE || y >= SIDE) return false;
  if (isAt(planet.get("mountain"), x, y) && runner.get("held") === 0) return false;
  return runner.get("name") === "M" || !runnerAt(planet, x, y);
}

function choose(runner) {
  const { x, y } = runner.getData();
  const open = STEPS.map(([dx, dy]) => ({ x: x + dx, y: y + dy })).filter((square) => isOpen(runner, square));
  if (open.length > 0) runner.set({ target: utils.sample(open), queue: move });
}

function move(runner) {
  const planet = runner.environment;
  const target = runner.get("target");
  if (!planet || planet.get("winner") || !isOpen(runner, target)) return;
  const { x, y } = target;
  const victim = runnerAt(planet, x, y);
  if (victim) {
    runner.increment("held", victim.get("held"));
    planet.removeAgent(victim);
  }
  runner.set({ x, y });
  const carrots = planet.get("carrots");
  const found = carrots.findIndex((carrot) => isAt(carrot, x, y));
  if (found >= 0 && runner.get("held") === 0) {
    carrots.splice(found, 1);
    runner.set("held", 1);
  }
  if (isAt(planet.get("mountain"), x, y)) planet.set("winner", runner.get("name"));
}

function race() {
  const planet = new Environment({ width: SIDE, height: SIDE, torus: false });
  planet.set("carrots", []);
  planet.set("mountain", vacantSquare(planet));
  for (let carrot = 0; carrot < 2; carrot++) planet.get("carrots").push(vacantSquare(planet));
  for (const name of "BDTM") planet.addAgent(new Agent({ name, held: 0, ...vacantSquare(planet), tick: choose }));
  while (!planet.get("winner") && planet.time < 10_000) {
    planet.tick({ randomizeOrder: true });
    if (planet.time % 3 === 0) planet.set("mountain", vacantSquare(planet));
  }
  return planet.get("winner") ?? "timeout";
}

const [runs, seed] = process.argv.slice(2).map(Number);
utils.seed(seed);
const counts = { B: 0, D: 0, T: 0, M: 0, timeout: 0 };
const began = performance.now();
for (let run = 0; run < runs; run++) counts[race()]++;
console.log(JSON.stringify({ counts, runsPerSecond: (runs * 1000) / (performance.now() - began) }));
