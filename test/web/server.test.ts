import { request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveSeats } from "../../src/views/web/server.js";
import { needPages } from "../support/build.js";
import { warren } from "../support/warren.js";
import { connect, eventually, serve } from "./serve.js";

needPages();

/** The real server on a seat that does only what the test tells it to. */
async function served({ failed = new Promise(() => {}), survey, ...overrides } = {}) {
  const listeners = [];
  let tick = 0;
  const scene = { shape: "graph", places: [{ id: 0, name: "Cell" }], links: [], tokens: [], status: [], actions: [] };
  const seat = {
    listen: (listener) => listeners.push(listener) && (() => {}),
    get status() {
      return { title: "Test", seed: 1, mode: "watch", speed: "max", lastTick: tick, revealed: true, gamesBefore: 0 };
    },
    frames: { frame: vi.fn(() => ({ tick, outcome: null, scene, creatures: [] })), lockSpans: () => [], survey },
    request: vi.fn(),
    explain: ({ message }) => message,
    match: { failed, game: { options: {} }, plan: { scenario: { options: {} } }, seats: [] },
    ...overrides,
  };
  const server = await serveSeats([seat], { port: undefined });
  onTestFinished(() => server.close());
  const play = (ticks) => {
    for (let i = 0; i < ticks; i++)
      listeners[0].report({ tick: ++tick, command: null, ok: true, outcome: null, text: `${tick}` });
  };
  return { ...server, seat, play };
}

function get(url, options = {}) {
  return new Promise((done, fail) => {
    request(url, options, (response) => done(response.resume()))
      .on("error", fail)
      .end();
  });
}

test("the page is served on loopback under a policy that allows nothing from elsewhere", async () => {
  const { url } = await served();
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const { statusCode, headers } = await get(url);
  expect(statusCode).toBe(200);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'(; [a-z-]+ '(self|none)'( data:)?)+$/);
});

test("another Host, another Origin, another method and a path outside the page are refused", async () => {
  const { url } = await served();
  const { port, search } = new URL(url);
  const status = async (options) => (await get(url, options)).statusCode;
  expect(await status({ headers: { host: `localhost:${port}` } })).toBe(200);
  expect(await status({ headers: { host: `elsewhere.test:${port}` } })).toBe(403);
  expect(await status({ path: `/recording${search}`, headers: { origin: "http://elsewhere.test" } })).toBe(403);
  expect(await status({ method: "POST" })).toBe(405);
  expect(await status({ path: `/../server.js${search}` })).toBe(404);
});

test("only the page's own origin may open a socket, and only the first page starts the clock", async () => {
  const { url, seat } = await served();
  const host = `elsewhere.test:${new URL(url).port}`;
  const strangers = [{ origin: "http://elsewhere.test" }, { origin: "http://127.0.0.1:1" }, { origin: undefined }];
  for (const options of [...strangers, { origin: `http://${host}`, headers: { host } }]) {
    expect(await connect(url, options).opened).toContain("403");
  }
  expect(seat.request).not.toHaveBeenCalled();
  for (let page = 0; page < 16; page++) expect(await connect(url).opened).toBe("open");
  expect(await connect(url).opened).toContain("503");
  expect(seat.request).toHaveBeenCalledOnce();
});

test("without the token of the printed address, nobody sees or steers the run", async () => {
  const { url, seat } = await served();
  const { origin, search } = new URL(url);
  expect(search).toMatch(/^\?token=[0-9a-f]{32}$/);
  for (const query of ["", "?token=", new URL((await served()).url).search]) {
    for (const path of ["/", "/recording"]) expect((await get(origin + path + query)).statusCode).toBe(403);
    expect(await connect(`${origin}/${query}`).opened).toContain("403");
  }
  expect(seat.request).not.toHaveBeenCalled();
});

test.each([
  ["not JSON", "{", 1008],
  ["no request", '{"type":"recording"}', 1008],
  ["a negative tick", '{"type":"seek","tick":-1}', 1008],
  ["a speed of zero", '{"type":"speed","speed":0}', 1008],
  ["too long", "x".repeat(20_000), 1009],
])("a message that is %s closes its own socket and no other", async (_, message, code) => {
  const { url, play } = await served();
  const [bad, good] = [connect(url), connect(url)];
  await bad.opened;
  bad.socket.send(message);
  expect(await bad.closed).toBe(code);
  play(1);
  await eventually(() => good.latest()?.status.tick).toBe(1);
});

test("a slow page skips frames, gets only the recent story, and is not sent an unchanged map again", async () => {
  const { url, play } = await served();
  const [slow, quick] = [connect(url, { draws: false }), connect(url)];
  await eventually(() => slow.updates().length).toBe(1);
  for (const tick of [500, 1000]) {
    play(500);
    await eventually(() => quick.latest()?.status.tick).toBe(tick);
  }
  slow.send({ type: "drawn" });
  await eventually(() => slow.updates().map(({ status }) => status.tick)).toEqual([0, 1000]);
  expect(slow.latest().log).toHaveLength(300);
  expect(slow.latest().log.at(-1).text).toBe("1000");
  expect(slow.updates().map(({ scene }) => scene.places?.length)).toEqual([1, undefined]);
});

test("requests past the bound are dropped with a notice, and a refusal is a notice too", async () => {
  const { url, seat } = await served({
    submit: vi.fn(() => new Promise(() => {})),
    request: ({ type }) => (type === "fork" ? Promise.reject(new Error("Not now.")) : undefined),
  });
  const page = connect(url);
  const notices = () => page.messages.flatMap(({ text }) => text ?? []);
  await page.opened;
  page.send({ type: "fork" });
  await eventually(notices).toEqual(["Not now."]);
  for (let i = 0; i < 40; i++) page.send({ type: "submit", line: "wait" });
  await eventually(() => notices().length).toBe(9);
  expect(seat.submit).toHaveBeenCalledTimes(32);
});

test("when a run fails, even a slow page is left with the reason and the last frame", async () => {
  let fail = (_) => {};
  const failed = new Promise((_, reject) => {
    fail = reject;
  });
  const { url, play, close } = await served({ failed });
  const page = connect(url, { draws: false });
  await eventually(() => page.updates().length).toBe(1);
  play(3);
  fail(new Error("A carrot was duplicated."));
  await failed.catch(close);
  expect(await page.closed).toBe(1001);
  expect(page.latest()).toMatchObject({ failure: "A carrot was duplicated.", status: { tick: 3 } });
});

test("a page cannot centre the scene on a place that it was not shown", async () => {
  const { url, seat } = await served();
  const page = connect(url);
  await eventually(() => page.updates().length).toBe(1);
  for (const [i, place] of [0, 7].entries()) {
    page.send({ type: "centre", place });
    await eventually(() => page.updates().length).toBe(i + 2);
  }
  expect(seat.frames.frame.mock.calls.map(([{ around }]) => around)).toEqual([undefined, 0, undefined]);
});

test("the neighbourhood keeps up with a creature that is followed", async () => {
  const guard = { name: "guard", kind: "foe", creature: 3, place: 40 };
  const { url, play } = await served({ survey: () => ({ found: [{ ...guard }] }) });
  const page = connect(url);
  await page.opened;
  page.send({ type: "search", text: "guard" });
  page.send({ type: "centre", place: 40, creature: 3 });
  await eventually(() => page.latest()?.around).toBe(40);
  guard.place = 900;
  play(1);
  await eventually(() => page.latest().around).toBe(900);
});

test("a port in use is a clear error", async () => {
  const { port } = new URL((await served()).url);
  const { status, stderr } = await warren(["watch", "race", "--web", "--port", port]);
  expect(stderr).toContain(`Port ${port} is in use. Choose another with --port`);
  expect(status).toBe(2);
});

test("a player's socket carries no secrets until the game ends", async () => {
  const { url } = await serve(["play", "wumpus", "--seed", 1]);
  const page = connect(url);
  const hidden = /"kind":"(foe|hazard)"|"creature":[1-9]|"access"|"pits"/;
  await eventually(() => page.latest()?.status.tick).toBe(0);
  page.send({ type: "inspect", creature: 1 });
  page.send({ type: "submit", line: "r 1 13 16 17 19 20 -1" });
  page.send({ type: "submit", line: "m 2" });
  await eventually(() => page.latest().status.tick).toBe(1);
  expect(JSON.stringify(page.messages)).not.toMatch(hidden);
  expect((await get(url.replace("?", "recording?"))).statusCode).toBe(403);

  page.send({ type: "submit", line: "g 13" });
  await eventually(() => page.latest().inspected.creature.creature).toBe(1);
  expect(JSON.stringify(page.latest())).toMatch(hidden);
  expect((await get(url.replace("?", "recording?"))).statusCode).toBe(200);
});
