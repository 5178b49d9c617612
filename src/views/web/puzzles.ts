import { encodeScenario } from "../../engine/state/scenario-data.js";
import { readSource } from "../../scenario/source.js";
import { PUZZLES } from "../../tools/explore/puzzles.js";

/** The scenarios of "Be the scheduler", encoded, by name. */
export async function puzzles(): Promise<Record<string, unknown>> {
  const encoded: Record<string, unknown> = {};
  for (const name of PUZZLES) encoded[name] = encodeScenario(await (await readSource(name)).resolve());
  return encoded;
}
