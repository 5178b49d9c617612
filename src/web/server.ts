import type { Server } from "node:http";
import { WebSocketServer } from "ws";
import { messageOf } from "../core/errors.js";
import type { Stage } from "../engine/session/stage.js";
import { Connection } from "./connection.js";
import { isOwnRequest } from "./guards.js";
import { type Answer, type PageServer, refusal, servePage } from "./page-server.js";
import { RECORDING_PATH, SOCKET_PATH } from "./protocol.js";
import { Story } from "./story.js";

export { type Answer, refusal, servePage };

const MAX_PAGES = 16;
const MAX_MESSAGE_BYTES = 16 * 1024;

/** Shows a stage to browsers on this machine. Call it before `stage.begin()`. With no port, a free one is taken. */
export async function serveStage(stage: Stage, { port }: { port: number | undefined }): Promise<PageServer> {
  const served = await servePage({
    port,
    answer: async (_, path) => (path === RECORDING_PATH ? recording(stage) : undefined),
  });
  const dropPages = acceptPages(served.server, stage);
  return { ...served, close: () => dropPages().then(served.close) };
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
