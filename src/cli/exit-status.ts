export const FINDING = 1;
export const BAD_INPUT = 2;
export const FAILURE = 3;
export const INTERRUPTED = 130;

/** Thrown by a command that has said all there is to say, and is to end with another status than 0. */
export class Exit extends Error {
  constructor(readonly status: number) {
    super(`exit status ${status}`);
  }
}
