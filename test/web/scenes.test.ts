import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { startedRun } from "../../src/engine/local-run.js";
import { compileText } from "../../src/scenario/compile.js";
import { floorPlan } from "../../src/views/layout/floor-plan.js";
import { distance } from "../../src/views/layout/geometry.js";
import { layOut } from "../../src/views/layout/layout.js";
import { Routes } from "../../src/views/web/page/map/routes.js";
import { SeriesKeeper } from "../../src/views/web/series.js";
import { warren } from "../support/warren.js";

async function sceneOf(text, viewer, bounds = {}) {
  const { game, scenario } = await compileText(text);
  return game.telling.scene(startedRun(game, scenario, 1).world, viewer, { maxPlaces: 2000, ...bounds });
}

const generated = async (...args) => (await warren(["generate", "maze", "--seed", 1, ...args])).stdout;

test("a generated maze stands on the same grid in lab format as in YAML", async () => {
  const positions = async (format) =>
    (await sceneOf(await generated("--rooms", 200, "--format", format), "spectator")).places.map(({ at }) => at);
  expect(await positions("lab")).toEqual(await positions("yaml"));
});

test("a large world that fits no grid has no room on top of another", () => {
  const places = Array.from({ length: 200 }, (_, id) => ({ id, name: `${id}` }));
  const links = places.slice(1).map(({ id }) => ({ id, name: "", from: id, to: id >> 2 }));
  const at = [...layOut(places, links).values()];
  expect(Math.min(...at.flatMap((point, i) => at.slice(0, i).map((other) => distance(point, other))))).toBe(1);
});

test("a spectator sees routes and finds everyone, and a player neither", async () => {
  const world = `version: 1
game: maze
exit: 2
rooms: [cell, hall, yard]
doors: [{from: cell, to: hall}, {from: hall, to: yard}, {from: yard, to: outside}]
creatures: [{kind: player, room: cell}, {name: Pike, kind: guard, room: yard, target: 0, route: [hall, yard]}]`;
  const names = async (viewer, search) => (await sceneOf(world, viewer, { search })).found.map(({ name }) => name);
  expect((await sceneOf(world, "spectator")).routes).toEqual([
    { creature: 1, name: "Pike", glyph: "P", stops: [1, 2] },
  ]);
  expect((await sceneOf(world, "player")).routes).toBeUndefined();
  expect(await names("spectator", "")).toEqual(["the exit", "player", "Pike"]);
  expect(await names("spectator", "ar")).toEqual(["yard"]);
  expect(await names("player", "")).toEqual(["player"]);
  expect(await names("player", "ar")).toEqual([]);
});

test("a route is drawn as an arrow each way through every open door on it", () => {
  const places = [0, 1, 2].map((id) => ({ id, name: `${id}` }));
  const arrows = (locked) => {
    const links = [0, 1].map((id) => ({ id, name: "", from: id, to: id + 1, locked }));
    const plan = floorPlan({ shape: "graph", places, links }, layOut(places, links));
    const routes = [{ creature: 1, name: "Pike", stops: [0, 2] }];
    return new Set(renderToStaticMarkup(createElement(Routes, { routes, plan })).match(/"trail" d="[^"]+/g)).size;
  };
  expect([arrows(false), arrows(true)]).toEqual([4, 0]);
});

test("a long run's chart keeps a bounded number of true points, and the last", () => {
  const keeper = new SeriesKeeper();
  for (let tick = 0; tick <= 10_001; tick++) keeper.add({ tick, metrics: { square: tick ** 2 } });
  const { points, stride } = keeper.upTo(10_001);
  expect(points.length).toBeLessThan(502);
  expect(points.slice(0, 2)).toEqual([
    [0, 0],
    [stride, stride ** 2],
  ]);
  expect(points.at(-1)).toEqual([10_001, 10_001 ** 2]);
});
