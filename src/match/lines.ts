export const MAX_COMMAND_LENGTH: number = 64 * 1024;
/** A viewer's further lines are held back while this many wait for their ticks. */
export const MAX_QUEUED = 100;

/** A line without its comment. In "go cell #2" there is none. */
export function withoutComment(line: string): string {
  return line.replace(/^\s*#.*|(^|\s)(#(?!\d)|\/\/).*/s, "").trim();
}

/** The command in "NAME: command", if the line bears one of the names. */
export function addressed(line: string, names: readonly string[]): string | undefined {
  return names.map((name) => after(name, line.trimStart())).find((command) => command !== undefined);
}

function after(name: string, typed: string): string | undefined {
  if (typed.slice(0, name.length).toLowerCase() !== name.toLowerCase()) return undefined;
  return /^\s*:\s*(.*)$/s.exec(typed.slice(name.length))?.[1];
}
