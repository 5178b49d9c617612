export const MAX_COMMAND_LENGTH: number = 64 * 1024;

/** A line without its comment. In "go cell #2" there is none. */
export function withoutComment(line: string): string {
  return line.replace(/^\s*#.*|(^|\s)(#(?!\d)|\/\/).*/s, "").trim();
}
