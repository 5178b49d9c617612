// An error keeps its name, but not its class, when it crosses a thread. So the name is what tells the kinds apart.

/** The user's file, flag or command is wrong. The message names the place and the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** Bad input at a line of a text whose name the reader does not know. */
export class LineError extends InputError {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Warren worked, and found something wrong: a broken invariant, or a recording that does not verify. */
export class Finding extends Error {
  override name = "Finding";
}

/** A run could not go on: a behaviour threw or hung, or threads kept dying. */
export class RunFailure extends Error {
  override name = "RunFailure";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Node, packages, Warren itself, and the parts of a bundle that come from no file. */
const NOT_USERS =
  /^(node|warren):|^evalmachine|node_modules|[\\/]src[\\/](chunks|core|define|engine|host|match|plugins)[\\/]|[\\/]workers[\\/]\w+\.[jt]s:/;

/** "/home/me/guard.ts:12", if an error was thrown in a user's own file. */
export function thrownIn(error: unknown): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const frames = stack.matchAll(/^\s+at (?:.*? \()?(?:file:\/\/)?(.+:\d+):\d+\)?$/gm);
  return [...frames].map(([, place]) => place).find((place) => !NOT_USERS.test(place));
}

/** " (at /home/me/guard.ts:12)", if an error was thrown in a user's own file. Otherwise nothing. */
export function thrownAt(error: unknown): string {
  const place = thrownIn(error);
  return place === undefined ? "" : ` (at ${place})`;
}
