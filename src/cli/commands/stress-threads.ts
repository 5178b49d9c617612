import { availableParallelism } from "node:os";
import { DEFAULT_PATIENCE_MS } from "../../engine/threads/beacon.js";
import type { Pool } from "../../stress/pool/pool.js";
import { patienceMs } from "../flags.js";
import type { WorkerFlags } from "../stress-flags.js";

// What `stress` and `worker` share: this machine's threads, the code that they play by, and a way to stop them.

export async function openPool(
  flags: Omit<WorkerFlags, "queue">,
  most: number = Number.POSITIVE_INFINITY,
): Promise<Pool> {
  const { Pool } = await import("../../stress/pool/pool.js");
  const threads = Math.max(1, Math.min(flags.workers ?? availableParallelism(), most));
  return new Pool(threads, { load: flags.load, patienceMs: patienceMs(flags) ?? DEFAULT_PATIENCE_MS });
}

/** A hash of the files given to `--load`, or "" for none. */
export async function codeHash(load: readonly string[]): Promise<string> {
  return load.length === 0 ? "" : (await import("../../registry/user-module.js")).loadedCodeHash(load);
}
