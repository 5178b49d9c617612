import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Host } from "../engine/host.js";

export const browserHost: Host = {
  sha256(...parts) {
    const hash = sha256.create();
    for (const part of parts)
      hash.update(
        typeof part === "string" ? utf8ToBytes(part) : new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
      );
    return bytesToHex(hash.digest());
  },
};
