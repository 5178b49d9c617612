import { STAY } from "../../../core/behaviour.js";
import { COMMON_COMMANDS, type Commands, type Reply, refuse } from "../../../core/commands.js";
import { capitalised, counted, nearest, quote } from "../../../core/words.js";
import { carriedKeyFor, legal, type Objection, objection } from "../rules/allowed.js";
import { intentOf, LOCK, PASS, sortOf, spell, UNLOCK, VERBS, WAIT } from "../rules/intents.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { isDoorOf, NONE } from "../setup.js";
import { choose, chooseDirection, chooseWithKey, fittingWords } from "./choosing.js";
import { compassPoint } from "./compass.js";
import { describeInventory, describeRoom } from "./describe.js";
import { describeMap } from "./map.js";
import { called } from "./names.js";
import { phrasesOf } from "./phrase.js";

const HELP = `These take a turn:
  go DOOR        walk through an unlocked door (also: pass)
  take KEY       pick up a key (also: pickup)
  drop KEY       put it down
  unlock DOOR    with a key that you carry
  lock DOOR      guards cannot open a locked door
  lead NAME      an escapee follows you from now on
  abandon NAME   and stops following
  wait           let the others move
These do not:
  look (l), inv (i), map, help, quit
Name a thing by its number, or by the start of its name. A door also goes by the
room behind it. When only one thing fits, the verb alone will do.
You are caught when a room holds as many guards as escapees, you included, so
there is safety in numbers. Footsteps behind a door mean a guard.`;

const COMPASS_HELP = "You can also move by the compass: n, ne, e, se, s, sw, w, nw.";

export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["go", "pass"],
  ["take", "pickup"],
  ["pick", "pickup"],
  ["get", "pickup"],
  ["inventory", "inv"],
  ["i", "inv"],
  ["l", "look"],
  ["?", "help"],
]);

const WITH_KEY = /^(?:(.+?) )?(?:with|using) (.+)$/;

const QUERIES = new Map<string, (world: World) => Reply>([
  ["look", (world) => ({ kind: "query", text: describeRoom(world, true).join("\n") })],
  ["inv", (world) => ({ kind: "query", text: describeInventory(world).join("\n") })],
  ["map", (world) => ({ kind: "query", text: describeMap(world).join("\n"), pauses: true })],
  [
    "help",
    ({ setup }) => ({
      kind: "query",
      text: setup.roomAt ? `${HELP}\n${COMPASS_HELP}` : HELP,
      pauses: true,
      isHelp: true,
    }),
  ],
]);

/** All that a typo may have meant. */
const KNOWN = [...VERBS, ...QUERIES.keys(), "go", "take", "inventory", "quit", ...COMMON_COMMANDS];

function interpret(world: World, line: string): Reply {
  const [first, ...rest] = line.split(" ");
  const word = ALIASES.get(first) ?? first;
  const words = rest.join(" ");
  const query = QUERIES.get(word);
  if (query !== undefined) return query(world);
  const point = compassPoint(line);
  const verb = point === undefined ? VERBS.indexOf(word) : PASS;
  if (verb === WAIT || word === "quit") {
    if (words !== "") return refuse(`Type ${quote(word)} by itself.`);
    return verb === WAIT ? { kind: "move", intent: STAY } : { kind: "quit" };
  }
  if (verb < 0) {
    const guess = nearest(first, KNOWN);
    const advice = guess === undefined ? 'Type "help" for the commands.' : `Did you mean ${quote(guess)}?`;
    return refuse(`There is no command ${quote(first || line)}. ${advice}`);
  }
  const thing = point === undefined ? thingMeant(world, verb, words) : chooseDirection(world, verb, point);
  if (typeof thing === "string") return refuse(thing);
  const intent = intentOf(verb, thing);
  const fault = objection(world.setup, world.told.seen, world.setup.player, intent);
  return fault === undefined
    ? { kind: "move", intent }
    : refuse(capitalised(explain(world, verb, thing, fault, words)));
}

/** A door may have "with" in its name, so the words are tried whole first. */
function thingMeant(world: World, verb: number, words: string): number | string {
  const thing = choose(world, verb, words);
  const parts = typeof thing === "string" && (verb === UNLOCK || verb === LOCK) ? WITH_KEY.exec(words) : null;
  return parts === null ? thing : chooseWithKey(world, verb, parts[1] ?? "", parts[2]);
}

/** A thing that is out of sight is called what the player typed, so that a refusal tells nothing of it. */
function explain(world: World, verb: number, thing: number, fault: Objection, typed: string): string {
  const { setup, told } = world;
  const sort = sortOf(verb);
  const it = isInSight(world, verb, thing)
    ? called(setup, sort, thing)
    : `${sort} ${typed.replace(/\D/g, "").slice(0, 20)}`;
  switch (fault) {
    case "not-here":
      return `you see no ${it} here.`;
    case "locked":
      if (verb === LOCK) return `${it} is already locked.`;
      return `${it} is locked.${carriedKeyFor(setup, told.seen, thing) === NONE ? "" : " Unlock it first."}`;
    case "unlocked":
      return `${it} is not locked.`;
    case "no-key":
      return `you are not carrying a key for ${it}.`;
    case "hands-full":
      if (setup.capacity === 0) return "you cannot carry any keys.";
      return `your hands are full: you can hold ${counted(setup.capacity, "key")}. Drop one first.`;
    case "carried":
      return `you already have ${it}.`;
    case "not-carried":
      return `you are not carrying ${it}.`;
    case "not-an-escapee":
      return thing === setup.player ? "you cannot lead yourself." : `${it} will not take orders from you.`;
    case "led":
      return `${it} is already following you.`;
    case "party-full":
      if (told.seen.led === 0) return "you cannot lead anyone.";
      return `you can lead no more than ${counted(setup.leadership, "escapee")}. Abandon one first.`;
    default:
      return `you are not leading ${it}.`;
  }
}

function isInSight({ setup, told: { seen } }: World, verb: number, thing: number): boolean {
  const here = seen.room[setup.player];
  if (sortOf(verb) === "door") return isDoorOf(setup, thing, here);
  return sortOf(verb) === "key" ? [here, CARRIED].includes(seen.keyPlace[thing]) : seen.room[thing] === here;
}

function completions(world: World): string[] {
  const moves = [...VERBS.slice(1), "go", "take"].flatMap((word) =>
    fittingWords(world, VERBS.indexOf(ALIASES.get(word) ?? word)).map((thing) => `${word} ${thing}`),
  );
  return [...moves, "wait", ...QUERIES.keys(), "quit"];
}

export function phrase(world: World, intent: number): string {
  const isUnderstood = (line: string): boolean => {
    const reply = interpret(world, line.toLowerCase().replace(/\s+/g, " "));
    return reply.kind === "move" && reply.intent === intent;
  };
  return phrasesOf(world, intent).find(isUnderstood) ?? spell(intent);
}

export const commands: Commands<World> = {
  interpret,
  legal,
  completions,
  phrase,
  spell: (_world, _creature, intent) => spell(intent),
};
