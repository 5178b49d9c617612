// The maze with a planted rule bug: a follower is left behind at any door that began locked.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { defineGame } from "warren-sim";

const dist = resolve(import.meta.dirname, "../..", process.env.WARREN_DIST ?? "dist");
const fromMaze = (file) => import(pathToFileURL(join(dist, "src/games/maze", file)).href);
const { game: maze } = await fromMaze("game.js");
const { thingOf } = await fromMaze("rules/intents.js");

export default defineGame({
  ...maze,
  name: "leaky",
  resolve(world, tick) {
    const { setup, now } = world;
    while (process.env.SPIN_WHEN_SMALL && now.room.length < 10);
    const from = now.room[setup.player];
    const result = maze.resolve(world, tick);
    const follower = now.leader.indexOf(setup.player);
    const moved = now.room[setup.player] !== from;
    if (follower >= 0 && moved && setup.doorUnlocked[thingOf(tick.intents[setup.player])] === 0)
      now.place(follower, from);
    return result;
  },
});
