import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitingWords } from "../../src/match/waiting.js";
import { jsonLines, scratch, start, warren, warrenJson } from "../support/warren.js";
import { inChromium } from "./chromium.js";
import { barriersIn, exported, visit } from "./driver.js";
import { connect, eventually, serve } from "./serve.js";

/** Nobody is eliminated in the first ticks, and someone soon wins. */
const ROOMY = ["behaviour=seeker", "width=12", "height=12"].flatMap((set) => ["--set", set]);

/** Serves a game, and returns the address of each seat. */
async function table(scenario, names, ...flags) {
  const seats = names.flatMap((name) => ["--seat", `${name}=human`]);
  const { output } = start(["play", scenario, "--web", "--workers", 1, ...seats, ...flags]);
  await eventually(() => output.stdout + output.stderr).toContain("Ctrl-C");
  return output.stdout.match(/http:\S+/g);
}

const waitingFor = (page) => () =>
  page.latest()?.status.waitingFor.map(({ name, isAbsent }) => `${name}${isAbsent ? " absent" : ""}`);

test("with --listen, only a seat's own token, Host and Origin get anything, and a flood is cut off", async () => {
  const [b, t] = await table("race", ["B", "T"], "--listen", "127.0.0.2");
  const { origin, hostname, port, search } = new URL(b);
  expect([hostname, search === new URL(t).search]).toEqual(["127.0.0.2", false]);
  for (const query of ["", `?token=${"0".repeat(32)}`]) {
    for (const path of ["/", "/recording"]) expect((await fetch(origin + path + query)).status).toBe(403);
    expect(await connect(`${origin}/${query}`).opened).toContain("403");
  }
  const host = `elsewhere.test:${port}`;
  for (const options of [{ origin: "http://elsewhere.test" }, { origin: `http://${host}`, headers: { host } }])
    expect(await connect(b, options).opened).toContain("403");
  expect((await fetch(`${origin}/recording${search}`)).status).toBe(403);
  const page = connect(b);
  await eventually(() => page.latest()?.status.seat).toBe("B");
  for (let sent = 0; sent < 5000; sent++) page.send({ type: "drawn" });
  expect(await page.closed).toBe(1008);
});

test("a host that is no name or address is refused", async () => {
  const { status, stderr } = await warren(["play", "race", "--web", "--listen", "127.0.0.1:80"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("The port goes in --port")]);
});

test("the real-time clock waits for everyone, and nobody can stop it or hand over one who is there", async () => {
  const [ash, warden] = await table("prison", ["Ash", "warden"], "--realtime", "--speed", 50);
  const first = connect(ash);
  await eventually(waitingFor(first)).toEqual(["warden absent"]);
  first.send({ type: "submit", line: "wait" });
  await eventually(() => first.latest().status).toMatchObject({ tick: 0, queued: ["wait"], paused: true });
  const second = connect(warden);
  await eventually(() => first.latest().status.tick).toBeGreaterThan(2);
  first.send({ type: "pause" });
  first.send({ type: "handOver", seat: 1 });
  await eventually(() => first.messages.filter(({ type }) => type === "notice")).toHaveLength(2);
  expect(first.latest().status.paused).toBe(false);
  second.socket.close();
  await eventually(() => waitingWords(first.latest().status)).toEqual(["warden is away, and stands still."]);
});

test("a watched bot is told nothing of scrubbing, and plays on in a new game", async () => {
  const bot = `T=bot:node ${join(import.meta.dirname, "../bots/scripted.mjs")} first`;
  const page = connect((await serve(["watch", "race", "--seed", 6, "--speed", 0.01, "--seat", bot, ...ROOMY])).url);
  const stepTo = (tick) =>
    eventually(() => {
      const status = page.latest()?.status;
      if (status?.tick === tick - 1 && status.waitingFor.length === 0) page.send({ type: "step" });
      return status?.tick;
    }).toBeGreaterThanOrEqual(tick);
  for (const tick of [1, 2]) await stepTo(tick);
  page.send({ type: "seek", tick: 0 });
  await eventually(() => page.latest().status.tick).toBe(0);
  page.send({ type: "speed", speed: "max" });
  page.send({ type: "resume" });
  await eventually(() => page.latest().status.outcome).not.toBeNull();
  const [{ digest }] = await warrenJson(["watch", "race", "--seed", 6, "--quiet", "--seat", bot, ...ROOMY]);
  expect(page.latest().digest).toBe(digest);
  page.send({ type: "newGame", seed: 6, mode: "watch" });
  await eventually(() => page.latest().status).toMatchObject({ gamesBefore: 1, hasEnded: true });
});

inChromium("seats", () => {
  /** The digest that both pages end on must be the recording's. */
  async function expectRecorded(pages, file) {
    for (const { page } of pages) await page.locator(".ending").waitFor();
    const { digest } = (await warrenJson(["replay", file, "--quiet"]))[0];
    for (const { text } of pages) expect(await text("#digest")()).toBe(digest);
  }

  test("two pages race, go on without one who has gone, and start again together", async () => {
    const file = scratch()("race.jsonl");
    const urls = await table("race", ["B", "T"], "--seed", 6, "--record", file, ...ROOMY);
    const b = await visit(urls[0]);
    await eventually(b.text(".company p")).toContain("Waiting for T to come.");
    expect(await barriersIn(b.page)).toEqual([]);
    const t = await visit(urls[1]);
    await b.press("Wait");
    await eventually(b.text(".company p")).toBe("You are B. Waiting for T to move.");
    await b.press("Help");
    await eventually(b.text("[role=log]")).toContain("give up");
    await t.press("Wait");
    await b.reach(1);
    await t.page.goto("about:blank");
    await b.press("Go on without T");
    await b.type("wait");
    await b.reach(2);
    await t.page.goto(urls[1]);
    await eventually(t.text(".company p")).toContain("You are T.");
    for (const each of [b, t]) await each.type(Array(30).fill("wait").join(", "));
    await expectRecorded([b, t], file);
    expect(
      jsonLines(readFileSync(file, "utf8"))
        .slice(1, 4)
        .map(({ others = [] }) => others.length),
    ).toEqual([1, 0, 1]);
    await t.press("New game");
    await eventually(b.text(".company p")).toBe("You are B. It is your move. Waiting for T to move.");
  });

  test("a prisoner and the warden each have their own map and ending", async () => {
    const file = scratch()("prison.jsonl");
    const flags = [
      "--seed",
      1,
      "--record",
      file,
      "--set",
      "lives=1",
      "--set",
      "creatures.warden.room=showers",
      "--set",
      "guards=sentry",
    ];
    const [ash, warden] = await Promise.all(
      (await table("prison", ["Ash", "warden"], ...flags)).map((url) => visit(url)),
    );
    await ash.type("take spoon, unlock, go cell block");
    await warden.click("cell block");
    await warden.reach(1);
    expect(await ash.page.locator(".ground").textContent()).not.toContain("showers");
    await warden.press("Shout the alarm");
    await warden.reach(2);
    await warden.type("wait");
    await expectRecorded([ash, warden], file);
    expect(await warden.text(".outcome")()).toContain("You win!");
    expect(await warden.text(".map .status")()).toContain("You: warden");
    expect(await ash.text(".outcome")()).toContain("Caught!");
  });

  test("an export is played as the warden, keeps that seat over a reload, and offers the others", async () => {
    const { page, type, reach, text, choose, press } = await visit(
      await exported("prison", "--as", "warden", "--seed", 1),
    );
    await type("go barracks");
    await page.reload();
    await reach(1);
    expect(await text(".mode")()).toBe("Playing warden");
    await choose("Play as…");
    await press("Mara");
    await press("Leave");
    await eventually(text("[role=log]")).toContain("You are Mara, an escapee.");
    expect(page.url()).toContain("as=Mara");
  });
});
