export { defineBehaviour, defineGame, defineInvariant } from "./registry/extensions.js";
