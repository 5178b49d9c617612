import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { REAL_NUMBERS_DIGEST, realNumbersGame } from "../library/real-numbers.js";
import { oneRoom } from "../scenario/chains.js";
import { scratch, warrenJson } from "../support/warren.js";
import { exported } from "./driver.js";
import { eventually } from "./serve.js";

const FIREFOX = process.env.WARREN_FIREFOX;

/** Starts Firefox, and returns a function that sends it a WebDriver BiDi command. */
async function startFirefox() {
  const home = scratch()();
  const args = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"];
  const child = spawn(FIREFOX, args, { env: { ...process.env, HOME: home } });
  onTestFinished(async () => void (child.kill() && (await once(child, "exit"))));
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const socket = new WebSocket(`${await vi.waitUntil(() => /ws:\/\/\S+(?=\n)/.exec(log)?.[0], 90_000)}/session`);
  await once(socket, "open");
  let id = 0;
  return async (method, params) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0]);
    if (result === undefined) throw new Error(message);
    return result;
  };
}

// Firefox takes long to start, so this runs only when WARREN_FIREFOX names one.
test.skipIf(FIREFOX === undefined)(
  "an exported game plays in Firefox, to the terminal's digest, with real numbers too",
  async () => {
    const [url, send] = await Promise.all([exported("wumpus", "--seed", 5), startFirefox()]);
    await send("session.new", { capabilities: {} });
    const { context } = await send("browsingContext.create", { type: "tab" });
    const read = (expression) => async () =>
      (await send("script.evaluate", { expression, target: { context }, awaitPromise: false })).result?.value;
    const text = (selector) => read(`document.querySelector("${selector}")?.textContent`);
    const perform = (type, actions) =>
      send("input.performActions", { context, actions: [{ type, id: type, actions }] });
    await send("browsingContext.navigate", { context, url, wait: "complete" });
    await eventually(text("#tick")).toBe("0");

    const box = `JSON.stringify(document.querySelector(".ground [aria-label='Move to room 17']").getBoundingClientRect())`;
    const { x, y, width, height } = JSON.parse(await read(box)());
    const middle = { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    await perform("pointer", [middle, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
    await eventually(text("#tick")).toBe("1");
    await send("browsingContext.reload", { context, wait: "complete" });
    await eventually(text("#tick")).toBe("1");
    const type = (line) =>
      perform(
        "key",
        [...`${line}\ue007`].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      );
    await type("s 2 18 19");
    await eventually(text(".outcome")).toBe("The hunt is won!");
    const lines = await warrenJson(["play", "wumpus", "--seed", 5], { input: ["m 17", "s 2 18 19"] });
    expect(await text("#digest")()).toBe(lines.at(-1).digest);

    await send("browsingContext.navigate", {
      context,
      url: await exported(scratch()("a.yaml", oneRoom())),
      wait: "complete",
    });
    await eventually(text("#tick")).toBe("0");
    await type("go out");
    await eventually(text(".ending")).toContain("There is no shorter way.");

    const reals = await exported("reals", "--load", realNumbersGame(scratch()), "--seed", 1);
    await send("browsingContext.navigate", { context, url: `${reals}#mode=watch`, wait: "complete" });
    await eventually(text("#digest")).toBe(REAL_NUMBERS_DIGEST);
  },
);
