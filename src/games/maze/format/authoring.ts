import type { Authoring } from "../../../core/authoring.js";
import { countOf, type Setup } from "../setup.js";
import { namedDocument, ownBehaviour } from "./document-writer.js";
import { labText } from "./lab-writer.js";

/** No door, key or creature takes fewer bytes than this door. */
const LEAST_ENTRY = '{"from":0,"to":0},';

export const authoring: Authoring<Setup> = {
  recipe: (sizes) => ({ generate: sizes }),
  leastBytes: (setup) =>
    LEAST_ENTRY.length * (countOf(setup, "door") + countOf(setup, "key") + countOf(setup, "creature")),
  document: namedDocument,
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
