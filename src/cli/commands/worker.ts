import { ownsProcess } from "../../host/stdio.js";
import { gameNames } from "../../plugins/registry.js";
import { codeIdentity } from "../../tools/stress/identity.js";
import { Pool } from "../../tools/stress/pool/pool.js";
import { RedisConnection } from "../../tools/stress/queue/connection.js";
import { buildOf } from "../../tools/stress/queue/protocol.js";
import { serve } from "../../tools/stress/queue/serve.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import type { ThreadFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { note } from "../output.js";
import { VERSION } from "../version.js";

export async function worker(flags: ThreadFlags & { readonly queue: string }): Promise<void> {
  // A file that does not load is refused now, and not when a test is waiting.
  await gameNames(flags.load);
  const build = buildOf(VERSION, await codeIdentity(flags.load));
  const connection = await RedisConnection.open(flags.queue, note);
  const pool = new Pool({ ...flags, tunesV8: ownsProcess() });
  try {
    const signal = interruption();
    note(`Taking jobs from ${connection.address}. Ctrl-C stops.`);
    await serve(connection, pool, { build, engine: flags.engine, signal, note });
    throw new Exit(INTERRUPTED);
  } finally {
    connection.close();
    await pool.close();
  }
}
