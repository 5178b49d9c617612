import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { nodeHost } from "../host/node.js";
import { type Contents, isName, type LoadOptions, readOptions, type Scenario, scenarioWith } from "./scenario.js";

/** Takes the name of a built-in scenario or of a file, or a scenario itself, as text or as an object. */
export async function loadScenario(given: string | object, options: LoadOptions = {}): Promise<Scenario> {
  const { set, load: files } = readOptions(options);
  const load = files.map(pathOf);
  const surroundings = { host: nodeHost, load, audit: load.length > 0 ? audit : undefined };
  const { gamesWith, readSource } = await import("../scenario/source.js");
  if (!isName(given)) {
    const { compileGiven } = await import("./given.js");
    const { dataReader } = await import("../scenario/data-files.js");
    const compiled = await compileGiven(given, set, await gamesWith(load), undefined, dataReader(undefined, warn));
    return scenarioWith({ ...surroundings, ...compiled });
  }
  const source = await readSource(given, load, false, warn);
  const data = await source.resolve(set);
  return scenarioWith({
    ...surroundings,
    name: given,
    title: data.name,
    game: source.game,
    set,
    data,
    resolve: (swept) => (swept.length > 0 ? source.resolve(set, swept) : data),
  });
}

const warn = (remark: string): void => process.emitWarning(remark);

function pathOf(file: string | object): string {
  if (typeof file === "string") return resolve(file);
  throw new InputError("Under Node, load takes the paths of files, because each thread imports them for itself.");
}

const audit: Contents["audit"] = async (...subject) => (await import("../plugins/audit/auditor.js")).audit(...subject);
