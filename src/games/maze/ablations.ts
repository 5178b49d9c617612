import type { Compiling } from "../../core/format.js";
import type { Ablation } from "../../core/game.js";
import { countOf, type Setup, type Sort } from "./setup.js";
import { without } from "./shrink.js";
import { doorLabel, label, ownName } from "./words/names.js";

/** Each creature but the player taken out, and each locked door unlocked. A generated maze has no things of its own. */
export function* ablations(setup: Setup): Iterable<Ablation> {
  if (setup.recipe !== undefined) return;
  for (let creature = 0; creature < countOf(setup, "creature"); creature++) {
    if (creature === setup.player) continue;
    const thing = `creatures.${stepTo(setup, "creature", creature)}`;
    yield {
      thing,
      setting: `${thing}=none`,
      label: `without ${label(setup, "creature", creature)}`,
      creature,
    };
  }
  for (let door = 0; door < countOf(setup, "door"); door++) {
    if (setup.doorUnlocked[door] === 1) continue;
    const thing = `doors.${stepTo(setup, "door", door)}`;
    yield {
      thing,
      setting: `${thing}.locked=false`,
      label: `${doorLabel(setup, door)} unlocked`,
      link: door,
    };
  }
}

/** How `--set` names a thing in its list. */
function stepTo(setup: Setup, sort: Sort, id: number): string {
  const name = ownName(setup, sort, id);
  if (name === "" || name.includes('"')) return String((sort === "creature" && setup.fileNumbers?.[id]) || id);
  return /[.=]/.test(name) ? `"${name}"` : name;
}

/** The setup less what `--set creatures.NAME=none` and `--set keys.NAME=none` name. */
export function takeOut(setup: Setup, context: Compiling): Setup {
  const gone = { creature: context.takenOut("creatures"), key: context.takenOut("keys") };
  if (gone.creature.length + gone.key.length === 0) return setup;
  if (gone.creature.includes(setup.player)) {
    context.fail(["creatures", setup.player], "The player cannot be taken out.");
  }
  const smaller = without(setup, (sort, id) => sort !== "door" && gone[sort].includes(id));
  return { ...smaller.setup, fileNumbers: smaller.creatures };
}
