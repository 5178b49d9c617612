import { NOBODY } from "../../../core/behaviour.js";
import type { KnownMessage } from "../../../core/messages.js";
import { capitalised, quote } from "../../../core/words.js";
import { BEGAN_IN } from "../rules/knowledge.js";
import type { World } from "../rules/world.js";
import { farSide } from "../setup.js";
import { called, doorCalled, ownName, some } from "./names.js";

/** A message to all in earshot is a shout. Any other is left to the usual words. */
export function tellShout(world: World, message: KnownMessage, hearer: number): string | undefined {
  const { setup } = world;
  const { word, sender = NOBODY, to, place, through, hearers = [] } = message;
  if (through !== undefined) return `You hear a shout of ${quote(word)} through ${wayIn(world, through, hearer)}.`;
  if (place === undefined) return undefined;
  if (hearer !== NOBODY) return `You hear a shout of ${quote(word)} right beside you.`;
  if (sender === NOBODY || to !== undefined) return undefined;
  const who = (creature: number): string => called(setup, "creature", creature);
  const audience = hearers.toSorted((one, other) => one - other);
  const heard = audience.length === 0 ? "but nobody hears" : `heard by ${some(audience, who)}`;
  return `${capitalised(who(sender))} shouts ${quote(word)} in ${called(setup, "room", place)}, ${heard}.`;
}

/** A door of the room in which the hearer began the tick. */
function wayIn({ setup, told }: World, door: number, hearer: number): string {
  if (setup.names?.room === undefined) return called(setup, "door", door);
  if (hearer !== setup.player || door === setup.exit) return doorCalled(setup, door);
  const beyond = called(setup, "room", farSide(setup, door, told.lately[BEGAN_IN]));
  return `${ownName(setup, "door", door) === "" ? "the door" : called(setup, "door", door)} to ${beyond}`;
}
