import type { Host } from "../engine/host.js";
import { commandLine } from "./command-line.js";
import { OutputFile, writeText } from "./files.js";

// Most runs hash nothing, so no thread loads the module for that until it must.
export const nodeHost: Host = {
  sha256: (...parts) =>
    parts
      .reduce((hash, part) => hash.update(part), process.getBuiltinModule("node:crypto").createHash("sha256"))
      .digest("hex"),
  files: {
    append: ({ descriptor, path }, text) => writeText(descriptor, path, text),
    async saveRecording(path, fill, load) {
      const file = new OutputFile(path, { remedy: "Choose another name." });
      try {
        const descriptor = file.startDraft();
        await fill((text) => writeText(descriptor, path, text));
        file.commitDraft();
      } finally {
        file.close();
      }
      return commandLine(["play", "--resume", path], { load });
    },
  },
};
