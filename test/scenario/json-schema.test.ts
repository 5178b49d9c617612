import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { scenarioSchema } from "./json-schema.js";

const schema = await scenarioSchema();

test("the published JSON Schema is up to date (`npx vitest run test/scenario -u` rewrites it)", async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../scenarios/scenario.schema.json");
});

test("it accepts the built-in scenarios, and refuses a misspelt option", () => {
  const validator = z.fromJSONSchema(JSON.parse(JSON.stringify(schema)));
  for (const file of [...builtInScenarios().values()].filter((path) => path.endsWith(".yaml"))) {
    const document = parse(readFileSync(file, "utf8"));
    expect(validator.safeParse(document).error).toBeUndefined();
    expect(validator.safeParse({ ...document, options: { lifes: 3 } }).success).toBe(false);
  }
});
