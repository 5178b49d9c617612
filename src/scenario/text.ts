import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

export type Decoder = InstanceType<typeof TextDecoder>;

/** What a decoder gives in place of bytes that are not of its encoding. */
export const LOST_LETTER = "\ufffd";

/**
 * The one way from bytes to text: UTF-8, unless a byte-order mark says UTF-16. `start` must hold the first two bytes.
 * The mark is dropped.
 */
export function decoderFor(start: Uint8Array, options?: { fatal?: boolean; ignoreBOM?: boolean }): Decoder {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8", options);
}

export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

/** The refusal of a file that has a lost letter where it matters. */
export function notUtf8(name: string, line: number): string {
  return `${name}, line ${line}: A character here is not in UTF-8. Save the file as UTF-8.`;
}

/** The refusal of a file that has NUL characters. */
export function notText(name: string): string {
  return `${name} is not text: it holds binary data, or UTF-16 with no byte-order mark. Save it as UTF-8.`;
}
