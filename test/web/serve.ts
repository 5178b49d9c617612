import { expect, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { start } from "../support/warren.js";

const PATIENT = { timeout: 60_000, interval: 50 };

/** Waits until what is read matches. */
export function eventually(read) {
  return expect.poll(read, PATIENT);
}

/** Runs a command with `--web`, and returns the address that it prints. */
export async function serve(args) {
  const running = start([...args, "--web"]);
  const address = () => /http:\/\/127\.0\.0\.1:\d+\/\S*(?=\s)/.exec(running.output.stdout + running.output.stderr)?.[0];
  await vi.waitUntil(() => address() ?? running.child.exitCode !== null, PATIENT);
  const url = address();
  if (url === undefined) throw new Error(`No address was printed: ${running.output.stderr}`);
  return { ...running, url };
}

/** A socket as the page opens it. It acknowledges each update unless `draws` is false. */
export function connect(url, { draws = true, ...options } = {}) {
  const { origin, host, search } = new URL(url);
  const socket = new WebSocket(`ws://${host}/seat${search}`, { origin, ...options });
  const messages = [];
  const send = (request) => socket.send(JSON.stringify(request));
  socket.on("message", (data) => {
    messages.push(JSON.parse(data));
    if (draws && messages.at(-1).type === "update") send({ type: "drawn" });
  });
  onTestFinished(() => socket.terminate());
  const updates = () => messages.filter(({ type }) => type === "update");
  return {
    socket,
    messages,
    send,
    updates,
    latest: () => updates().at(-1),
    opened: new Promise((done) => socket.on("open", () => done("open")).on("error", ({ message }) => done(message))),
    closed: new Promise((done) => socket.on("close", done)),
  };
}
