// Pieces of the files that a user might write.
export const IMPORTS =
  'import { defineBehaviour, defineInvariant } from "warren-sim"; import { createMachine, fromPromise } from "xstate";';
export const guard = (fields) =>
  `defineBehaviour({ game: "maze", role: "guard", name: "mine", machine: createMachine({}), ${fields} })`;
