// Makes the published JSON Schema from the games' own schemas and options. A test keeps the file in step with it.
import { z } from "zod";
import type { Game } from "../../src/core/game.js";
import type { Option } from "../../src/core/options.js";
import { gameNames, loadGame } from "../../src/plugins/registry.js";
import { optionsOf, roleBehaviours } from "../../src/scenario/options.js";
import { SCENARIO_VERSION } from "../../src/scenario/source.js";

function valuesOf(game: Game, option: Option): object {
  if (option.kind === "integer") return { type: "integer", minimum: option.min, maximum: option.max };
  if (option.kind === "number") return { type: "number", minimum: option.min, maximum: option.max };
  if (option.kind === "boolean") return { type: "boolean" };
  if (option.kind === "chance") return { type: "number", minimum: 0, maximum: 1 };
  if (option.kind === "file") return { type: "string" };
  // A behaviour may be a user's own, so the built-in ones are only examples.
  return option.kind === "choice"
    ? { enum: option.choices }
    : { type: "string", examples: roleBehaviours(game, option.role) };
}

async function schemaOf(game: Game): Promise<object> {
  const { properties, required = [], anyOf } = z.toJSONSchema((await game.format.schema?.()) ?? z.object({}));
  const options = Object.entries(optionsOf(game)).map(([name, option]) => [
    name,
    { description: option.summary, ...valuesOf(game, option), default: option.default },
  ]);
  return {
    title: game.name,
    type: "object",
    properties: {
      $schema: { type: "string" },
      version: { const: SCENARIO_VERSION },
      game: { const: game.name },
      name: { type: "string" },
      description: { type: "string" },
      next: { type: "string", description: "Where a win leads: a built-in scenario, or a file relative to this one." },
      options: { type: "object", properties: Object.fromEntries(options), additionalProperties: false },
      ...properties,
    },
    required: ["version", "game", ...required],
    anyOf,
    additionalProperties: false,
  };
}

export async function scenarioSchema(): Promise<object> {
  const games = await Promise.all((await gameNames([])).map((game) => loadGame({ game, load: [] })));
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "A Warren scenario",
    oneOf: await Promise.all(games.map(schemaOf)),
  };
}
