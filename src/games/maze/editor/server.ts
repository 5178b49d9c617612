import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { basename, resolve } from "node:path";
import { PassThrough } from "node:stream";
import { InputError, messageOf } from "../../../core/errors.js";
import { encodeScenario } from "../../../engine/state/scenario-data.js";
import { faultsOfChain, stagesAfter } from "../../../scenario/chain.js";
import { compileText } from "../../../scenario/compile.js";
import { MAX_BYTES } from "../../../scenario/document.js";
import { optionsOf } from "../../../scenario/options.js";
import { gamesWith } from "../../../scenario/source.js";
import { engineScript } from "../../../views/web/engine-script.js";
import { asChain, exportPage } from "../../../views/web/export.js";
import {
  type Answer,
  found,
  type PageOptions,
  type PageServer,
  refusal,
  servePage,
} from "../../../views/web/page-server.js";
import { examine, measure, type Settings } from "./examine.js";
import { GAME } from "./level.js";
import type { LevelFile } from "./level-file.js";
import type { NextFault, Opening, Results, Saving } from "./protocol.js";

/** Serves the editor for one file. `start` is the text to begin with when the file has none. */
export async function serveEditor(
  file: LevelFile,
  start: string,
  settings: Settings,
  port?: number,
): Promise<PageServer> {
  const { load, seed } = settings;
  const wantedPort = port ?? usualPort(file);
  const games = await gamesWith(load);
  const game = await games.load(GAME);
  const compile = (text: string, sets: readonly string[] = []) =>
    compileText(text, { file: file.path, sets, games: { ...games, names: [GAME] } });
  const json = (value: unknown): Answer => found("application/json", JSON.stringify(value));

  const routes: Record<string, (request: IncomingMessage) => Promise<Answer>> = {
    "GET /level": async (request) =>
      json({
        path: resolve(file.path),
        name: basename(file.path),
        isJson: file.syntax === "JSON",
        contents: file.read(),
        start,
        isOnChancePort: request.socket.localPort !== wantedPort,
        seed,
        options: optionsOf(game),
        behaviours: Object.fromEntries(
          game.roles.map((role) => [role.name, role.behaviours.map(({ name, summary }) => ({ name, summary }))]),
        ),
      } satisfies Opening),
    "GET /file": async () => json(file.read()),
    async "POST /save"(request) {
      const { text, base } = await bodyOf(request, file);
      return json(file.save({ text, base }));
    },
    async "POST /export"(request) {
      const { scenario } = await compile((await bodyOf(request, file)).text);
      if (scenario === undefined) throw new InputError("Mend the level's faults first.");
      const later = await stagesAfter({ argument: file.path, game, scenario }, load).catch((error) => {
        throw error instanceof InputError ? new InputError(forEditor(error.message, file)) : error;
      });
      const chain = asChain([scenario, ...later.map((stage) => stage.scenario)]);
      return found("text/html", await exportPage({ ...chain, load }));
    },
    async "POST /next"(request) {
      const { scenario } = await compile((await bodyOf(request, file)).text);
      const [fault] = scenario ? await faultsOfChain({ argument: file.path, game, scenario }, load) : [];
      return json((fault === undefined ? null : forEditor(fault, file)) satisfies NextFault);
    },
    async "POST /examine"(request) {
      const { text, setting } = await bodyOf(request, file);
      const { faults, scenario } = await compile(text, setting === undefined ? [] : [setting]);
      // The page hangs up when the level changes again, and that ends the work.
      const stop = new AbortController();
      const body = new PassThrough().on("close", () => stop.abort());
      const tell = (results: Partial<Results>): void =>
        void (body.writable && body.write(`${JSON.stringify(results)}\n`));
      const ablations = scenario && [...(game.ablations?.(scenario.setup) ?? [])];
      tell({ compiled: { faults, scenario: scenario && encodeScenario(scenario), ablations } });
      const work = setting === undefined ? examine : measure;
      if (scenario === undefined) body.end();
      else void work({ game, scenario, settings, signal: stop.signal, tell }).finally(() => body.end());
      return { ...found("application/x-ndjson", ""), body };
    },
  };

  const page: PageOptions = {
    page: "editor",
    // A loaded file that needs Node can be measured, but not played, and the play view says why.
    engine: await engineScript(load).catch((error) => `throw new Error(${JSON.stringify(messageOf(error))});`),
    async answer(request, path) {
      return routes[`${request.method} ${path}`]?.(request).catch((error) => {
        if (error instanceof InputError) return refusal(400, error.message);
        throw error;
      });
    },
  };
  return servePage({ ...page, port: wantedPort }).catch((error) =>
    port === undefined ? servePage({ ...page, port: 0 }) : Promise.reject(error),
  );
}

/** A fault of the chain of levels, without what makes sense only on the command line. */
function forEditor(fault: string, { path }: LevelFile): string {
  const own = `${path}: next`;
  const isOwn = fault.startsWith(own);
  const remedy = isOwn ? "Make it, or empty the Next field." : "Make it, or mend that level.";
  return (isOwn ? `Next${fault.slice(own.length)}` : fault).replace(/Mend it, .* --set next=none\.$/, remedy);
}

/** A browser keeps unsaved work by port, so a file gets the same one each time: one below those that systems hand out. */
function usualPort({ path }: LevelFile): number {
  return 20_000 + (createHash("sha256").update(resolve(path)).digest().readUInt32BE() % 7000);
}

async function bodyOf(request: IncomingMessage, file: LevelFile): Promise<Saving & { readonly setting?: string }> {
  let body = "";
  for await (const piece of request.setEncoding("utf8").iterator({ destroyOnReturn: false })) {
    body += piece;
    // It may hold the text twice, and escapes lengthen it.
    if (body.length > 4 * MAX_BYTES[file.syntax]) throw new InputError("The level is too large.");
  }
  try {
    const { text, base, setting } = JSON.parse(body);
    if (typeof text === "string")
      return {
        text,
        base: typeof base === "string" ? base : null,
        setting: typeof setting === "string" ? setting : undefined,
      };
  } catch {
    // It is refused below.
  }
  throw new InputError('Expected JSON with a "text".');
}
