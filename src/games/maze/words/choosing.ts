import { capitalised, nearest, quote } from "../../../core/words.js";
import { folded } from "../format/document.js";
import { objection } from "../rules/allowed.js";
import { doorsOf } from "../rules/floor-plan.js";
import { ABANDON, DROP, intentOf, LEAD, LOCK, PASS, PICKUP, sortOf, UNLOCK, VERBS } from "../rules/intents.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { farSide, MAX_THINGS } from "../setup.js";
import { compassPoint, doorsTowards } from "./compass.js";
import { called, label, ownName, some } from "./names.js";
import { othersWith } from "./view.js";

/** Words that may stand between a verb and its thing: "go to the yard", "pick up the brass key", "lock door to yard". */
const FILLER = /^((door to|to|into|through|up|down|the) )+/;
const NUMBERED = {
  door: /^(?:door )?(\d+)$/,
  key: /^(?:key )?(\d+)$/,
  creature: /^(?:creature |escapee |guard )?(\d+)$/,
};

const NOTHING_FITS: Readonly<Record<number, string>> = {
  [PASS]: "There is no unlocked door here.",
  [PICKUP]: "There is no key here that you can pick up.",
  [DROP]: "You are not carrying anything.",
  [UNLOCK]: "You have no key for any locked door here.",
  [LOCK]: "You have no key for any unlocked door here.",
  [LEAD]: "There is nobody here whom you can lead.",
  [ABANDON]: "Nobody is following you.",
};

/**
 * The door, key or creature that the words after a verb mean, or else why they mean none. Names are matched only among
 * what the player can see, so a guess gives nothing away.
 */
export function choose(world: World, verb: number, words: string): number | string {
  const bare = words.replace(FILLER, "");
  const number = NUMBERED[sortOf(verb)].exec(bare);
  const things = thingsAtHand(world, verb);
  const named = (fits: (name: string) => boolean): number[] =>
    things.filter((thing) => namesOf(world, verb, thing).some(fits));
  if (words === "") return onlyOne(world, verb, things);
  const exact = named((name) => name === words || name === bare);
  if (exact.length > 0) return settle(world, verb, exact);
  if (number !== null) return Math.min(Number(number[1]), MAX_THINGS);
  const begun = named((name) => name.startsWith(bare) || name.startsWith(words));
  const matches = begun.length > 0 ? begun : named((name) => name.includes(` ${bare}`));
  const byName = matches.length > 0 ? settle(world, verb, matches) : undefined;
  const point = sortOf(verb) === "door" && typeof byName !== "number" ? compassPoint(bare) : undefined;
  const byCompass = point === undefined ? undefined : chooseDirection(world, verb, point);
  const choice = typeof byCompass === "number" ? byCompass : (byName ?? byCompass);
  if (choice !== undefined) return choice;
  if (bare === sortOf(verb)) return onlyOne(world, verb, things);
  const guess = nearest(
    bare,
    things.flatMap((thing) => namesOf(world, verb, thing).flatMap((name) => [name, ...name.split(" ")])),
  );
  const missing = { door: "no door or way", key: "no key", creature: "nobody" }[sortOf(verb)];
  return `You see ${missing} called ${quote(bare)} here.${guess === undefined ? "" : ` Did you mean ${quote(guess)}?`}`;
}

/** The door towards a compass point, or else why there is none. */
export function chooseDirection(world: World, verb: number, point: string): number | string {
  const { setup, told } = world;
  const doors = doorsTowards(world, point);
  if (doors.length > 0) return settle(world, verb, doors);
  if (setup.roomAt?.[told.seen.room[setup.player]]) return `No door leads ${point} from here.`;
  return `There is no telling which way is ${point} here. Name a door, or the room behind it.`;
}

/** For "unlock gate with brass key": the door, if the words after "with" mean a key in hand that fits it. */
export function chooseWithKey(world: World, verb: number, doorWords: string, keyWords: string): number | string {
  const { setup, told } = world;
  const named = doorWords === "" ? undefined : choose(world, verb, doorWords);
  if (typeof named === "string") return named;
  if (keyWords.replace(FILLER, "") === "key") return named ?? choose(world, verb, "");
  const key = choose(world, DROP, keyWords);
  if (typeof key === "string") return key;
  if (told.seen.keyPlace[key] !== CARRIED) return "You are not carrying that key.";
  const door = setup.keyDoor[key];
  if ((named ?? door) === door && thingsAtHand(world, verb).includes(door)) return door;
  return `${capitalised(called(setup, "key", key))} fits only ${called(setup, "door", door)}.`;
}

/** What may follow a verb now: the names, or else the number, of each thing that fits it. */
export function fittingWords(world: World, verb: number): string[] {
  return allowedOf(world, verb, thingsAtHand(world, verb)).flatMap((thing) => {
    const names = namesOf(world, verb, thing).filter((name) => name !== "out" && name !== "outside");
    return names.length > 0 ? names : [String(thing)];
  });
}

function thingsAtHand({ setup, plan, told: { seen } }: World, verb: number): number[] {
  const here = seen.room[setup.player];
  if (sortOf(verb) === "door") return doorsOf(plan, here);
  return sortOf(verb) === "key" ? [...seen.keysAt(here), ...seen.keysAt(CARRIED)] : othersWith(seen, setup.player);
}

/** A door also goes by the room behind it. */
function namesOf(world: World, verb: number, thing: number): string[] {
  const { setup } = world;
  const names = [ownName(setup, sortOf(verb), thing)];
  if (sortOf(verb) === "door") {
    names.push(...(thing === setup.exit ? ["exit", "out", "outside"] : [label(setup, "room", behind(world, thing))]));
  }
  return names.filter((name) => name !== "").map((name) => folded(name).replace(/^the /, ""));
}

function behind({ setup, told }: World, door: number): number {
  return farSide(setup, door, told.seen.room[setup.player]);
}

function allowedOf({ setup, told }: World, verb: number, things: readonly number[]): number[] {
  return things.filter((thing) => objection(setup, told.seen, setup.player, intentOf(verb, thing)) === undefined);
}

/** For a verb alone. A thing that nearly fits is still chosen, so that the refusal can say what is lacking. */
function onlyOne(world: World, verb: number, things: readonly number[]): number | string {
  const allowed = allowedOf(world, verb, things);
  if (allowed.length > 1) return which(world, verb, allowed);
  const { setup, told } = world;
  const lacksRoom = (thing: number): boolean =>
    objection(setup, told.seen, setup.player, intentOf(verb, thing))?.endsWith("-full") === true;
  return allowed[0] ?? things.find(lacksRoom) ?? (things.length === 1 ? things[0] : NOTHING_FITS[verb]);
}

/** Of several things with the typed name, one that fits the verb. But a walk to the wrong room can cost a life. */
function settle(world: World, verb: number, matches: readonly number[]): number | string {
  const allowed = allowedOf(world, verb, matches);
  if (verb !== PASS) return allowed.length > 1 ? which(world, verb, allowed) : (allowed[0] ?? matches[0]);
  const places = new Set(matches.map((door) => (door === world.setup.exit ? "exit" : behind(world, door))));
  return places.size > 1 ? which(world, verb, matches) : (allowed[0] ?? matches[0]);
}

function which(world: World, verb: number, things: readonly number[]): string {
  const { setup } = world;
  const sort = sortOf(verb);
  const option = (thing: number): string => {
    const leadsOn = sort === "door" && thing !== setup.exit;
    const what = leadsOn ? `to ${called(setup, "room", behind(world, thing))}` : ownName(setup, sort, thing);
    return `"${VERBS[verb]} ${thing}"${what === "" ? "" : ` (${what})`}`;
  };
  return `Which one? Try ${some(things, option, "or")}.`;
}
