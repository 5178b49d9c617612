import { type WebSocket, WebSocketServer } from "ws";
import type { RemoteSeat } from "../../match/remote.js";
import { shortestOnThread } from "../../tools/check/check.js";
import { Connection, follow } from "./connection.js";
import { hasToken, isOwnRequest } from "./guards.js";
import { type Answer, type PageServer, refusal, servePage } from "./page-server.js";
import { RECORDING_PATH, recordingName, SOCKET_PATH } from "./protocol.js";
import { readRequest } from "./requests.js";
import { SHORTEST_MS } from "./win-keeper.js";

export { servePage };

const MAX_PAGES = 16;
const MAX_MESSAGE_BYTES = 16 * 1024;
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
const CLOSE_MS = 1000;
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

interface SeatOptions {
  /** With none, a free one is taken. */
  readonly port: number | undefined;
  /** The clock of a watched or replayed run starts with the first page, unless this is set. */
  readonly staysPaused?: boolean;
}

/** Shows a seat to browsers on this machine. Call it before `seat.match.begin()`. */
export async function serveSeat(seat: RemoteSeat, { port, staysPaused }: SeatOptions): Promise<PageServer> {
  const served = await servePage({
    port,
    answer: async (_, path) => (path === RECORDING_PATH ? recording(seat) : undefined),
  });
  const dropPages = acceptPages(served, seat, !staysPaused && seat.status.mode !== "play");
  return { ...served, close: () => dropPages().then(served.close) };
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

/** Connects each page's socket to the seat. Returns the function that drops them all. */
function acceptPages({ server, token }: PageServer, seat: RemoteSeat, awaitsFirstPage: boolean): () => Promise<void> {
  const pages = new Set<Connection>();
  const chronicle = follow(seat, pages, (scenario, seed) => {
    const { game, plan } = seat.match;
    return shortestOnThread(game, { scenario, seed, load: plan.address.load, timeMs: SHORTEST_MS });
  });
  const sockets = new WebSocketServer({
    server,
    path: SOCKET_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient({ req }, decide) {
      if (!isOwnRequest(req, "required") || !hasToken(req, token)) decide(false, 403);
      else decide(pages.size < MAX_PAGES, 503);
    },
  });
  sockets.on("connection", (socket) => {
    const page = new Connection(seat, chronicle, (message) =>
      socket.bufferedAmount > MAX_UNSENT_BYTES ? socket.terminate() : socket.send(JSON.stringify(message)),
    );
    pages.add(page);
    socket.on("message", (data) => {
      const request = readRequest(String(data));
      if (request === undefined) socket.close(POLICY_VIOLATION, "That is not a request.");
      else void page.receive(request);
    });
    socket.on("close", () => {
      pages.delete(page);
      page.hush();
    });
    // ws closes the socket itself after a message that is too long or malformed.
    socket.on("error", () => {});
    if (awaitsFirstPage) void seat.request({ type: "resume" });
    awaitsFirstPage = false;
  });

  return async () => {
    // Each page is left with the last picture, which after a failure is the one worth seeing.
    for (const page of pages) page.flush();
    const open = [...sockets.clients];
    sockets.close();
    await Promise.all(open.map(hangUp));
  };
}

async function hangUp(socket: WebSocket): Promise<void> {
  const closed = new Promise((done) => socket.once("close", done));
  const impatience = setTimeout(() => socket.terminate(), CLOSE_MS);
  socket.close(GOING_AWAY);
  await closed;
  clearTimeout(impatience);
}
