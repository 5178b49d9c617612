import { rule } from "../../../core/course.js";
import { isEven, onSide, playing, type Sketch, type SketchedRule } from "./sketch.js";

/** How seldom a right program may be spared, or dropped where it was, in every try of a case. */
const BAD_LUCK = 1e-7;
/** The share of drops that are into neither of a try's two rooms, even if a program picks among all twenty. */
const VISIBLE = 18 / 20;
/** With lazier bats, a case would need too many tries. */
const LEAST_SNATCH = 0.25;

/** The player walks in on the bats again and again. The pits share a room and the Wumpus flees, so few drops kill. */
function flight(name: string, point: string, bats: string, tries: number): Sketch {
  const repeated = <Item>(...items: Item[]): Item[] => Array.from({ length: tries }, () => items).flat();
  const play = repeated(`R ${bats} pit1?=e pit2?=e`, "M b").join(", ");
  return {
    ...playing(name, point, play, ({ den }) => !isEven(den)),
    luck: ({ a, b }) => ({
      expected: `carried off from room ${b}`,
      without: repeated(a, b).map((room) => ({ room: String(room) })),
    }),
  };
}

export function batRule(snatch: number): SketchedRule {
  if (snatch === 0) {
    const harmless = playing("harmless", "The player walks through the bat's room.", "R bats1=b, M b, M c");
    return rule("bats", "With snatch=0, a bat leaves the player alone.", { ...harmless, options: { snatch } });
  }
  const text = "A bat carries a player who arrives in its room off to a random room.";
  if (snatch < LEAST_SNATCH) return rule("bats", text);
  const tries = Math.ceil(Math.log(BAD_LUCK) / Math.log(1 - VISIBLE * snatch));
  // A case that ends at the first drop is settled by the others, so there are enough that one will show a flight.
  return rule(
    "bats",
    text,
    ...onSide(
      "carried",
      flight("first", "The player walks in on the first bat.", "bats1=b", tries),
      flight("second", "The player walks in on the second bat.", "bats2=b", tries),
      flight("both", "Both bats are in the room.", "bats1=b bats2=b", tries),
      flight("unarmed", "The player has no arrow.", "bats1=b arrow?=d", tries),
    ),
    ...onSide("spared", playing("next-door", "Bats next door carry nobody off.", "R bats1=c bats2?=c, M b, M a")),
  );
}
