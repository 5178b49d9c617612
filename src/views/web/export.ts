import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Game, Scenario } from "../../core/game.js";
import { startedRun } from "../../engine/local-run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { encodeScenario, fingerprint } from "../../engine/state/scenario-data.js";
import { importedBy } from "../../host/imports.js";
import { nodeHost } from "../../host/node.js";
import { loadGame } from "../../plugins/registry.js";
import { captionOf, originOf } from "../../scenario/recipe.js";
import { engineScript } from "./engine-script.js";
import { BUNDLE_ID, type Exhibit, type PageBundle } from "./page-bundle.js";
import { builtFile, pageHtml } from "./page-files.js";
import { puzzles } from "./puzzles.js";

const COVER_PLACES = 40;
const COVER_SEED = 3;

interface ExportOptions extends Pick<PageBundle, "seed" | "as" | "recording" | "isChain"> {
  /** More than one make a gallery or a chain, in which `next` is the name of another. With a recording, its own. */
  readonly scenarios: readonly Scenario[];
  /** Absolute paths. Nothing else puts code in the page. */
  readonly load: readonly string[];
}

/** One HTML file that holds the page, the engine and the scenarios, and is not allowed to fetch anything. */
export async function exportPage({ scenarios, load, seed, as, recording, isChain }: ExportOptions): Promise<string> {
  const exhibits: Exhibit[] = [];
  for (const scenario of scenarios)
    exhibits.push(exhibitOf(await loadGame({ game: scenario.game, load }), scenario, scenarios.length > 1));
  const bundle: PageBundle = {
    engine: await engineScript(load),
    code: codeOf(load),
    exhibits,
    isChain,
    seed,
    as,
    recording,
    puzzles: await puzzles(),
  };
  // The HTML parser would take these for the script's end or for a comment, and would replace a NUL.
  const script = builtFile("main.js")
    .replace(/<(?=\/script|!--)/gi, "\\x3c")
    .replaceAll("\0", "\\x00");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return pageHtml(
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">\n<style>${builtFile("main.css")}</style>`,
    [
      `<script type="text/plain" id="${BUNDLE_ID}">${gzipSync(JSON.stringify(bundle)).toString("base64")}</script>`,
      `<script>${script}</script>`,
      `<script type="text/plain" id="licenses">\n${builtFile("main.licenses.txt")}\n\n${builtFile("engine.licenses.txt")}</script>`,
    ].join("\n"),
  );
}

/** What to export of scenarios that lead to one another. An address names a scenario, so no two keep one name. */
export function asChain(levels: readonly Scenario[]): Pick<ExportOptions, "scenarios" | "isChain"> {
  const names: string[] = [];
  for (const { name } of levels) {
    let own = name;
    for (let count = 2; names.includes(own); count++) own = `${name} (${count})`;
    names.push(own);
  }
  const scenarios = levels.map((level, at) => ({ ...level, name: names[at], next: names.at(at + 1) }));
  return { scenarios, isChain: levels.length > 1 };
}

/** Of the sources and not of the bundle, so that it outlasts an upgrade. */
function codeOf(load: readonly string[]): string {
  const sources = load.flatMap((file) => [file, ...importedBy(file)]).map((file) => readFileSync(file, "utf8"));
  return nodeHost.sha256(JSON.stringify([...new Set(sources)].sort())).slice(0, 16);
}

function exhibitOf(game: Game, scenario: Scenario, withCover: boolean): Exhibit {
  const run = withCover ? startedRun(game, scenarioForSeed(game, scenario, COVER_SEED), COVER_SEED) : undefined;
  const recipe = originOf(scenario)?.recipe;
  return {
    name: scenario.name,
    description: captionOf(scenario),
    game: game.name,
    gameSummary: game.summary,
    scenario: encodeScenario(scenario),
    recipe: recipe && encodeScenario(recipe),
    fingerprint: fingerprint(nodeHost, scenario),
    playable: game.cast(scenario.setup).player !== undefined,
    next: scenario.next,
    cover: run && game.telling.scene(run.world, "spectator", { maxPlaces: COVER_PLACES }),
  };
}
