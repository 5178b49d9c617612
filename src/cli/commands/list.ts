import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { aligned, listed, unknownName } from "../../core/words.js";
import { behaviourNames, compileBehaviour } from "../../engine/behaviours/compile.js";
import { diagramOf, mermaidOf } from "../../engine/behaviours/diagram.js";
import { stdio } from "../../host/stdio.js";
import { gameNames, loadGame } from "../../plugins/registry.js";
import { builtInScenarios } from "../../scenario/built-in.js";
import { accepted, optionsOf } from "../../scenario/options.js";
import { captionOf } from "../../scenario/recipe.js";
import { readSource } from "../../scenario/source.js";
import type { CommonFlags } from "../flags.js";
import { note, print, printJson } from "../output.js";

interface ListFlags extends CommonFlags {
  readonly diagram?: string;
}

export async function list(only: string | undefined, { load, json, diagram }: ListFlags): Promise<void> {
  const names = only === undefined ? await gameNames(load) : [only];
  const games = await Promise.all(names.map((game) => loadGame({ game, load })));
  if (diagram !== undefined) return printDiagram(games, diagram, json === true);
  const scenarios: { name: string; game: string; description: string }[] = [];
  for (const name of builtInScenarios().keys()) {
    const scenario = await (await readSource(name, load)).resolve();
    const { game } = scenario;
    if (names.includes(game)) scenarios.push({ name, game, description: captionOf(scenario) });
  }
  const listings = games.map(listingOf);
  if (json) return printJson({ scenarios, games: listings });
  const rows = scenarios.map(({ name, game, description }) => [name, game, description.split(/(?<=\.)\s/)[0]]);
  await print(["Scenarios", ...table(rows), ...listings.flatMap(gameLines)].join("\n"));
}

function listingOf(game: Game) {
  return {
    name: game.name,
    summary: game.summary,
    options: Object.entries(optionsOf(game)).map(([name, option]) => ({
      name,
      default: option.default ?? null,
      accepts: accepted(game, option),
      summary: option.summary,
    })),
    metrics: Object.keys(game.metrics ?? {}),
    roles: game.roles.map(({ name, senses, tactics, behaviours }) => ({
      name,
      percepts: senses.percepts,
      tactics: Object.keys(tactics),
      behaviours: behaviours.map(({ name, summary }) => ({ name, summary })),
    })),
  };
}

function gameLines({ name, summary, options, metrics, roles }: ReturnType<typeof listingOf>): string[] {
  const optionRows = options.map((option) => [
    option.default === null ? option.name : `${option.name}=${option.default}`,
    /^a (whole )?number|^true or/.test(option.accepts) ? option.summary : `${option.summary} (${option.accepts})`,
  ]);
  return [
    "",
    ...wrapped(`${name}: ${summary}`, 0),
    "  Options, for --set",
    ...table(optionRows, 4),
    ...(metrics.length > 0 ? wrapped(`  Metrics: ${listed(metrics)}`, 4) : []),
    ...roles.flatMap((role) => [
      `  Behaviours for the role "${role.name}"`,
      ...table(
        [
          ...role.behaviours.map((behaviour) => [behaviour.name, behaviour.summary]),
          ["(yours)", `from the percepts ${listed(role.percepts)}, and the tactics ${listed(role.tactics)}`],
        ],
        4,
      ),
    ]),
  ];
}

/** Aligned rows, with the last column wrapped. */
function table(rows: readonly string[][], indent = 2): string[] {
  const heads = aligned(rows.map((row) => [...row.slice(0, -1), "|"])).map(
    (head) => " ".repeat(indent) + head.slice(0, -1),
  );
  return rows.flatMap((row, index) => wrapped(heads[index] + row.at(-1), heads[index].length));
}

function wrapped(line: string, hangingIndent: number): string[] {
  const width = Math.max(hangingIndent + 30, Math.min(stdio.stdout.columns ?? 100, 120));
  const cut = line.length <= width ? -1 : line.lastIndexOf(" ", width);
  if (cut <= hangingIndent) return [line];
  return [line.slice(0, cut), ...wrapped(" ".repeat(hangingIndent) + line.slice(cut + 1), hangingIndent)];
}

async function printDiagram(games: readonly Game[], wanted: string, json: boolean): Promise<void> {
  const all = games.flatMap((game) =>
    behaviourNames(game).map((name) => ({ game, name, full: `${game.name}/${name}` })),
  );
  const [match, ...others] = all.filter(({ name, full }) => name === wanted || full === wanted);
  if (match === undefined) throw new InputError(unknownName("behaviour", wanted, new Set(all.map(({ name }) => name))));
  if (others.length > 0) note(`Note: This is ${match.full}. There is also ${listed(others.map(({ full }) => full))}.`);
  const mermaid = mermaidOf(diagramOf(compileBehaviour(match.game, match.name).chart.machine));
  await (json ? printJson({ game: match.game.name, behaviour: match.name, mermaid }) : print(mermaid));
}
