// The part of the library with which games and behaviours are written. It needs no Node, so it runs in a page too.

export type { Behaviour, Role, Self, Self as Turn, Senses, Tactic } from "./core/behaviour.js";
export { NOBODY, STAY } from "./core/behaviour.js";
export type { Columns } from "./core/columns.js";
export type { Commands, Reply } from "./core/commands.js";
export type { GameDefinition, OptionValues } from "./core/definition.js";
export type { Dice } from "./core/dice.js";
export type { Discipline } from "./core/discipline.js";
export type { GameEvent } from "./core/events.js";
export type { Format } from "./core/format.js";
export type { Cast, Game, Invariant, Tick } from "./core/game.js";
export { NEXT_ROUND, NEXT_TICK } from "./core/game.js";
export type { Grid } from "./core/grid.js";
export { DIRECTIONS, NOWHERE } from "./core/grid.js";
export type { Learning, Task } from "./core/learning.js";
export type { Heard, Hearing } from "./core/messages.js";
export type { Option, Options } from "./core/options.js";
export type { Population } from "./core/population.js";
export { shuffle } from "./core/population.js";
export type { Layer, Scene } from "./core/scene.js";
export type { States } from "./core/states.js";
export type { Json, Passage, Telling } from "./core/telling.js";
export { defineRole } from "./define/defaults.js";
export type { Extension } from "./define/extensions.js";
export { defineBehaviour, defineDiscipline, defineGame, defineInvariant, defineMetric } from "./define/extensions.js";
