import { join } from "node:path";
import { vi } from "vitest";

export const PLANTED = ["--load", join(import.meta.dirname, "planted.mjs")];

/** A summary less the one figure that two equal tests differ in. */
export function untimed({ runsPerSecond: _, ...summary }) {
  return summary;
}

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 100_000, interval: 10 });
}
