import { InputError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import type { Environment } from "./environment.js";
import { bytesOf } from "./step.js";

// docs/agents.md describes the protocol. Its numbers are little-endian, as typed arrays are wherever Warren runs.

const VERSION = 1;
const [ANSWERED, REFUSED] = [0, 1];

/** How many numbers follow a request's letter, and how it is answered. */
type Request = [count: number, answer: (numbers: Float64Array) => Uint8Array | Promise<Uint8Array>];

/** The first line, as an object. */
export function greeting(env: Environment): object {
  const { scenario, copies, fields, actions, outcomes } = env;
  const { observations } = env.latest;
  const type = observations instanceof Uint8Array ? "uint8" : observations instanceof Int32Array ? "int32" : "float64";
  const observation = { type, size: env.observationSize, fields };
  return { protocol: VERSION, game: scenario.game, scenario: scenario.name, copies, observation, actions, outcomes };
}

/** Answers each request in a stream of bytes, until it ends or says to quit. `write` is done with its bytes when it resolves. */
export async function serve(
  env: Environment,
  input: AsyncIterable<Uint8Array>,
  write: (head: Uint8Array, body: Uint8Array) => Promise<void>,
): Promise<void> {
  const requests: Record<string, Request> = {
    R: [env.copies, (seeds) => bytesOf(env.reset(seeds))],
    S: [env.copies, (actions) => bytesOf(env.step(actions))],
    E: [1, async ([copy]) => Buffer.from(JSON.stringify(await env.episode(copy)))],
    W: [1, async ([copy]) => Buffer.from(await env.recording(copy))],
  };
  const reply = (status: number, body: Uint8Array): Promise<void> =>
    write(new Uint8Array(Uint32Array.of(status, body.length).buffer), body);
  let pending: Uint8Array = new Uint8Array(0);
  for await (const chunk of input) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    while (pending.length > 0) {
      const letter = String.fromCharCode(pending[0]);
      if (letter === "Q") return;
      if (!(letter in requests))
        throw new InputError(`A request begins with R, S, E, W or Q, but found ${quote(letter)}.`);
      const [count, answer] = requests[letter];
      const end = 1 + count * Float64Array.BYTES_PER_ELEMENT;
      if (pending.length < end) break;
      const numbers = new Float64Array(new Uint8Array(pending.subarray(1, end)).buffer);
      pending = pending.subarray(end);
      try {
        await reply(ANSWERED, await answer(numbers));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        await reply(REFUSED, Buffer.from(error.message));
      }
    }
  }
  if (pending.length > 0) throw new InputError("The input ended in the middle of a request.");
}
