import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { InputError, messageOf } from "../core/errors.js";
import type { Stage } from "../engine/session/stage.js";
import { Connection } from "./connection.js";
import { isOwnRequest, LOOPBACK, SAFETY_HEADERS } from "./guards.js";
import { type PageFile, readPageFiles } from "./page-files.js";
import { RECORDING_PATH, SOCKET_PATH } from "./protocol.js";
import { Story } from "./story.js";

const MAX_PAGES = 16;
const MAX_HTTP_CONNECTIONS = 128;
const MAX_MESSAGE_BYTES = 16 * 1024;

interface StageServer {
  readonly url: string;
  close(): Promise<void>;
}

interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Buffer;
}

/** Shows a stage to browsers on this machine. Call it before `stage.begin()`. With no port, a free one is taken. */
export async function serveStage(stage: Stage, options: { port: number | undefined }): Promise<StageServer> {
  const files = readPageFiles();
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(request, stage, files);
    response.writeHead(status, { ...SAFETY_HEADERS, ...headers }).end(body);
  });
  server.maxConnections = MAX_HTTP_CONNECTIONS;
  const port = await listen(server, options.port ?? 0);
  const dropPages = acceptPages(server, stage);
  return {
    url: `http://${LOOPBACK}:${port}/`,
    async close() {
      await dropPages();
      const closed = new Promise((done) => server.close(done));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const problem = inUse ? "is in use" : `cannot be opened (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${problem}. Choose another with --port, or leave --port out for a free one.`);
  }
  return (server.address() as AddressInfo).port;
}

async function answer(request: IncomingMessage, stage: Stage, files: Map<string, PageFile>): Promise<Answer> {
  if (!isOwnRequest(request, "optional")) return refusal(403, "Open the address that Warren printed.");
  if (request.method !== "GET" && request.method !== "HEAD") return refusal(405, "Only GET and HEAD are answered.");
  const [path] = (request.url ?? "").split("?");
  if (path === RECORDING_PATH) return recording(stage);
  const file = files.get(path);
  if (file === undefined) return refusal(404, "There is no such page.");
  return { status: 200, headers: { "Content-Type": file.type }, body: file.body };
}

async function recording(stage: Stage): Promise<Answer> {
  const { revealed, title, seed } = stage.status();
  if (!revealed) return refusal(403, "The recording holds the game's secrets. Finish the game, or play with --reveal.");
  const name = `${title.replace(/[^\w-]+/g, "-").slice(0, 60)}-${seed}.warren`;
  const headers = {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename="${name}"`,
  };
  try {
    return { status: 200, headers, body: await stage.recording() };
  } catch (error) {
    return refusal(500, messageOf(error));
  }
}

function refusal(status: number, text: string): Answer {
  return { status, headers: { "Content-Type": "text/plain; charset=utf-8" }, body: `${text}\n` };
}

/** Connects each page's socket to the stage. Returns the function that drops them all. */
function acceptPages(server: Server, stage: Stage): () => Promise<void> {
  const story = new Story();
  const pages = new Set<Connection>();
  const change = (): void => {
    for (const page of pages) page.changed();
  };
  const stopListening = stage.listen({
    change,
    report(report) {
      story.add(report);
      change();
    },
  });
  stage.failed.catch((error) => {
    story.failure = messageOf(error);
    change();
  });

  let awaitsFirstPage = stage.status().mode !== "play";
  const sockets = new WebSocketServer({
    server,
    path: SOCKET_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient({ req }, decide) {
      if (!isOwnRequest(req, "required")) decide(false, 403);
      else decide(pages.size < MAX_PAGES, 503);
    },
  });
  sockets.on("connection", (socket) => {
    const page = new Connection(socket, stage, story);
    pages.add(page);
    socket.on("close", () => pages.delete(page));
    if (awaitsFirstPage) stage.resume();
    awaitsFirstPage = false;
  });

  return async () => {
    stopListening();
    sockets.close();
    await Promise.all([...pages].map((page) => page.close()));
  };
}
