// Each test keeps every byte that a seat's page would be sent, and searches it for what that seat may not know.
import { expect, onTestFinished, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { localRun } from "../../src/engine/local-run.js";
import { nodeHost } from "../../src/host/node.js";
import { withDefaults } from "../../src/match/plan.js";
import { RemoteMatch } from "../../src/match/remote.js";
import { seatNamed } from "../../src/match/seating.js";
import { matchService } from "../../src/match/transport.js";
import { resolveDraft } from "../../src/scenario/resolve.js";
import { readSource } from "../../src/scenario/source.js";
import { Connection, follow } from "../../src/views/web/connection.js";
import cards from "./cards.js";

const SEED = 7_304_118_265_990_431;
const PRYING = [
  ...["look", "map", "help", "hint", "undo", "restart", "save x", "inv", "go 0", "take 0"].map((line) => ({
    type: "submit",
    line,
  })),
  ...["download", "roster", "fork", "pause", "step"].map((type) => ({ type })),
  { type: "seek", tick: 0 },
  { type: "newGame", seed: 1, mode: "watch" },
  { type: "search", text: "" },
  { type: "search", text: "e" },
  { type: "complete", line: "" },
  { type: "inspect", creature: 1 },
  { type: "centre", place: 19 },
];

async function builtIn(name) {
  const { game, resolve } = await readSource(name);
  return { game, scenario: await resolve() };
}

/** Begins a match in which each seat has a page. */
async function seated({ game, scenario }, names, extra = {}) {
  const service = matchService(nodeHost, async () => localRun(game, scenario));
  onTestFinished(() => service.match.close());
  const seats = names.map((name) => ({ ...seatNamed(game, scenario, name), keepsStory: true, ...extra }));
  const plan = withDefaults(game, { scenario, seed: SEED, seats, address: { game: game.name, load: [] } });
  const match = await new RemoteMatch((call) => call(service), game, plan).open();
  const tables = match.seats.map((seat) => {
    const [sent, reports] = [[], []];
    for (const list of [sent, reports]) seat.listen({ report: (report) => void list.push(report) });
    return {
      seat,
      sent,
      reports,
      page: new Connection(
        seat,
        follow(seat, new Set(), async () => undefined),
        (message) => sent.push(message),
      ),
    };
  });
  await match.begin();
  return { match, tables, run: service.match.run };
}

/**
 * Plays at random. Before each tick, `secretsOf(run, creature)` lists what that creature's seat may not know. Returns
 * those that were found in what it was sent, and its last update.
 */
async function leaksIn(subject, names, secretsOf, { ticks = 40, seat: extra = {} } = {}) {
  const { tables, run } = await seated(subject, names, extra);
  const prying = names.length > 1 ? PRYING : [];
  const dice = KeyedDice.from(1);
  const leaks = new Set();
  while (run.outcome === null && run.number < ticks) {
    const { number } = run;
    for (const { seat, sent, page } of tables) {
      for (const request of number % 10 === 0 ? prying : []) {
        await page.receive(request);
        await page.receive({ type: "cancel" });
      }
      page.flush();
      const text = JSON.stringify(sent.splice(0));
      const secrets = [SEED, run.log.digest(), '"metrics"', "maxTicks", ...secretsOf(run, seat.status.creature)];
      for (const secret of secrets) if (text.includes(secret)) leaks.add(`${seat.status.seat}: ${secret}`);
    }
    for (const { seat, reports } of tables) {
      const { legal } = reports.at(-1);
      if (legal.length > 0 && run.number === number) await seat.submit(legal[dice.below(legal.length)]);
    }
  }
  for (const { page } of tables) page.flush();
  return { leaks: [...leaks], run, last: tables.map(({ sent }) => sent.at(-1)) };
}

/** The names of the rooms, keys and creatures that a creature has had no sight of. */
function unseenInMaze(players) {
  const known = new Map();
  return (run, creature) => {
    const { setup, now } = run.world;
    const seen =
      known.get(creature) ??
      new Set([setup.player, setup.creatureTarget[creature]].map((id) => setup.names.creature[id]));
    known.set(creature, seen);
    const events = run.events();
    const step = events.find((event) => event.type === "moved" && event.creature === creature);
    const rooms = [
      now.room[creature],
      step?.to,
      ...events.filter((event) => event.type === "sentHome" && event.creature === creature).map(({ from }) => from),
    ];
    const meet = (id) => seen.add(setup.names.creature[id]).add(setup.names.creature[setup.creatureTarget[id]]);
    for (const [door, from] of setup.doorFrom.entries()) {
      const sides = [from, setup.doorTo[door]];
      if (sides.some((room) => rooms.includes(room))) for (const room of sides) seen.add(setup.names.room[room]);
    }
    for (const [id, room] of now.room.entries()) if (rooms.includes(room)) meet(id);
    for (const event of events) if (rooms.includes(event.to) || rooms.includes(event.from)) meet(event.creature);
    for (const [key, room] of now.keyPlace.entries()) if (rooms.includes(room)) seen.add(setup.names.key[key]);
    // These three are also parts of other names and of descriptions.
    const names = [...setup.names.room, ...setup.names.key, ...setup.names.creature];
    return names.filter((name) => !seen.has(name) && ![...players, "cell", "yard", "kitchen"].includes(name));
  };
}

test("in the maze, nobody learns of a room, a key or a creature that it has not seen", async () => {
  const players = ["Ash", "warden", "Jonas"];
  const { leaks } = await leaksIn(await builtIn("prison"), players, unseenInMaze(players), { ticks: 60 });
  expect(leaks).toEqual([]);
});

test("the search finds what a lone seat with --reveal is shown", async () => {
  const { leaks } = await leaksIn(await builtIn("prison"), ["warden"], unseenInMaze([]), {
    ticks: 1,
    seat: { reveal: true },
  });
  expect(leaks).toEqual(expect.arrayContaining([expect.stringContaining(`${SEED}`), expect.stringContaining("Mara")]));
});

test("in the race, the seed and the digests wait for the end, and then everyone has them", async () => {
  const { leaks, run, last } = await leaksIn(await builtIn("race"), ["B", "T", "M"], () => [], { ticks: 1000 });
  expect(leaks).toEqual([]);
  for (const update of last)
    expect(update).toMatchObject({ digest: run.log.digest(), status: { seed: SEED, cannotRecord: undefined } });
});

test("in the cave, a bot in the hunter's seat learns neither the seed nor a digest", async () => {
  const service = matchService(nodeHost, async ({ scenario }) => localRun(game, scenario));
  const { game, scenario } = await builtIn("wumpus");
  const sent = [];
  await service.open(
    { scenario, seed: SEED, seats: [{ creature: 0, isBot: true }] },
    (_, news) => void sent.push(news),
  );
  onTestFinished(() => service.match.close());
  await service.match.begin();
  const { run } = service.match;
  while (run.outcome === null) {
    const text = JSON.stringify(sent);
    for (const secret of [SEED, run.log.digest()]) expect(text).not.toContain(secret);
    await service.match.request(0, { type: "submit", line: run.legalCommands(0).at(run.number % 3) });
  }
  expect(sent.at(-1).reports.at(-1)).toMatchObject({ seed: SEED, digest: run.log.digest() });
});

test("in a user's game with a view, nobody learns the other's card from prose, events, answers or metrics", async () => {
  const draft = { game: cards, name: "cards", options: {}, body: { kind: "document", document: {}, trusted: true } };
  const subject = { game: cards, scenario: await resolveDraft(draft, []) };
  const { leaks, run } = await leaksIn(subject, ["Ann", "Bob"], ({ world }, creature) => [world.cards[1 - creature]]);
  expect([leaks, run.number]).toEqual([[], 6]);
});

const blurt = () => {
  throw new Error("the ace");
};

test.each([
  ["a broken invariant", () => ({ invariants: [{ name: "never", check: () => "the ace" }] })],
  ["rules that throw", () => ({ resolve: blurt })],
  [
    "a scene that throws",
    ({ telling }) => ({
      telling: { ...telling, scene: (...all) => (all[2].search === "" ? blurt() : telling.scene(...all)) },
    }),
  ],
])("%s brings a page neither the seed nor the cause", async (_, spoil) => {
  const { game, scenario } = await builtIn("race");
  const { match, tables } = await seated({ game: { ...game, ...spoil(game) }, scenario }, ["B", "T"]);
  for (const { page } of tables) await page.receive({ type: "submit", line: "wait" });
  for (const { page, sent } of tables) {
    page.flush();
    expect(JSON.stringify(sent)).toContain("Something has gone wrong");
    expect(JSON.stringify(sent)).not.toMatch(new RegExp(`${SEED}|the ace`));
  }
  if (tables[0].seat.broken) expect(match.broken).toMatch(new RegExp(`${SEED}.*the ace`));
});

test("what spends no tick passes a move that waits, and one who has left learns no more than before", async () => {
  const { match, tables } = await seated(await builtIn("race"), ["B", "T"]);
  const [{ seat, page, reports }, other] = tables;
  for (const line of ["wait", "help", "undo", "look"]) await page.receive({ type: "submit", line });
  expect(reports.map(({ command }) => command)).toEqual([null, "help", "undo", "look"]);
  expect(seat.status.queued).toEqual(["wait"]);
  await page.receive({ type: "submit", line: "quit" });
  expect(seat.status).toMatchObject({ outcome: "quit", runOutcome: null, queued: [], seed: undefined });
  await other.seat.submit("quit");
  await other.page.receive({ type: "newGame", seed: 1, mode: "play" });
  expect([match.plan.gamesBefore, match.plan.seed === 1]).toEqual([1, false]);
});
