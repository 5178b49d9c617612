import { createHash } from "node:crypto";
import { closeSync } from "node:fs";
import { shellWord } from "../core/words.js";
import type { Host } from "../engine/host.js";
import { createFile, writeText } from "./files.js";
import { threads } from "./threads.js";

export const nodeHost: Required<Host> = {
  threads,
  sha256: (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex"),
  files: {
    append: ({ descriptor, path }, text) => writeText(descriptor, path, text),
    async saveRecording(path, fill) {
      const descriptor = createFile(path, false, "Choose another name.");
      await fill((text) => writeText(descriptor, path, text)).finally(() => closeSync(descriptor));
      return `warren play --resume ${shellWord(path)}`;
    },
  },
};
