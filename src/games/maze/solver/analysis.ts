import type { Analysis } from "../../../core/analysis.js";
import type { World } from "../rules/world.js";
import type { Setup } from "../setup.js";
import { hint } from "./hint.js";
import { isPredictable } from "./reach.js";
import { solve } from "./solve.js";
import { warnings } from "./warnings.js";

export const analysis: Analysis<Setup, World> = { warnings, isCertain: isPredictable, solve, hint };
