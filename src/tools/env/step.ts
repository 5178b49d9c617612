import { InputError } from "../../core/errors.js";
import type { Field, Observation, Task } from "../../core/learning.js";
import { counted } from "../../core/words.js";

const MAX_STEP_BYTES = 256 * 2 ** 20;

/** Where every copy stands after a reset or a step. The arrays are filled in again by the next one. */
export interface Step {
  /** Each copy's observation, end to end. */
  readonly observations: Observation;
  /** Each copy's mask, end to end: 1 for each action that is allowed. */
  readonly masks: Uint8Array;
  readonly rewards: Float64Array;
  /** 1 where the game is over for the player. */
  readonly terminated: Uint8Array;
  /** 1 where the episode was cut short at `maxTicks`. */
  readonly truncated: Uint8Array;
  /** An index into the environment's `outcomes`, or -1 while the episode goes on. */
  readonly outcomes: Int32Array;
  /** The seed of each copy's episode. */
  readonly seeds: Float64Array;
}

/** One block of memory, in the protocol's order. Only an observation of floats may need a gap before it. */
export function allocateStep({ fields, actions }: Task<unknown>, size: number, copies: number): Step {
  const Numbers = numbersFor(fields);
  const each = 8 + 8 + 4 + size * Numbers.BYTES_PER_ELEMENT + actions.length + 1 + 1;
  if (each * copies > MAX_STEP_BYTES) {
    const advice =
      each > MAX_STEP_BYTES
        ? "Use a smaller world"
        : `Use at most ${counted(Math.floor(MAX_STEP_BYTES / each), "copy", "copies")}`;
    throw new InputError(
      `A step takes ${counted(each, "byte")} for each copy, and may take 256 MiB in all. ${advice}.`,
    );
  }
  const gap = (copies * Int32Array.BYTES_PER_ELEMENT) % Numbers.BYTES_PER_ELEMENT;
  const buffer = new ArrayBuffer(each * copies + gap);
  let offset = 0;
  const next = <View extends ArrayBufferView>(
    Kind: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    length = 1,
    gapBefore = 0,
  ): View => {
    offset += gapBefore;
    const view = new Kind(buffer, offset, length * copies);
    offset += view.byteLength;
    return view;
  };
  return {
    seeds: next(Float64Array),
    rewards: next(Float64Array),
    outcomes: next(Int32Array),
    observations: next<Observation>(Numbers, size, gap),
    masks: next(Uint8Array, actions.length),
    terminated: next(Uint8Array),
    truncated: next(Uint8Array),
  };
}

function numbersFor(fields: readonly Field[]): typeof Uint8Array | typeof Int32Array | typeof Float64Array {
  if (fields.some(({ real }) => real)) return Float64Array;
  return fields.every(({ low = 0, high }) => low >= 0 && high <= 255) ? Uint8Array : Int32Array;
}

/** A step as the protocol sends it, with no gap. */
export function bytesOf({ outcomes, observations }: Step): Uint8Array {
  const whole = new Uint8Array(outcomes.buffer);
  const end = outcomes.byteOffset + outcomes.byteLength;
  const start = observations.byteOffset;
  return end === start ? whole : Buffer.concat([whole.subarray(0, end), whole.subarray(start)]);
}
