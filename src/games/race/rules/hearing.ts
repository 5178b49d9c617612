import type { Hearing } from "../../../core/messages.js";
import type { World } from "./world.js";

/** Every runner who is still in the race hears every other. */
export const hearing: Hearing<World> = {
  placeOf: ({ at }, runner) => at[runner],
  hearers: (world) => [...world.at.keys()].filter((runner) => world.isRacing(runner)),
};
