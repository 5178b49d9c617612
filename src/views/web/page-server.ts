import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline, Readable } from "node:stream";
import { InputError, messageOf } from "../../core/errors.js";
import { drawToken, hasToken, isOwnRequest, LOOPBACK, SAFETY_HEADERS } from "./guards.js";
import { builtFile, pageHtml } from "./page-files.js";
import { PUZZLES_PATH } from "./protocol.js";

const MAX_HTTP_CONNECTIONS = 128;
/** These are the same for everyone, and a browser asks for them without the token. */
const OPEN_PATHS = ["/page.css", "/page.js", PUZZLES_PATH];

export interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Readable;
}

export interface PageServer {
  /** It holds the token. */
  readonly url: string;
  readonly token: string;
  readonly server: Server;
  close(): Promise<void>;
}

export interface PageOptions {
  /** With none, a free one is taken. */
  readonly port?: number;
  readonly page?: "main" | "editor";
  /** The script to give at /engine.js, for a page that plays by itself. */
  readonly engine?: string;
  /** Asked first, about each request that comes from the page itself. */
  answer?(request: IncomingMessage, path: string): Promise<Answer | undefined>;
}

/** Serves one of the built pages to browsers on this machine. Files are read once, so no request ever names one. */
export async function servePage({ port = 0, page = "main", engine, answer }: PageOptions): Promise<PageServer> {
  const token = drawToken();
  const html = pageHtml(`<link rel="stylesheet" href="page.css">`, `<script src="page.js"></script>`);
  const files = new Map([
    ["/", found("text/html", html)],
    ["/page.css", found("text/css", builtFile(`${page}.css`))],
    ["/page.js", found("text/javascript", builtFile(`${page}.js`))],
    ["/engine.js", engine === undefined ? undefined : found("text/javascript", engine)],
  ]);
  const respond = async (request: IncomingMessage): Promise<Answer> => {
    const reads = request.method === "GET" || request.method === "HEAD";
    const [path] = (request.url ?? "").split("?");
    if (!isOwnRequest(request, "optional")) return refusal(403, "Open the address that Warren printed.");
    if (!OPEN_PATHS.includes(path) && !hasToken(request, token))
      return refusal(403, "Open the whole address that Warren printed, with its token.");
    const own = reads || isOwnRequest(request, "required") ? await answer?.(request, path) : undefined;
    if (!reads) return own ?? refusal(405, "Only GET and HEAD are answered.");
    if (path === PUZZLES_PATH)
      return found("application/json", JSON.stringify(await (await import("./puzzles.js")).puzzles()));
    return own ?? files.get(path) ?? refusal(404, "There is no such page.");
  };
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await respond(request).catch((error) => refusal(500, messageOf(error)));
    response.writeHead(status, { ...SAFETY_HEADERS, ...headers });
    if (body instanceof Readable) pipeline(body, response, () => {});
    else response.end(body);
  });
  server.maxConnections = MAX_HTTP_CONNECTIONS;
  return {
    url: `http://${LOOPBACK}:${await listen(server, port)}/?token=${token}`,
    token,
    server,
    async close() {
      const closed = new Promise((done) => server.close(done));
      server.closeAllConnections();
      await closed;
    },
  };
}

export function found(type: string, body: string): Answer {
  return { status: 200, headers: { "Content-Type": `${type}; charset=utf-8` }, body };
}

export function refusal(status: number, text: string): Answer {
  return { ...found("text/plain", `${text}\n`), status };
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
