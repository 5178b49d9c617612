import { hashOf, type Identity } from "../identity.js";
import type { RedisConnection } from "./link.js";
import { KEEP_SECONDS, PREFIX } from "./protocol.js";

interface KeptSeed {
  readonly seed: number;
  forget(): Promise<unknown>;
}

/**
 * A test that drew its own seed keeps it in Redis while it lasts, so that the same command finds the same jobs.
 * `given` is the seed that it already has, from `--seed` or a checkpoint.
 */
export async function keepSeed(
  link: RedisConnection,
  identity: Identity,
  given: number | undefined,
): Promise<KeptSeed> {
  const { redis } = link;
  const key = `${PREFIX}:seed:${hashOf({ ...identity, seed: undefined })}`;
  if (given === undefined) await link.bounded(redis.set(key, identity.seed, "EX", KEEP_SECONDS, "NX"));
  const kept = Number((await link.bounded(redis.get(key))) ?? identity.seed);
  const seed = given ?? kept;
  return { seed, forget: async () => seed === kept && link.bounded(redis.del(key)) };
}
