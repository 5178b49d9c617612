import { existsSync, statSync } from "node:fs";
import { extname } from "node:path";
import type { OpenFile } from "../../engine/host.js";
import { OutputFile } from "../../host/files.js";
import { note } from "../output.js";

/** Gives each further game of a page a file beside the first one's: game-2.warren, game-3.warren. None is overwritten. */
export function furtherFiles(first: OutputFile | undefined): () => OpenFile | undefined {
  if (first === undefined) return () => undefined;
  let file = first;
  return () => {
    // A device or a pipe takes one game after another.
    if (first.isOrdinary) {
      file.close();
      file = new OutputFile(furtherName(first.path));
      note(`The new game is written to ${file.path}.`);
    }
    const descriptor = file.startDraft();
    file.commitDraft();
    return { descriptor, path: file.path };
  };
}

/** The first such name that is free. A device or a pipe keeps its own. */
export function furtherName(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return path;
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  let number = 2;
  while (existsSync(`${stem}-${number}${extension}`)) number++;
  return `${stem}-${number}${extension}`;
}
