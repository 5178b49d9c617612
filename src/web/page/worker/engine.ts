// The engine in a browser's worker: the same coordinator and stage as under Node, on one thread and in private memory.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as xstate from "xstate";
import * as actions from "xstate/actions";
import * as actors from "xstate/actors";
import * as dev from "xstate/dev";
import * as graph from "xstate/graph";
import * as guards from "xstate/guards";
import { Finding, messageOf } from "../../../core/errors.js";
import type { Maths } from "../../../core/game.js";
import * as warren from "../../../define.js";
import { type Recording, RecordingReader } from "../../../engine/history/recording.js";
import type { GameLoader, Host } from "../../../engine/host.js";
import { scenarioForSeed } from "../../../engine/seeds.js";
import { CoordinatorService } from "../../../engine/session/coordinator-service.js";
import { type Coordinator, LiveStage } from "../../../engine/session/live-stage.js";
import { withDefaults } from "../../../engine/session/plan.js";
import { templateOf } from "../../../engine/session/template.js";
import { decodeScenario, encodeScenario, fingerprint } from "../../../engine/state/scenario-data.js";
import { assembleGame } from "../../../registry/assemble.js";
import { runUserCode, type UserCode, type UserSource } from "../../../registry/user-code.js";
import { Connection, follow } from "../../connection.js";
import type { Start, WorkerMessage } from "./messages.js";

/** `engineScript` puts these before this script. They are the files that were given to `--load`. */
declare const userCode: UserCode;
declare const userSources: readonly UserSource[];

const PACKAGES: Readonly<Record<string, unknown>> = {
  "warren-sim": warren,
  xstate,
  "xstate/actions": actions,
  "xstate/actors": actors,
  "xstate/dev": dev,
  "xstate/graph": graph,
  "xstate/guards": guards,
};

const host: Host = {
  sha256(...parts) {
    const hash = sha256.create();
    for (const part of parts)
      hash.update(
        typeof part === "string" ? utf8ToBytes(part) : new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
      );
    return bytesToHex(hash.digest());
  },
};

const post = (message: WorkerMessage): void => postMessage(message);
const loadGame: GameLoader = async ({ game, maths = "portable" }) =>
  assembleGame(game, await runUserCode(userCode, userSources, { require: (name) => PACKAGES[name] }, maths));
const service = new CoordinatorService(host, loadGame);
const coordinator: Coordinator = { call: (invoke) => invoke(service as never) };

self.onmessage = ({ data }: MessageEvent<Start>) => {
  const page = open(data).catch((error) => void post({ type: "notice", text: messageOf(error) }));
  self.onmessage = async ({ data: request }) => (await page)?.receive(request);
};

async function open(start: Start): Promise<Connection> {
  const { stage, maths } = await stageFor(start).catch((error) => {
    if (!(error instanceof Finding) || start.saved === undefined) throw error;
    post({
      type: "notice",
      text: "The game in progress does not fit this page, so it starts again. The old one is kept.",
    });
    return stageFor({ ...start, saved: undefined });
  });
  const pages = new Set<Connection>();
  const chronicle = follow(stage, pages);
  let saved = "";
  stage.listen({
    change() {
      const { mode, deals = 0, assisted, lastTick } = stage.status();
      const now = [deals, mode, assisted, lastTick, chronicle.story.digest].join();
      if (mode === "play" && now !== saved) post({ type: "saved", deals, game: { ...service.savedGame(), maths } });
      saved = now;
    },
  });
  await stage.begin();
  const page = new Connection(stage, chronicle, post);
  pages.add(page);
  return page;
}

async function stageFor({
  saved,
  sources = [],
  realtime,
  ...start
}: Start): Promise<{ stage: LiveStage; maths?: Maths }> {
  const replayed = start.recording && read(start.recording);
  const given = replayed?.scenario ?? decodeScenario(start.scenario);
  const stored = replayed ?? (start.mode === "watch" ? undefined : saved);
  const address = { game: given.game, load: [], maths: stored && (stored.maths ?? "native") };
  const game = await loadGame(address);
  const candidates = sources.map(({ scenario }) => decodeScenario(scenario));
  const template = replayed ? templateOf(host, game, replayed, candidates) : given;
  const { seen } = sources[candidates.indexOf(template)] ?? start;
  const { name } = template;
  post({ type: "world", name, fingerprint: fingerprint(host, template), scenario: encodeScenario(template) });
  const seed = replayed?.seed ?? start.seed ?? 0;
  const scenario = replayed?.scenario ?? scenarioForSeed(game, template, seed);
  const canPlay = start.mode !== "watch" && game.cast(scenario.setup).player !== undefined;
  const mode = replayed ? "replay" : canPlay ? "play" : "watch";
  const resumed = saved && mode === "play" ? { ...saved, scenario, states: {}, torn: false } : undefined;
  const plan = withDefaults(game, {
    ...{ address, mode, seed, scenario, template, realtime, seen },
    recording: replayed ?? resumed,
    keepsQuit: true,
    remote: true,
    detail: "prose",
  });
  return { stage: await LiveStage.open(coordinator, game, plan), maths: game.maths };
}

function read({ name, text }: { name: string; text: string }): Recording {
  const reader = new RecordingReader(host, name);
  const lines = text.split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) reader.feed(line, index + 1, index === lines.length - 1);
  return reader.end();
}
