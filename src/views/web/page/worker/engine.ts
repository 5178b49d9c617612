// The engine in a browser's worker: the same match as under Node, on one thread and in private memory.

import * as xstate from "xstate";
import * as actions from "xstate/actions";
import * as actors from "xstate/actors";
import * as dev from "xstate/dev";
import * as graph from "xstate/graph";
import * as guards from "xstate/guards";
import { Finding, messageOf } from "../../../../core/errors.js";
import type { Scenario } from "../../../../core/game.js";
import * as warren from "../../../../define.js";
import { behaviourNames, behavioursIn } from "../../../../engine/behaviours/compile.js";
import { type Recording, RecordingReader } from "../../../../engine/history/recording.js";
import type { Step } from "../../../../engine/history/step.js";
import type { GameLoader } from "../../../../engine/host.js";
import { localRun } from "../../../../engine/local-run.js";
import { Run } from "../../../../engine/run.js";
import { scenarioForSeed } from "../../../../engine/seeds.js";
import { decodeScenario, encodeScenario, fingerprint } from "../../../../engine/state/scenario-data.js";
import { newHeartbeat } from "../../../../engine/threads/heartbeat.js";
import { browserHost as host } from "../../../../host/browser.js";
import type { Match } from "../../../../match/match.js";
import { withDefaults } from "../../../../match/plan.js";
import { RemoteMatch } from "../../../../match/remote.js";
import { seatNamed } from "../../../../match/seating.js";
import { templateOf } from "../../../../match/template.js";
import { matchService } from "../../../../match/transport.js";
import { assembleGame } from "../../../../plugins/assemble.js";
import { runUserCode, type UserCode } from "../../../../plugins/user-code.js";
import { keepOrigin, type Origin, originOf, settingsOf } from "../../../../scenario/recipe.js";
import { shortestWin } from "../../../../tools/check/shortest.js";
import { Connection, follow } from "../../connection.js";
import { withSettings } from "../../settings.js";
import { SHORTEST_MS } from "../../win-keeper.js";
import type { FindShortest, SavedGame, Shortest, Start, WorkerMessage } from "./messages.js";

/** `engineScript` puts these before this script. They are the files that were given to `--load`. */
declare const userCode: UserCode;
declare const userFileNames: readonly string[];

const PACKAGES: Readonly<Record<string, unknown>> = {
  "warren-sim": warren,
  xstate,
  "xstate/actions": actions,
  "xstate/actors": actors,
  "xstate/dev": dev,
  "xstate/graph": graph,
  "xstate/guards": guards,
};

const post = (message: WorkerMessage): void => postMessage(message);
const loadGame: GameLoader = async ({ game, maths = "portable" }) =>
  assembleGame(game, await runUserCode(userCode, userFileNames, { require: (name) => PACKAGES[name] }, maths));
const service = matchService(host, async ({ address, scenario, engine, replays }) => {
  const game = await loadGame(address);
  // A recording replays without the behaviours that made it.
  const lacksOne =
    replays && behavioursIn(game.cast(scenario.setup)).some((name) => !behaviourNames(game).includes(name));
  return lacksOne ? new Run(game, scenario) : localRun(game, scenario, engine);
});

/** Takes the answer to the latest question for a shortest way. */
let hearShortest: ((moves: number | undefined) => void) | undefined;

self.onmessage = ({ data }: MessageEvent<Start | FindShortest>): void => {
  if ("type" in data) return void answerShortest(data);
  const page = open(data).catch((error) => void post({ type: "notice", text: messageOf(error) }));
  self.onmessage = async ({ data: request }) =>
    request.type === "shortest" ? hearShortest?.(request.moves) : (await page)?.receive(request);
};

function askShortest(scenario: Scenario, seed: number): Promise<number | undefined> {
  post({ type: "findShortest", scenario: encodeScenario(scenario), seed });
  return new Promise((resolve) => {
    hearShortest = resolve;
  });
}

async function answerShortest({ seed, ...question }: FindShortest): Promise<void> {
  const scenario = decodeScenario(question.scenario);
  const plan = { scenario, seed, load: [], timeMs: SHORTEST_MS };
  const game = await loadGame({ game: scenario.game, load: [] });
  const moves = await shortestWin(game, plan, newHeartbeat()).catch(() => undefined);
  postMessage({ type: "shortest", moves } satisfies Shortest);
  close();
}

async function open(start: Start): Promise<Connection> {
  const { template, refusal } = await templateFor(start);
  const match = await matchFor(start, template).catch((error) => {
    if (!(error instanceof Finding) || start.saved === undefined) throw error;
    post({
      type: "notice",
      text: "The game in progress does not fit this page, so it starts again. The old one is kept.",
    });
    return matchFor({ ...start, saved: undefined }, template);
  });
  const [seat] = match.seats;
  const pages = new Set<Connection>();
  const chronicle = follow(seat, pages, askShortest);
  let saved = "";
  let announced = 0;
  seat.listen({
    change() {
      const { mode, gamesBefore, assisted, tick, lastTick, outcome } = seat.status;
      if (gamesBefore !== announced) announce(match.plan.template as Scenario);
      announced = gamesBefore;
      const now = [gamesBefore, mode, assisted, lastTick, chronicle.story.digest].join();
      const won = outcome !== null && chronicle.wins.win !== undefined ? { moves: tick, assisted } : undefined;
      if (mode === "play" && now !== saved) post({ type: "saved", gamesBefore, game: savedGame(service.match), won });
      saved = now;
    },
  });
  await match.begin();
  const page = new Connection(seat, chronicle, post);
  if (refusal !== undefined) page.refuseSettings(refusal);
  pages.add(page);
  return page;
}

function savedGame({ history, plan, run }: Match): SavedGame {
  const { assistedAt, finished } = history;
  const steps = history.moves() as Step[];
  return {
    seed: plan.seed,
    as: plan.seats[0].name,
    steps,
    assistedAt,
    realtime: plan.realtime === true,
    finished,
    maths: run.game.maths,
  };
}

/** The scenario that a page asks for, with its settings if they can be played. A recording brings its own. */
async function templateFor(start: Start): Promise<{ template?: Scenario; refusal?: unknown }> {
  if (start.scenario === undefined) return {};
  const given = decodeScenario(start.scenario);
  if (start.origin?.recipe === undefined) return { template: given };
  const origin = decodeScenario<Origin>(start.origin);
  keepOrigin(origin.scenario, origin);
  const isSame = (scenario: Scenario): boolean => fingerprint(host, scenario) === fingerprint(host, given);
  const settings = start.settings ?? settingsOf(given, origin.scenario);
  const usual = isSame(origin.scenario) ? origin.scenario : given;
  if (Object.keys(settings).length === 0) return { template: usual };
  try {
    const game = await loadGame({ game: given.game, load: [] });
    const made = await withSettings(game, origin.scenario, settings, start.seed ?? 0);
    // A saved game holds its own scenario, which may be another page's of the same name.
    return { template: start.settings !== undefined || isSame(made) ? made : given };
  } catch (error) {
    return { template: usual, refusal: start.settings && error };
  }
}

function announce(template: Scenario): void {
  const made = originOf(template)?.scenario;
  post({
    type: "world",
    name: template.name,
    fingerprint: fingerprint(host, template),
    scenario: encodeScenario(template),
    origin: made && { fingerprint: fingerprint(host, made), settings: settingsOf(template) },
  });
}

async function matchFor({ saved, sources = [], realtime, ...start }: Start, wanted?: Scenario): Promise<RemoteMatch> {
  const replayed = start.recording && read(start.recording);
  const given = replayed?.scenario ?? (wanted as Scenario);
  const stored = replayed ?? (start.mode === "watch" ? undefined : saved);
  const address = { game: given.game, load: [], maths: stored && (stored.maths ?? "native") };
  const game = await loadGame(address);
  const candidates = sources.map(({ scenario }) => decodeScenario(scenario));
  const template = replayed ? templateOf(host, game, replayed, candidates) : given;
  const { seen } = sources[candidates.indexOf(template)] ?? start;
  announce(template);
  const seed = replayed?.seed ?? start.seed ?? 0;
  const scenario = replayed?.scenario ?? scenarioForSeed(game, template, seed);
  const { player } = game.cast(scenario.setup);
  const isPlayed = !replayed && start.mode !== "watch";
  const chosen = isPlayed && start.as !== undefined ? seatNamed(game, scenario, start.as) : undefined;
  const creature = isPlayed ? (chosen?.creature ?? player) : undefined;
  const resumed = saved && creature !== undefined ? { ...saved, scenario, states: {}, torn: false } : undefined;
  const plan = withDefaults(game, {
    address,
    scenario,
    template,
    seed,
    seats: [
      {
        creature,
        name: creature === player ? undefined : chosen?.name,
        detail: "prose",
        keepsStory: true,
        chains: true,
      },
    ],
    recording: replayed ?? resumed,
    replays: replayed !== undefined,
    keepsQuit: true,
    seen,
    realtime,
    watchesOn: true,
  });
  return new RemoteMatch((call) => call(service), game, plan).open();
}

function read({ name, text }: { name: string; text: string }): Recording {
  const reader = new RecordingReader(host, name);
  const lines = text.split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) reader.feed(line, index + 1, index === lines.length - 1);
  return reader.end();
}
