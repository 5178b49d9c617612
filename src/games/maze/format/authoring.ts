import type { Authoring } from "../../../core/authoring.js";
import { behaviourOf, countOf, impliedBehaviour, type Setup } from "../setup.js";
import { documentOf } from "./document-writer.js";
import { labText } from "./lab-writer.js";

/** No door, key or creature takes fewer bytes than this door. */
const LEAST_ENTRY = '{"from":0,"to":0},';

/** A creature's behaviour, if it is not the one that the options and the routes give it. */
function ownBehaviour(setup: Setup, id: number): string | undefined {
  const name = behaviourOf(setup, id);
  const option = setup.behaviours[setup.creatureKind[id]];
  return name === (impliedBehaviour(setup, id, option) ?? option) ? undefined : name;
}

export const authoring: Authoring<Setup> = {
  recipe: (sizes) => ({ generate: sizes }),
  leastBytes: (setup) =>
    LEAST_ENTRY.length * (countOf(setup, "door") + countOf(setup, "key") + countOf(setup, "creature")),
  document: (setup) => documentOf(setup, (id) => ownBehaviour(setup, id)),
  text: labText,
  lostInText: (setup) => [
    ...(Object.keys(setup.names ?? {}).length > 0 ? ["names"] : []),
    ...(setup.roomDescriptions ? ["room descriptions"] : []),
    ...(setup.ending ? ["the ending"] : []),
    ...(setup.roomAt ? ["places on the map"] : []),
    ...(setup.routes ? ["guards' routes"] : []),
    ...(setup.creatureKind.some((_, id) => ownBehaviour(setup, id) !== undefined) ? ["creatures' own behaviours"] : []),
  ],
  absorbedOptions: ["capacity", "leadership"],
};
