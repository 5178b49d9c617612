/** The built-in models. Each is written as a user's file is, and is loaded only when it is run. */
export const MODELS: Readonly<Record<string, () => Promise<unknown>>> = {
  schelling: () => import("./schelling.js"),
  "wolf-sheep": () => import("./wolf-sheep.js"),
};
