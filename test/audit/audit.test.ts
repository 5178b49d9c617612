// A function that makes a game stands for a user's file here: calling it again loads the file afresh.
import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { newHeartbeat } from "../../src/engine/threads/heartbeat.js";
import { defineGame, defineRole, NOBODY, NOWHERE } from "../../src/index.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { Audit } from "../../src/plugins/audit/audit.js";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { readSource } from "../../src/scenario/source.js";

const open = (_, columns) => ({ n: columns.rules("n", 4), x: columns.real("x", 4) });

function audit(file, { budgetMs = 0, maxTicks = 50 } = {}) {
  const load = () =>
    assembleGame("m", [{ file: "m.ts", exported: defineGame({ name: "m", open, resolve() {}, ...file() }) }]);
  const scenario = { game: "m", name: "m", description: "", options: { maxTicks }, setup: {} };
  return load().then((game) => new Audit({ scenario, seed: 1, budgetMs }, newHeartbeat()).play(game, load));
}

const rules = (resolve) => () => ({ resolve: (world, tick) => void resolve(world, tick) });
const acting = (act, rest = {}) => {
  const behaviours = [{ name: "b", summary: "", machine: createMachine({ meta: { tactic: "act" } }) }];
  return { cast: () => ({ size: 3 }), roles: [defineRole({ name: "r", tactics: { act }, behaviours, ...rest })] };
};
const herd = {
  cast: () => ({ kinds: { animal: { capacity: 40 } } }),
  open: (_, columns) => ({ animals: columns.population("animal") }),
};

test.each([
  [rules(({ n }) => n.fill(0.25)), /stored 0.25 in the column "n", which holds whole numbers/],
  [rules(({ n }) => n.set([1, 1.5])), /stored 1.5/],
  [rules(({ n }) => n.subarray(1).fill(0.5)), /stored 0.5/],
  [rules(({ n }) => n.set(n.map((value) => value + 0.9))), /0.9 in a `map` of the column "n"/],
  [rules(({ n }) => n.fill(n[0] / n[1])), /stored NaN in the column "n", which turns it into 0/],
  [rules(({ n }) => n.fill(n[0] + 1e9)), /tick 3 .* stored 3000000000 .* up to 2,147,483,647/],
  [rules(({ x }) => Object.assign(x, [undefined])), /stored undefined in the column "x"/],
  [rules(({ x }) => Object.assign(x, { 4: 1 })), /wrote to place 4 of the column "x", which has the places 0 to 3/],
  [rules(({ n }) => n[(0 - 1) % 4] === 1), /read place -1/],
  [rules(({ n }) => n[3 / 2]), /read place 1.5/],
  [rules(({ n }) => n[[].pop()]), /read place undefined/],
  [rules((_, tick) => tick.emit(0, 0.5)), /put 0.5 in an event/],
  [() => ({ open: (_, columns) => columns.rules("n").fill(5) }), /`open` changed the column "n".* do that in `start`/],
  [() => ({ open: (_, columns) => columns.fixed("f", 1, (f) => f.fill(0.5)) }), /stored 0.5 in the column "f"/],
  [
    () => ({ open: (_, columns) => columns.fixed("f", 1, () => {}), resolve: (f) => void f[0]++ }),
    /changed the column "f", which is fixed/,
  ],
  [() => ({ invariants: [{ name: "i", check: ({ n }) => void n[0]++ }] }), /the invariant "i" changed/],
  [() => ({ isAsked: ({ n }) => ++n[0] > 0 }), /`isAsked` changed/],
  [() => ({ telling: { narrate: ({ n }) => `${n[0]++}` } }), /`telling.narrate` changed/],
  [() => acting(() => 0, { senses: { percepts: ["a"], perceive: ({ n }) => 0 * n[0]++ } }), /`perceive`.* changed/],
  [() => ({ ...herd, metrics: { v: ({ animals }) => animals.add() } }), /metric "v" changed the animal population/],
  [
    () => ({
      commands: ["wait", "dig"],
      ...acting(() => 0),
      cast: () => ({ player: 0 }),
      ...rules(({ n }, { intents }) => n.fill(intents[0] / 2))(),
    }),
    /stored 0.5/,
  ],
])("a wrong use of a column is named: %#", async (file, message) => {
  await expect(audit(file)).rejects.toThrow(message);
});

const field =
  (resolve, rest = {}) =>
  () => ({
    cast: herd.cast,
    open(_, columns) {
      const grid = columns.grid({ width: 3, height: 3 });
      const net = columns.network({ nodes: 5, degree: 2 });
      return { grid, net, animals: columns.population("animal", grid), states: columns.states() };
    },
    messages: ["w"],
    start: ({ animals }) => [0, 4].forEach(animals.add, animals),
    ...rules(resolve)(),
    ...rest,
  });
const talking = (act) => () => ({ messages: ["w"], ...acting((_, self) => void act(self)) });

test.each([
  [field(({ animals }) => animals.on(undefined)), /`resolve` called on\(undefined\) \(at .*audit.test.ts:\d+\)/],
  [field(({ animals }) => animals.on(1, 2)), /on\(square\) takes 1 argument\./],
  [field(({ animals }) => animals.on("0")), /`square` must be a square's number/],
  [field(({ animals }) => animals.add(1, 2)), /`state` must be text/],
  [field(({ animals }) => animals.mean(() => {})), /gave `mean` a function that returned undefined/],
  [field(({ grid }) => grid.step(0, "north")), /`direction` must be a direction's number/],
  [field(({ net }) => net.isEmpty()), /called isEmpty\(\)/],
  [field(({ states }) => states.count("a", "b")), /count\(state\) takes 1 argument/],
  [field((_, { dice }) => dice.below(2.5)), /`bound` must be a whole number/],
  [field((_, { dice }) => dice.chance(50)), /calls chance\(50\) \(at .*audit.test.ts:\d+\).* 50% is 0.5/],
  [field((_, tick) => tick.send("w", undefined)), /`to` must be one creature's number/],
  [
    field((_, tick) => tick.send("w", undefined, 0), { hearing: { placeOf: () => 0, hearers: () => ["Ann"] } }),
    /listed "Ann" as a hearer/,
  ],
  [talking((self) => self.below(undefined)), /the tactic "act" called below\(undefined\)/],
  [talking((self) => self.below(1, 5)), /below\(bound\) takes 1 argument/],
  [talking((self) => self.pick(new Set([1]))), /`items` must be a list/],
  [talking((self) => self.send("w", undefined)), /or be left out to tell all/],
  [talking((self) => self.send("w", [1])), /called send\("w", a list\)/],
  [talking((self) => ["w"].forEach(self.send)), /send\(word, to\) takes 2 arguments/],
])("a wrong argument is named: %#", async (file, message) => {
  await expect(audit(file)).rejects.toThrow(message);
});

test("even if the user's code catches the error", async () => {
  const careless = ({ n }) => {
    try {
      n[9] = 1;
    } catch {}
  };
  await expect(audit(rules(careless))).rejects.toThrow(/wrote to place 9/);
});

test.each([
  [
    "a variable that each run sets afresh",
    (steps = 0) => ({ start: () => (steps = 0), resolve: ({ n }) => void n.fill(++steps) }),
    /`resolve` left other values in the column "n"/,
  ],
  ["a count of runs", (runs = 0) => ({ start: ({ n }) => n.fill(runs++) }), /`start` left other values/],
  [
    "a cache of what differs from run to run",
    (kept = undefined) => ({
      start: ({ n }, { dice }) => n.fill(dice.below(1000)),
      resolve({ n, x }) {
        kept ??= n[0];
        x.fill(kept);
      },
    }),
    /left other values in the column "x"/,
  ],
  ["a counter that creatures share", (turns = 0) => acting(() => turns++ % 2), /behaviour of creature . \(b\) decided/],
  [
    "a record that a metric keeps",
    (looks = 0) => ({ metrics: { looks: () => looks++ } }),
    /the metric "looks" gave another answer/,
  ],
  [
    "an object in the world",
    () => ({
      open: () => ({ box: new Map() }),
      resolve: ({ box }) => (box.set(box.size, 1).size > 9 ? "won" : undefined),
    }),
    /gave another outcome. The world's `box` changes/,
  ],
  [
    "a list that only `start` makes",
    (list = undefined) => ({ start: () => (list = [1]), ...acting(() => list.length) }),
    /it failed \(.*reading 'length'/,
  ],
])("state outside the columns is found: %s", async (_, file, message) => {
  await expect(audit(file)).rejects.toThrow(message);
});

test.each([
  ["deaths", (world) => ++world.deaths],
  ["trees", ({ trees }) => trees.push(1)],
  ["seen", ({ seen }) => seen.add(seen.size).size],
  ["nest", ({ nest }) => ++nest.eggs[0].warmth],
  ["extra", (world) => Object.assign(world, { extra: (world.extra ?? 0) + 1 }).extra],
])("a field of the world that counts, as `%s` does, is named", async (key, count) => {
  const open = (_, columns) => ({
    n: columns.rules("n"),
    deaths: 0,
    trees: [],
    seen: new Set(),
    nest: { eggs: [{ warmth: 0 }] },
  });
  const file = () => ({ open, resolve: (world) => void world.n.fill(count(world)) });
  await expect(audit(file)).rejects.toThrow(`The world's \`${key}\` changes`);
});

test.each([
  [
    "a world that groups its columns, reads them through a getter, and refers to itself",
    () => ({
      open(_, columns) {
        const count = columns.rules("count");
        const group = Object.defineProperty({ all: [count] }, "total", { get: () => count[0], enumerable: true });
        return { group: Object.assign(group, { group }) };
      },
      resolve: ({ group }) => void group.all[0].fill(group.total + 1),
    }),
  ],
  ["a constant table", (table = [3, 1, 2]) => rules(({ n }, { number }) => n.fill(table[number % 3]))()],
  [
    "a cache",
    (kept = new Map()) =>
      rules(({ x }, { number }) => x.fill(kept.set(number, kept.get(number) ?? number / 7).get(number)))(),
  ],
  [
    "a scratch buffer",
    () => ({
      open: (_, columns) => ({ n: columns.rules("n", 4), next: new Int32Array(4) }),
      resolve({ n, next }, { dice }) {
        next.set(n);
        next[dice.below(4)]++;
        n.set(next);
      },
    }),
  ],
  [
    "a note from a sense to its tactic",
    (seen = 0) => {
      const perceive = (_, self) => {
        seen = self.below(9);
        return "a";
      };
      return acting(() => seen, { senses: { percepts: ["a"], perceive } });
    },
  ],
  [
    "array methods",
    () => ({
      ...rules(({ n, x }) => [n.reverse().copyWithin(0, 2).fill(true, 3), x.set(x.map((value) => value + 0.5))])(),
      metrics: { v: ({ n }) => n.toSorted()[0] + n.slice().sort().at(-1) + Math.max(...n) + n.indexOf(NOBODY) },
    }),
  ],
  ["a column that is copied by `structuredClone`", rules(({ n }) => n.set(structuredClone(n)))],
  [
    "nowhere, nobody and nothing",
    field(({ grid, animals }, { dice }) => [
      animals.on(animals.moveTo(0, NOWHERE)),
      grid.isEmpty(NOWHERE),
      grid.step(0, 99),
      animals.has(animals.on(NOWHERE)[dice.below(0)]),
      animals.mean((id) => id > 0),
    ]),
  ],
  [
    "a method that is given an index too",
    talking(({ below, real, chance }) => [[2, 3].map(below), Array.from({ length: 2 }, real), Array.from([1], chance)]),
  ],
  [
    "a chance that is worked out, and over 1",
    field(({ animals }, { dice, number }) => {
      dice.chance(1 * animals.count);
      dice.chance(number < 10 ? 30 : 31);
    }),
  ],
  ["NaN in a column of reals", rules(({ x }) => x.fill(x[0] / x[1]))],
  ["a world that is one column", () => ({ open: (_, columns) => columns.rules("n"), resolve: (n) => void n[0]++ })],
  ["rules that throw, which the real run names", rules(() => JSON.parse("{"))],
])("right code passes: %s", async (_, file) => {
  await expect(audit(file, { budgetMs: 20 })).resolves.toBeUndefined();
});

test("a fault in one late tick is found", async () => {
  const late = rules(({ n }, { number }) => number === 300 && n.fill(0.5));
  await expect(audit(late, { budgetMs: 60_000, maxTicks: 400 })).rejects.toThrow(/tick 300 of seed 1:/);
});

test.each([...builtInScenarios().keys()])("%s passes", async (name) => {
  const { game, resolve } = await readSource(name);
  const audited = new Audit({ scenario: await resolve(), seed: 1, budgetMs: 30 }, newHeartbeat());
  await expect(audited.play(game, async () => game)).resolves.toBeUndefined();
});
