import type { Tally } from "../../core/events.js";
import { counted } from "../../core/words.js";
import { countOf, ESCAPEE, type Setup, type Sort } from "./setup.js";
import { doorLabel, label } from "./words/names.js";

export function tallies(setup: Setup): Tally[] {
  const by = (sort: Sort): Pick<Tally, "size" | "label" | "byPlace"> => ({
    size: countOf(setup, sort),
    label: (id) => label(setup, sort, id),
    byPlace: sort === "room",
  });
  const escapees = setup.creatureKind.reduce((count, kind) => count + Number(kind === ESCAPEE), 0);
  return [
    { name: "visits", title: "Where the player goes", unusedTitle: "Rooms never entered", ...by("room") },
    { name: "captures", title: "Where anyone is captured", ...by("room") },
    { name: "catchers", title: "Who catches the player", featured: true, ...by("creature") },
    { name: "lastCatch", title: "Where the last life is lost", ...by("room") },
    {
      name: "rescued",
      title: "How many are rescued in a win",
      size: Math.min(setup.leadership, escapees) + 1,
      label: (count) => counted(count, "escapee"),
    },
    { name: "keysTaken", title: "Keys picked up", ...by("key") },
    { name: "keysUsed", title: "Keys turned in a lock", unusedTitle: "Keys never used", ...by("key") },
    { name: "catches", title: "Where the player is caught", field: "room", featured: true, ...by("room") },
    {
      name: "doors",
      title: "Doors that the player uses",
      unusedTitle: "Doors that the player never uses",
      field: "door",
      only: setup.player,
      featured: true,
      size: countOf(setup, "door"),
      label: (door) => doorLabel(setup, door),
    },
  ];
}
