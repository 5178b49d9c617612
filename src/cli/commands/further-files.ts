import { existsSync } from "node:fs";
import { extname } from "node:path";
import type { OpenFile } from "../../engine/host.js";
import { OutputFile } from "../../host/files.js";
import { note } from "../output.js";

/** Gives each further game of a page a file beside the first one's: game-2.warren, game-3.warren. None is overwritten. */
export function furtherFiles(first: OutputFile | undefined): () => OpenFile | undefined {
  if (first === undefined) return () => undefined;
  const extension = extname(first.path);
  const stem = first.path.slice(0, first.path.length - extension.length);
  let file = first;
  let number = 1;
  return () => {
    // A device or a pipe takes one game after another.
    if (first.isOrdinary) {
      do number++;
      while (existsSync(`${stem}-${number}${extension}`));
      file.close();
      file = new OutputFile(`${stem}-${number}${extension}`);
      note(`The new game is written to ${file.path}.`);
    }
    const descriptor = file.startDraft();
    file.commitDraft();
    return { descriptor, path: file.path };
  };
}
