import { compileDocument, compileText, type Games } from "../scenario/compile.js";
import type { DataReader } from "../scenario/file-options.js";
import { refusal } from "../scenario/resolve.js";
import type { Contents } from "./scenario.js";

/** Compiles a scenario that is given as text or as an object. Its `file` is only a name. */
export async function compileGiven(
  given: string | object,
  set: readonly string[],
  games: Games,
  file = "scenario",
  readData?: DataReader,
): Promise<Omit<Contents, "host" | "load">> {
  const compile = async (swept: readonly string[]) => {
    const options = { file, games, readData, sets: [...set, ...swept] };
    const compiling = typeof given === "string" ? compileText(given, options) : compileDocument(given, options);
    const { game, scenario, faults } = await compiling;
    if (game !== undefined && scenario !== undefined) return { game, data: scenario };
    throw await refusal(faults, async (path) => {
      const line = faults.find((fault) => fault.path === path)?.line;
      return line === undefined ? file : `${file}, line ${line}`;
    });
  };
  const { game, data } = await compile([]);
  return { name: data.name, title: data.name, game, set, data, resolve: async (swept) => (await compile(swept)).data };
}
