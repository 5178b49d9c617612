import { isIP } from "node:net";
import { unescape as unescaped } from "node:querystring";
import { Redis } from "ioredis";
import { InputError, messageOf, RunFailure } from "../../../core/errors.js";
import { watchForHang } from "../../../engine/threads/watchdog.js";
import { errorCode } from "../../../host/files.js";
import { PREFIX } from "./protocol.js";

const CONNECT_MS = 4000;
/** A Redis that has been reached may restart, or drop off the network, for this long. */
const SILENCE_MS = 15_000;

const OLDEST_VERSION = 5;

/** Redis's refusals that no retry will cure. */
const REMEDIES: readonly (readonly [reply: RegExp, remedy: string])[] = [
  [
    /NOPERM|can't (run this command|access)|ACL failure/,
    `its user needs the rights "~${PREFIX}:* +@all -@dangerous +info"`,
  ],
  [/unknown (Redis )?command/i, "it lacks a command that Warren needs, which uses scripts"],
  [/\bREADONLY /, "it is a replica, and Warren needs the primary"],
  [/\bOOM /, "it is out of memory"],
];

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "there is no such host",
  EAI_AGAIN: "its name could not be looked up",
  ETIMEDOUT: "it does not answer",
};

/** A connection to Redis on which no wait is endless, and whose messages never hold the password. */
export class RedisConnection {
  readonly redis: Redis;
  /** The address, less the user and the password. */
  readonly address: string;
  /** Whoever holds the connection counts its answered heartbeats here. If they stop, Redis is lost. */
  beats = 0;
  private readonly lost = new AbortController();
  private stopWatching = (): void => {};
  private reached = false;
  private lastError: unknown;

  private constructor(text: string) {
    const url = parseAddress(text);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    this.address = `${url.protocol}//${url.host}${url.pathname}`;
    this.redis = new Redis({
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: unescaped(url.username) || undefined,
      password: unescaped(url.password) || url.searchParams.get("password") || process.env.WARREN_REDIS_PASSWORD,
      // Servers that share an address tell their clients apart by this name, which may not be an IP address.
      tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
      // That check needs INFO, and complains on the console. `checkServer` does its work.
      enableReadyCheck: false,
      lazyConnect: true,
      connectTimeout: CONNECT_MS,
      disconnectTimeout: 100,
      // BullMQ wants commands to wait for a reconnection. `wait` ends that wait.
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.reached && !this.lost.signal.aborted ? 250 : null),
    });
    this.redis.on("error", (error) => {
      this.lastError = error;
    });
  }

  static async open(url: string, note: (text: string) => void): Promise<RedisConnection> {
    const connection = new RedisConnection(url);
    const { redis } = connection;
    const deadline = setTimeout(() => connection.lost.abort(new Error(CAUSES.ETIMEDOUT)), CONNECT_MS);
    try {
      await connection.wait(redis.connect().then(() => connection.checkServer(note)));
    } catch (error) {
      connection.close();
      if (error instanceof InputError) throw error;
      throw new InputError(`Cannot reach Redis at ${connection.address}: ${causeOf(connection.lastError ?? error)}.`);
    } finally {
      clearTimeout(deadline);
    }
    connection.reached = true;
    const silent = `Lost Redis at ${connection.address}: it has not answered for ${SILENCE_MS / 1000} s.`;
    const giveUp = (): void => connection.lost.abort(new RunFailure(silent));
    connection.stopWatching = watchForHang(() => String(connection.beats), SILENCE_MS, giveUp);
    return connection;
  }

  /** Aborts, with the error to report, once Redis has been silent for too long. */
  get signal(): AbortSignal {
    return this.lost.signal;
  }

  get forBullMq(): { connection: Redis; prefix: string; skipVersionCheck: boolean } {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** For errors that are retried in the background. One that no retry will cure ends the connection. */
  readonly onError = (error: unknown): void => {
    const refusal = this.refusalIn(error);
    if (refusal !== undefined) this.lost.abort(refusal);
  };

  /** Waits for Redis, but not beyond its loss. */
  wait<Result>(reply: Promise<Result>): Promise<Result> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal.reason);
      const refused = (error: unknown): void =>
        reject(
          this.refusalIn(error) ??
            (this.reached ? new RunFailure(`Redis at ${this.address} failed: ${causeOf(error)}.`) : error),
        );
      if (signal.aborted) giveUp();
      signal.addEventListener("abort", giveUp);
      reply.then(resolve, refused).finally(() => signal.removeEventListener("abort", giveUp));
    });
  }

  close(): void {
    this.stopWatching();
    this.lost.abort(new RunFailure(`The connection to ${this.address} is closed.`));
    this.redis.disconnect();
  }

  private async checkServer(note: (text: string) => void): Promise<void> {
    const { redis } = this;
    const info = await redis.info();
    const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1];
    const [version, policy = "noeviction"] = ["redis_version", "maxmemory_policy"].map(field);
    if (field("cluster_enabled") === "1")
      throw this.unusable("it is in cluster mode, and Warren needs a single server");
    if (Number.parseFloat(version ?? "") < OLDEST_VERSION)
      throw this.unusable(`it is version ${version}, and Warren needs ${OLDEST_VERSION} or later`);
    await redis.select(redis.options.db ?? 0);
    await redis.eval("return redis.call('DEL', KEYS[1])", 1, `${PREFIX}:probe`);
    if (policy !== "noeviction")
      note(
        `Note: Redis at ${this.address} may drop jobs when it is full: its maxmemory-policy is ${policy}. Set it to noeviction.`,
      );
  }

  private refusalIn(error: unknown): InputError | undefined {
    const remedy = REMEDIES.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
    return remedy === undefined ? undefined : this.unusable(`${remedy}. It said: ${causeOf(error)}`);
  }

  private unusable(why: string): InputError {
    return new InputError(`Cannot use Redis at ${this.address}: ${why}.`);
  }
}

/** What was typed is not repeated, because it may hold a password. */
function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An unescaped / ? or # in a password would make its start look like the host and port.
  const plain = url !== undefined && /^(\/\d*)?$/.test(url.pathname) && !`${url.search}${url.hash}`.includes("@");
  if (plain && /^rediss?:$/.test(url.protocol) && url.hostname !== "") return url;
  throw new InputError(
    "--queue needs an address such as redis://localhost:6379 or rediss://user:password@host:6380/0. " +
      "In a password, write / ? and # as %2F %3F and %23.",
  );
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (/^NOAUTH/.test(message)) return "it needs a password";
  if (/^WRONGPASS/.test(message)) return "it refuses the user or the password";
  // Redis quotes the arguments of a command that it does not know, and that may be the one that logs in.
  return CAUSES[errorCode(error)] ?? message.replace(/,? with args beginning.*/s, "").replace(/\.$/, "");
}
