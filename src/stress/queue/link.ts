import { Redis } from "ioredis";
import { InputError, messageOf, RunFailure } from "../../core/errors.js";
import { watchForHang } from "../../engine/threads/watchdog.js";
import { errorCode } from "../../host/files.js";

const CONNECT_MS = 4000;
/** A Redis that has been reached may restart, or drop off the network, for this long. */
const SILENCE_MS = 15_000;
const PING_MS = 1000;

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
  private readonly lost = new AbortController();
  private stopPinging = (): void => {};
  private reached = false;
  private lastError: unknown;

  private constructor(text: string) {
    const url = parseAddress(text);
    this.address = `${url.protocol}//${url.host}${url.pathname}`;
    this.redis = new Redis({
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: unescaped(url.username) || undefined,
      password: unescaped(url.password) || url.searchParams.get("password") || process.env.WARREN_REDIS_PASSWORD,
      tls: url.protocol === "rediss:" ? {} : undefined,
      lazyConnect: true,
      connectTimeout: CONNECT_MS,
      disconnectTimeout: 100,
      // BullMQ wants commands to wait for a reconnection. `bounded` ends that wait.
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.reached && !this.lost.signal.aborted ? 250 : null),
    });
    this.redis.on("error", (error) => {
      this.lastError = error;
    });
  }

  static async open(url: string): Promise<RedisConnection> {
    const link = new RedisConnection(url);
    const { redis } = link;
    const deadline = setTimeout(() => link.lost.abort(new Error(CAUSES.ETIMEDOUT)), CONNECT_MS);
    try {
      await link.bounded(redis.connect().then(() => redis.select(redis.options.db ?? 0)));
    } catch (error) {
      link.close();
      throw new InputError(`Cannot reach Redis at ${link.address}: ${causeOf(link.lastError ?? error)}.`);
    } finally {
      clearTimeout(deadline);
    }
    link.reached = true;
    link.keepPinging();
    return link;
  }

  /** Aborts, with the error to report, once Redis has been silent for too long. */
  get signal(): AbortSignal {
    return this.lost.signal;
  }

  /** Waits for Redis, but not beyond its loss. */
  bounded<Result>(reply: Promise<Result>): Promise<Result> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal.reason);
      const refused = (error: unknown): void =>
        reject(this.reached ? new RunFailure(`Redis at ${this.address} failed: ${causeOf(error)}.`) : error);
      if (signal.aborted) giveUp();
      signal.addEventListener("abort", giveUp);
      reply.then(resolve, refused).finally(() => signal.removeEventListener("abort", giveUp));
    });
  }

  close(): void {
    this.stopPinging();
    this.lost.abort(new RunFailure(`The connection to ${this.address} is closed.`));
    this.redis.disconnect();
  }

  private keepPinging(): void {
    let pongs = 0;
    const timer = setInterval(
      () =>
        this.redis.ping().then(
          () => pongs++,
          () => {},
        ),
      PING_MS,
    );
    const silent = `Lost Redis at ${this.address}: it has not answered for ${SILENCE_MS / 1000} s.`;
    const stopWatching = watchForHang(
      () => String(pongs),
      SILENCE_MS,
      () => this.lost.abort(new RunFailure(silent)),
    );
    this.stopPinging = () => {
      clearInterval(timer);
      stopWatching();
    };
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

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (/^NOAUTH/.test(message)) return "it needs a password";
  if (/^WRONGPASS/.test(message)) return "it refuses the user or the password";
  // Redis quotes the arguments of a command that it does not know, and that may be the one that logs in.
  return CAUSES[errorCode(error)] ?? message.replace(/,? with args beginning.*/s, "").replace(/\.$/, "");
}
