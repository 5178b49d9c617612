import { hostname } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import type { RedisConnection } from "./connection.js";
import { type Build, PREFIX } from "./protocol.js";

const BEAT_MS = 500;
/** One that was killed counts as gone after this long. */
const LEASE_MS = 4000;
const NO_EXPIRY = -1;

type Side = "tests" | "workers";

/** A process on the other side of the queue. */
export interface Peer extends Build {
  readonly name: string;
}

const PEER = z.object({ name: z.string(), version: z.string(), code: z.string() });

/**
 * Keeps this process listed on its side of the queue, and reports who is on the other, twice a second. Leases go by
 * Redis's clock, since the machines' own may differ. Returns the function that leaves.
 */
export function heartbeat(
  connection: RedisConnection,
  side: Side,
  build: Build,
  onPeers: (peers: Peer[]) => void,
): () => Promise<void> {
  const { redis } = connection;
  const self = JSON.stringify({ name: `process ${process.pid} on ${hostname()}`, ...build });
  const [ours, theirs] = [side, side === "tests" ? "workers" : "tests"].map((list) => `${PREFIX}:${list}`);
  const beat = async (): Promise<void> => {
    const now = Number((await redis.time())[0]) * 1000;
    const [members] = await Promise.all([
      redis.zrangebyscore(theirs, now, "+inf"),
      redis.zremrangebyscore(ours, "-inf", now),
      redis.zadd(ours, now + LEASE_MS, self),
      redis.pexpire(ours, LEASE_MS),
    ]);
    connection.beats++;
    onPeers(members.map((member) => PEER.parse(JSON.parse(member))));
  };
  return keepBeating(connection, beat, () => redis.zrem(ours, self));
}

/**
 * Takes a name for as long as this process lives, and returns the function that gives it back. Undefined if another
 * process has it. Only waiting tells a holder that lives, and renews its lease, from one that was killed.
 */
export async function lease(connection: RedisConnection, name: string): Promise<(() => Promise<void>) | undefined> {
  const { redis } = connection;
  const key = `${PREFIX}:lease:${name}`;
  for (
    let leftMs = Infinity;
    !(await connection.wait(redis.set(key, "", "PX", LEASE_MS, "NX")));
    await delay(BEAT_MS / 5)
  ) {
    const beforeMs = leftMs;
    leftMs = await connection.wait(redis.pttl(key));
    if (leftMs > beforeMs || leftMs === NO_EXPIRY) return undefined;
  }
  return keepBeating(
    connection,
    () => redis.set(key, "", "PX", LEASE_MS),
    () => redis.del(key),
  );
}

/** Beats until the connection is closed, or the returned function is called, which then does `last`. */
function keepBeating(
  connection: RedisConnection,
  beat: () => Promise<unknown>,
  last: () => Promise<unknown>,
): () => Promise<void> {
  const stopped = new AbortController();
  const signal = AbortSignal.any([stopped.signal, connection.signal]);
  const beating = (async () => {
    while (!signal.aborted) {
      await beat().catch(connection.onError);
      await delay(BEAT_MS, undefined, { signal }).catch(() => {});
    }
  })();
  return async () => {
    stopped.abort();
    await beating.then(last);
  };
}
