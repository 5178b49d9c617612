import type { Place, Scene } from "../../../core/scene.js";
import { aligned } from "../../../core/words.js";
import { type Habits, PIECES } from "../rules/world.js";

const MAP = `
    +---------------------------(18)----------------------------+
    |                             |                             |
    |         +-------( 8)------( 9)------(10)--------+         |
    |         |         |                   |         |         |
  (17)------( 7)      ( 1)----------------( 2)      (11)------(19)
    |         |         |                   |         |         |
    |       ( 6)------( 5)------( 4)------( 3)------(12)        |
    |         |                   |                   |         |
    |       (15)----------------(14)----------------(13)        |
    |         |                                       |         |
    +-------(16)------------------------------------(20)--------+
`;

/** The `P` command. */
export function mapPage(here: number): string[] {
  const label = String(here).padStart(2);
  return ["The cave. Lines are tunnels, and [ ] marks your room.", MAP.replace(`(${label})`, `[${label}]`)];
}

/** `P` at a terminal. Only visited rooms have brackets, and their warnings follow them. */
export function annotate(answer: string, { places, focus = 0 }: Scene): string {
  // The scene of one who knows everything does not say where the player has been.
  if (!places.some(({ unexplored }) => unexplored)) return answer;
  const marked = MAP.replace(/\(([ \d]\d)\)(.{0,3})/g, (_, label: string, beyond: string) => {
    const { id, unexplored, notes = [] } = places.find((place) => place.id === Number(label)) as Place;
    const [open, close] = id === focus ? "[]" : unexplored ? "  " : "()";
    const warnings = notes.map((note) => note[0].toUpperCase()).join("");
    return `${open}${label}${close}${warnings}${beyond.slice(warnings.length)}`;
  });
  const heading = "The cave. Lines are tunnels, [ ] marks your room, and ( ) the rooms visited.";
  return answer.replace(mapPage(focus).join("\n"), `${heading}\n${marked}\nWarnings met: S stench, D draft, B bats.\n`);
}

/** The `C` command. */
export function cheatPage(rooms: Int32Array): string[] {
  const table = aligned([PIECES, Array.from(rooms, String)], [...PIECES.keys()]);
  return ["Where everything is (-1: you hold the arrow):", ...table.map((line) => `  ${line}`)];
}

/** The `D` command. */
export function directionsPage({ temper, snatch, roam }: Habits): string[] {
  const meeting =
    temper === "fixed"
      ? "it kills you in even rooms, and flees from odd ones"
      : "it kills you half the time, and otherwise flees";
  const carrying = snatch === 1 ? "it carries you" : `${Math.round(snatch * 100)}% of the time it carries you`;
  return [
    "A Wumpus sleeps in a dark cave of 20 rooms, each with three tunnels. Win by",
    "shooting it with the one arrow, which you must find, or by naming its room.",
    "",
    "  Next door  In its room",
    `  a stench   the Wumpus: ${meeting}`,
    "  a draft    one of two pits: you fall to your death",
    `  bats       one of two bats: ${carrying} to a random room`,
    "",
    "An arrow that is sent where no tunnel leads ricochets into the lowest-numbered",
    "adjacent room, and it can hit you. A miss wakes the Wumpus, which moves one",
    `room. The arrow lies where it falls.${roam > 0 ? " Bats now and then flit to another room." : ""}`,
    "",
    "  M 5        move to the adjacent room 5 (or type just 5)",
    "  S 2 5 6    shoot through 2 rooms (1 to 3): first 5, then 6 (or S 5-6)",
    "  G 13       guess the Wumpus's room; a wrong guess loses",
    "  WAIT       stay where you are",
    "These spend no move:",
    "  P          print the map",
    "  H          hint: what is safe, and the odds where nothing is",
    "  C          cheat: show where everything is",
    "  R          reset: place everything yourself",
    "  D          these directions",
    "  X          exit",
  ];
}
