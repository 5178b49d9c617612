import type { Tally } from "../../core/events.js";
import { counted } from "../../core/words.js";
import { countOf, ESCAPEE, type Setup, type Sort } from "./setup.js";
import { label } from "./words/names.js";

export function tallies(setup: Setup): Tally[] {
  const by = (sort: Sort): Pick<Tally, "size" | "label" | "byPlace"> => ({
    size: countOf(setup, sort),
    label: (id) => label(setup, sort, id),
    byPlace: sort === "room",
  });
  const escapees = setup.creatureKind.reduce((count, kind) => count + Number(kind === ESCAPEE), 0);
  return [
    ...(setup.mapsCatches ? [{ name: "catches", title: "Where the player is caught", ...by("room") }] : []),
    { name: "visits", title: "Where the player goes", unusedTitle: "Rooms never entered", ...by("room") },
    { name: "captures", title: "Where captures happen", ...by("room") },
    { name: "catchers", title: "Who catches the player", ...by("creature") },
    { name: "lastCatch", title: "Where the last life is lost", ...by("room") },
    {
      name: "rescued",
      title: "How many are rescued in a win",
      size: Math.min(setup.leadership, escapees) + 1,
      label: (count) => counted(count, "escapee"),
    },
    { name: "keysTaken", title: "Keys picked up", ...by("key") },
    { name: "keysUsed", title: "Keys turned in a lock", unusedTitle: "Keys never used", ...by("key") },
  ];
}
