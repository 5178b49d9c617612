// The maze with a planted rule bug: a follower is left behind at any door that began locked.
import { defineGame } from "warren-sim";
import { game as maze } from "../../src/games/maze/game.ts";
import { thingOf } from "../../src/games/maze/rules/intents.ts";

export default defineGame({
  ...maze,
  name: "leaky",
  resolve(world, tick) {
    const { setup, now } = world;
    if (process.env.HANG_WHEN_SMALL && now.room.length < 10)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    const from = now.room[setup.player];
    const result = maze.resolve(world, tick);
    const follower = now.leader.indexOf(setup.player);
    const moved = now.room[setup.player] !== from;
    if (follower >= 0 && moved && setup.doorUnlocked[thingOf(tick.intents[setup.player])] === 0)
      now.place(follower, from);
    return result;
  },
});
