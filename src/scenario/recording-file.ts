import { InputError } from "../core/errors.js";
import { type Recording, RecordingReader } from "../engine/history/recording.js";
import { nodeHost } from "../host/node.js";
import { LineSource, MAX_LINE_LENGTH, OVERLONG } from "./line-source.js";
import { notUtf8 } from "./text.js";

/** Reads a recording from a file, or from standard input for "-", and verifies its checksums. `onLine` sees each line. */
export async function readRecording(path: string, onLine?: (line: string) => void): Promise<Recording> {
  const lines = LineSource.of(path);
  const reader = new RecordingReader(nodeHost, lines.name);
  try {
    for (;;) {
      const line = lines.buffered() ?? (await lines.next(MAX_LINE_LENGTH));
      if (line === undefined) return reader.end();
      if (line === OVERLONG)
        throw new InputError(
          `${lines.name}, line ${lines.lineNumber}: This line is too long to be part of a recording.`,
        );
      // A line that was cut off may end in half a letter.
      if (lines.isGarbled(line) && !lines.unterminated) throw new InputError(notUtf8(lines.name, lines.lineNumber));
      onLine?.(line);
      reader.feed(line, lines.lineNumber, lines.unterminated);
    }
  } finally {
    lines.close();
  }
}
