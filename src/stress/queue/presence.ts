import { hostname } from "node:os";
import { z } from "zod";
import type { RedisConnection } from "./link.js";
import { type Build, PREFIX } from "./protocol.js";

const BEAT_MS = 500;
/** One that was killed counts as gone after this long. */
const LEASE_MS = 5000;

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
export function attend(
  link: RedisConnection,
  side: Side,
  build: Build,
  onPeers: (peers: Peer[]) => void,
): () => Promise<void> {
  const { redis } = link;
  const self = JSON.stringify({ name: `process ${process.pid} on ${hostname()}`, ...build });
  const [ours, theirs] = [side, side === "tests" ? "workers" : "tests"].map((list) => `${PREFIX}:${list}`);
  let beating: Promise<void> | undefined;
  const beat = async (): Promise<void> => {
    const now = Number((await redis.time())[0]) * 1000;
    const [members] = await Promise.all([
      redis.zrangebyscore(theirs, now, "+inf"),
      redis.zremrangebyscore(ours, "-inf", now),
      redis.zadd(ours, now + LEASE_MS, self),
      redis.pexpire(ours, LEASE_MS),
    ]);
    onPeers(members.map((member) => PEER.parse(JSON.parse(member))));
  };
  const pulse = (): void => {
    // A beat that fails is only missed. The link reports a Redis that stays away.
    beating ??= beat()
      .catch(() => {})
      .finally(() => {
        beating = undefined;
      });
  };
  const timer = setInterval(pulse, BEAT_MS).unref();
  pulse();
  return async () => {
    clearInterval(timer);
    await beating;
    await redis.zrem(ours, self);
  };
}
