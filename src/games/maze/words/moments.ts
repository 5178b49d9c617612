import type { Flourish } from "../../../core/scene.js";
import { capitalised, counted } from "../../../core/words.js";
import type { MazeEvent } from "../rules/events.js";
import { NONE, type Setup } from "../setup.js";
import { called } from "./names.js";

const MOST_CAPTURES_SHOWN = 8;

/** The captures of a tick, and then the player's own fate. */
export function moments(setup: Setup, events: readonly MazeEvent[], forPlayer: boolean): Flourish[] {
  const who = capitalised(called(setup, "creature", setup.player));
  const caught = events.find((event) => event.type === "caught");
  const others = events.flatMap((event) =>
    event.type === "captured" && event.room !== caught?.room ? event.room : [],
  );
  const shown = others.slice(0, MOST_CAPTURES_SHOWN).map(
    (place): Flourish => ({
      text: `A capture in ${called(setup, "room", place)}`,
      tone: "odd",
      figure: "guard",
      colour: "#dc4437",
      place,
    }),
  );
  if (caught !== undefined) {
    const left = setup.lives - caught.times;
    const lives = left > 0 ? `${counted(left, "life", "lives")} left.` : "That was the last life.";
    const text = `${forPlayer ? "Caught!" : `${who} is caught!`} ${lives}`;
    shown.push({ text, tone: "bad", figure: "bars", ...(caught.room !== NONE && { place: caught.room }) });
  }
  const won = events.find((event) => event.type === "won");
  if (won !== undefined) {
    const company = won.rescued > 0 ? `, with ${counted(won.rescued, "escapee")}` : "";
    shown.push({ text: `${forPlayer ? "You are" : `${who} is`} free${company}!`, tone: "good", figure: "door" });
  }
  return shown;
}
