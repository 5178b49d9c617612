import { expect, test } from "vitest";
import { nodeHost } from "../../src/host/node.js";
import { readSource } from "../../src/scenario/source.js";
import { Environment } from "../../src/tools/env/environment.js";
import { greeting, serve } from "../../src/tools/env/protocol.js";
import { warren, warrenJson } from "../support/warren.js";

const request = (letter, ...numbers) =>
  Buffer.concat([Buffer.from(letter), Buffer.from(Float64Array.from(numbers).buffer)]);

async function exchange(chunks) {
  const { game, resolve } = await readSource("wumpus-course");
  const scenario = await resolve(["start={ player: 1, wumpus: 13 }"]);
  const env = await Environment.open(nodeHost, game, scenario, 2, 0);
  const replies = [];
  await serve(env, chunks, async (...parts) => void replies.push(Buffer.concat(parts)));
  return { first: greeting(env), replies };
}

test("replies are laid out as the manual says, however the requests are split", async () => {
  const requests = Buffer.concat([
    request("R", 5, 2 ** 53 - 1),
    request("S", 37, 45),
    request("S", 37, 0),
    request("E", 0),
  ]);
  const { first, replies } = await exchange([requests]);
  expect((await exchange([...requests].map((byte) => Uint8Array.of(byte)))).replies).toEqual(replies);
  expect(first).toMatchObject({
    protocol: 1,
    copies: 2,
    observation: { type: "uint8", size: 161 },
    outcomes: ["won", "lost", "timeout"],
  });
  expect(replies.map((reply) => [reply.readUInt32LE(0), reply.readUInt32LE(4) - reply.length])).toEqual(
    [0, 1, 0, 0].map((status) => [status, -8]),
  );
  const [, refusal, step, episode] = replies.map((reply) => reply.subarray(8));
  expect(String(refusal)).toContain("from 0 to 44, but found 45");
  expect([0, 8, 16, 24].map((at) => step.readDoubleLE(at))).toEqual([5, 2 ** 53 - 1, 1, 0]);
  expect([32, 36].map((at) => step.readInt32LE(at))).toEqual([0, -1]);
  expect([step[40], step[40 + 161], step.length]).toEqual([1, 1, 40 + 2 * (161 + 45) + 4]);
  expect([...step.subarray(-4)]).toEqual([1, 0, 0, 0]);
  expect(JSON.parse(episode)).toMatchObject({ seed: 5, outcome: "won", commands: ["g 13"] });
});

test.each([
  ["step\n", 'begins with R, S, E, W or Q, but found "s"'],
  ["R1234", "ended in the middle of a request"],
])("the input %j ends the command with a reason", async (input, reason) => {
  expect(await warren(["env", "race"], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});

test("--json gives only the first line", async () => {
  const lines = await warrenJson(["env", "race", "--copies", 3, "--seed", 4], { input: request("E", 0) });
  expect(lines).toMatchObject([{ protocol: 1, game: "race", copies: 3, seed: 4 }]);
});
