import { defineGame } from "warren-sim";

/** As little as a model can do, so that what is measured is the keeping of its three metrics. */
export default defineGame({
  name: "walk",
  open: (_, columns) => ({ position: columns.real("position", 1) }),
  resolve({ position }, { dice }) {
    position[0] += dice.real() - 0.5;
  },
  metrics: {
    position: ({ position }) => position[0],
    distance: ({ position }) => Math.abs(position[0]),
    square: ({ position }) => position[0] * position[0],
  },
});
