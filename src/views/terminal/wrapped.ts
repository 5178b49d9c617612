import wrapAnsi from "wrap-ansi";
import { stdio } from "../../host/stdio.js";

/** Breaks each line that is too long for the window between words. What is left over keeps the line's indent. */
export function wrapped(text: string, width: number = stdio.stdout.columns || 80): string {
  return text.replace(/^( *)(.+)$/gm, (line, indent: string, words: string) =>
    line.length <= width ? line : wrapAnsi(words, width - indent.length).replace(/^/gm, indent),
  );
}
