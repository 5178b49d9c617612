export const FINDING = 1;
export const BAD_INPUT = 2;
export const FAILURE = 3;
export const INTERRUPTED = 130;
