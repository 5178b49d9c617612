import { gameNames } from "../../registry/registry.js";
import { RedisConnection } from "../../stress/queue/link.js";
import { serve } from "../../stress/queue/serve.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { interruption } from "../interrupt.js";
import { note } from "../output.js";
import type { WorkerFlags } from "../stress-flags.js";
import { codeHash, openPool } from "./stress-threads.js";

export async function worker(flags: WorkerFlags, version: string): Promise<void> {
  // A file that does not load is refused now, and not when a test is waiting.
  await gameNames(flags.load);
  const build = { version, code: await codeHash(flags.load) };
  const link = await RedisConnection.open(flags.queue);
  const pool = await openPool(flags);
  try {
    const signal = interruption();
    note(`Taking jobs from ${link.address}. Ctrl-C stops.`);
    await serve(link, pool, { build, engine: flags.engine, signal, note });
    throw new Exit(INTERRUPTED);
  } finally {
    link.close();
    await pool.close();
  }
}
