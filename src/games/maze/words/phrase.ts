import { PASS, sortOf, spell, thingOf, verbOf, WAIT } from "../rules/intents.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { label, ownName } from "./names.js";

/** By verb. */
const WORDS = ["wait", "go", "take", "drop", "unlock", "lock", "lead", "abandon"];
/** On a typed line, these would start another command or a comment. */
const UNTYPEABLE = /[,"#]|\/\//;

/** Ways to say a move of the player's, with the names that a map shows first. Not all need be understood. */
export function phrasesOf({ setup, told }: World, intent: number): string[] {
  const [verb, thing] = [verbOf(intent), thingOf(intent)];
  if (verb === WAIT) return [spell(intent)];
  const names = [label(setup, sortOf(verb), thing)];
  if (sortOf(verb) === "door") {
    const room = (): string => label(setup, "room", farSide(setup, thing, told.seen.room[setup.player]));
    const way = thing === setup.exit ? "exit" : verb === PASS ? room() : `door to ${room()}`;
    // A map names rooms, but a door only when it is pointed at.
    names.splice(verb !== PASS && ownName(setup, "door", thing) !== "" ? 1 : 0, 0, way);
  }
  return names.filter((name) => !UNTYPEABLE.test(name)).map((name) => `${WORDS[verb]} ${name}`);
}
