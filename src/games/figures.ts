import type { Figures } from "../core/scene.js";
import { FIGURES as MAZE } from "./maze/words/figures.js";
import { FIGURES as RACE } from "./race/words/figures.js";
import { FIGURES as WUMPUS } from "./wumpus/words/figures.js";

/** Any game may call for these by name without bringing them. */
export const LENT_FIGURES: Figures = { ...MAZE, ...WUMPUS, ...RACE };
