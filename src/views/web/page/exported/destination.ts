import { quote, unknownName } from "../../../../core/words.js";
import type { PageBundle } from "../../page-bundle.js";
import { settingsIn } from "../address.js";
import type { Start } from "../worker/messages.js";
import type { Entry, SavedGames } from "./saved-games.js";
import type { Wins } from "./wins.js";

/** The gallery, even of a page with one scenario. */
export const GAMES = "#games";
/** In place of a saved game's id. */
export const NEW_GAME = "new";

/** A run to start, or else the gallery, with what was wrong with the address. */
type Destination = { readonly start: Start; readonly resumed?: Entry } | { readonly fault: string | undefined };

/** What an address asks for. `opened` is the recording that was last opened from the menu. */
export function destinationOf(
  params: URLSearchParams,
  bundle: PageBundle,
  games: SavedGames,
  wins: Wins,
  opened: PageBundle["recording"],
): Destination {
  const { exhibits } = bundle;
  const [name, seedText, mode] = [params.get("scenario"), params.get("seed"), params.get("mode")];
  const resume = (resumed: Entry): Destination => {
    const { seed, fingerprint } = resumed;
    const alike = exhibits.filter((exhibit) => exhibit.fingerprint === fingerprint);
    const { scenario } = alike.find((exhibit) => exhibit.name === resumed.name) ?? alike[0] ?? resumed;
    const own =
      alike.find((exhibit) => exhibit.scenario === scenario) ?? exhibits.find((each) => each.name === resumed.name);
    const origin = own && { scenario: own.scenario, recipe: own.recipe };
    const realtime = resumed.realtime || mode === "realtime";
    return scenario === undefined
      ? { fault: "That game is of a scenario that this page does not have." }
      : { start: { scenario, seed, as: resumed.as, realtime, seen: games.seen(fingerprint), origin }, resumed };
  };
  const replay = (recording: PageBundle["recording"]): Destination => {
    const sources = exhibits.map(({ scenario, fingerprint }) => ({ scenario, seen: games.seen(fingerprint) }));
    return { start: { recording, sources } };
  };

  const id: string | undefined = history.state?.game ?? params.get("game") ?? undefined;
  const own = id === undefined ? undefined : games.find(id);
  if (own !== undefined) return resume(own);
  if (params.has("recording") && opened !== undefined) return replay(opened);
  if (params.has("games")) return { fault: undefined };
  if (params.has("game") && name === null) return { fault: "This browser does not have that game." };

  // One who has won the first level of a chain comes back to the list of its levels.
  const opensOnFirst = bundle.isChain ? params.size > 0 || !wins.best(exhibits[0].fingerprint) : exhibits.length === 1;
  const exhibit = name === null && opensOnFirst ? exhibits[0] : exhibits.find((each) => each.name === name);
  if (seedText !== null && !(/^\d+$/.test(seedText) && Number.isSafeInteger(Number(seedText))))
    return { fault: `The seed must be a whole number from 0 to 2^53-1, not ${quote(seedText)}.` };
  if (exhibit === undefined) {
    const names = exhibits.map((each) => each.name);
    return { fault: name === null ? undefined : unknownName("scenario", name, names) };
  }
  if (bundle.recording !== undefined && seedText === null && id === undefined) return replay(bundle.recording);

  const { scenario, recipe, fingerprint } = exhibit;
  const settings = settingsIn(params);
  const seed = seedText === null ? bundle.seed : Number(seedText);
  const as = params.get("as") ?? bundle.as;
  const start = { scenario, seed, as, seen: games.seen(fingerprint), origin: { scenario, recipe }, settings };
  if (mode === "watch") return { start: { ...start, mode } };
  const isAlike = (entry: Entry): boolean =>
    entry.fingerprint === fingerprint && entry.as?.toLowerCase() === as?.toLowerCase();
  const played = id === undefined && settings === undefined ? games.all().filter(isAlike) : [];
  const latest =
    played.find((entry) => !entry.finished && entry.seed === (seed ?? entry.seed)) ??
    played.find((entry) => entry.seed === seed);
  return latest === undefined ? { start: { ...start, realtime: mode === "realtime" } } : resume(latest);
}
