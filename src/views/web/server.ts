import type { IncomingMessage } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import type { RemoteSeat } from "../../match/remote.js";
import { shortestOnThread } from "../../tools/check/check.js";
import { Connection, follow } from "./connection.js";
import { type Answer, type PageOptions, type PageServer, refusal, servePage } from "./page-server.js";
import { RECORDING_PATH, recordingName, SOCKET_PATH } from "./protocol.js";
import { readRequest } from "./requests.js";
import { SHORTEST_MS } from "./win-keeper.js";

export { servePage };

/** For each seat, so that one cannot keep the others out. */
const MAX_PAGES = 16;
const MAX_MESSAGE_BYTES = 16 * 1024;
const MAX_MESSAGES_A_SECOND = 1000;
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
/** A page that has not answered one ping by the next is gone, as when a laptop was shut. */
const PING_MS = 15_000;
const CLOSE_MS = 1000;
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

interface SeatOptions extends Pick<PageOptions, "port" | "host"> {
  /** The clock of a watched or replayed run starts with the first page, unless this is set. */
  readonly staysPaused?: boolean;
}

/** Shows seats to browsers, each at a secret address of its own. Call it before their match's `begin()`. */
export async function serveSeats(seats: readonly RemoteSeat[], options: SeatOptions): Promise<PageServer> {
  const served = await servePage({
    ...options,
    addresses: seats.length,
    answer: async (_, path, address) => (path === RECORDING_PATH ? recording(seats[address]) : undefined),
  });
  const audiences = seats.map((seat) => new Audience(seat, !options.staysPaused && seat.status.mode !== "play"));
  const audienceFor = (request: IncomingMessage): Audience | undefined => audiences[served.admit(request) ?? -1];
  const sockets = new WebSocketServer({
    server: served.server,
    path: SOCKET_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient({ req }, decide) {
      const audience = audienceFor(req);
      if (audience === undefined) decide(false, 403);
      else decide(audience.pages.size < MAX_PAGES, 503);
    },
  });
  sockets.on("connection", (socket, request) => audienceFor(request)?.accept(socket));
  return {
    ...served,
    async close() {
      for (const audience of audiences) audience.close();
      const open = [...sockets.clients];
      sockets.close();
      await Promise.all(open.map(hangUp));
      await served.close();
    },
  };
}

async function recording(seat: RemoteSeat): Promise<Answer> {
  const status = seat.status;
  if (status.cannotRecord !== undefined) return refusal(403, status.cannotRecord);
  const headers = {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename="${recordingName(status)}"`,
  };
  return { status: 200, headers, body: await seat.recording() };
}

/** The pages of one seat. */
class Audience {
  readonly pages = new Set<Connection>();
  private readonly chronicle;
  /** What the match was last told: the number of the game, and whether any page was open. */
  private announced = "";
  private isClosed = false;

  constructor(
    private readonly seat: RemoteSeat,
    private awaitsFirstPage: boolean,
  ) {
    this.chronicle = follow(seat, this.pages, (scenario, seed) => {
      const { game, plan } = seat.match;
      return shortestOnThread(game, { scenario, seed, load: plan.address.load, timeMs: SHORTEST_MS });
    });
    seat.listen({ change: () => this.announce() });
  }

  accept(socket: WebSocket): void {
    const page = new Connection(this.seat, this.chronicle, (message) =>
      socket.bufferedAmount > MAX_UNSENT_BYTES ? socket.terminate() : socket.send(JSON.stringify(message)),
    );
    const isFlooding = floodGauge();
    socket.on("message", (data) => {
      if (socket.readyState !== socket.OPEN) return;
      const request = readRequest(String(data));
      if (request === undefined) socket.close(POLICY_VIOLATION, "That is not a request.");
      else if (isFlooding()) socket.close(POLICY_VIOLATION, "That is too many requests.");
      else void page.receive(request);
    });
    socket.on("close", () => {
      this.pages.delete(page);
      page.hush();
      this.announce();
    });
    // ws closes the socket itself after a message that is too long or malformed.
    socket.on("error", () => {});
    dropIfSilent(socket);
    this.pages.add(page);
    this.announce();
    if (this.awaitsFirstPage) void this.seat.request({ type: "resume" });
    this.awaitsFirstPage = false;
  }

  /** Each page is left with the last picture, which after a failure is the one worth seeing. */
  close(): void {
    this.isClosed = true;
    for (const page of this.pages) page.flush();
  }

  private announce(): void {
    const { seat } = this;
    const isPresent = this.pages.size > 0;
    const now = `${seat.status.gamesBefore} ${isPresent}`;
    if (!seat.isRemote || this.isClosed || now === this.announced) return;
    this.announced = now;
    void seat.request({ type: "presence", isPresent });
  }
}

/** Returns a function that counts a message, and says whether there have been too many in this second. */
function floodGauge(): () => boolean {
  let [second, count] = [0, 0];
  return () => {
    const now = Math.floor(performance.now() / 1000);
    [second, count] = [now, now === second ? count + 1 : 1];
    return count > MAX_MESSAGES_A_SECOND;
  };
}

function dropIfSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const pinging = setInterval(() => {
    if (hasAnswered) socket.ping();
    else socket.terminate();
    hasAnswered = false;
  }, PING_MS).unref();
  socket.on("pong", () => {
    hasAnswered = true;
  });
  socket.on("close", () => clearInterval(pinging));
}

async function hangUp(socket: WebSocket): Promise<void> {
  const closed = new Promise((done) => socket.once("close", done));
  const impatience = setTimeout(() => socket.terminate(), CLOSE_MS);
  socket.close(GOING_AWAY);
  await closed;
  clearTimeout(impatience);
}
