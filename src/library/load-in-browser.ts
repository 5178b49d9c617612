import { InputError } from "../core/errors.js";
import { unknownName } from "../core/words.js";
import { browserHost } from "../host/browser.js";
import { assembleGame, gameNamesIn, type UserFile } from "../plugins/assemble.js";
import { type Games, SCENARIO_VERSION } from "../scenario/compile.js";
import { compileGiven } from "./given.js";
import { isName, type LoadOptions, readOptions, type Scenario, scenarioWith } from "./scenario.js";

/** The build writes these in: the text of each built-in scenario, by its file's name. */
declare const SCENARIO_TEXTS: Readonly<Record<string, string>>;

const TEXTS = SCENARIO_TEXTS;
const FILES = new Map(Object.keys(TEXTS).map((file) => [file.split(".")[0], file]));

/** Takes the name of a built-in scenario or of your own game, or a scenario itself, as text or as an object. */
export async function loadScenario(given: string | object, options: LoadOptions = {}): Promise<Scenario> {
  const { set, load } = readOptions(options);
  const files = load.map(userFile);
  const games: Games = { names: gameNamesIn(files), load: (name) => assembleGame(name, files, console.warn) };
  const file = isName(given) ? FILES.get(given) : undefined;
  const whole = file !== undefined ? TEXTS[file] : isName(given) ? bareGame(given, games) : given;
  return scenarioWith({ host: browserHost, load: [], ...(await compileGiven(whole, set, games, file)) });
}

/** The app's own bundler has compiled this code, so its `Math` is the browser's. */
function userFile(exported: string | object, index: number): UserFile {
  if (typeof exported !== "string") return { file: `load[${index}]`, exported, maths: "native" };
  throw new InputError(`A browser cannot read ${exported}. Import it, and give load what it exports.`);
}

/** The name of a user's own game stands for that game with nothing but its defaults. */
function bareGame(name: string, games: Games): object {
  const own = games.names.filter((game) => !gameNamesIn([]).includes(game));
  if (own.includes(name)) return { version: SCENARIO_VERSION, game: name, name };
  if (/[./\\]/.test(name)) throw new InputError(`A browser cannot read ${name}. Give loadScenario its text.`);
  throw new InputError(unknownName("scenario", name, [...FILES.keys(), ...own]));
}
