import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { type AddressInfo, isIP, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { pipeline, Readable } from "node:stream";
import { InputError, messageOf } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { drawToken, hasToken, hostIn, isOwnRequest, LOOPBACK, SAFETY_HEADERS } from "./guards.js";
import { builtFile, pageHtml } from "./page-files.js";
import { PUZZLES_PATH } from "./protocol.js";

const MAX_CONNECTIONS = 1024;
/** So that one machine cannot keep the others out. */
const MAX_CONNECTIONS_A_MACHINE = 128;
const REQUEST_TIMEOUT_MS = 30_000;
const EVERY_ADDRESS = ["0.0.0.0", "::"];
/** These are the same for everyone, and a browser asks for them without the token. */
const OPEN_PATHS = ["/page.css", "/page.js", PUZZLES_PATH];

export interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Readable;
}

export interface PageServer {
  /** Each holds a token of its own. `url` is the first. */
  readonly urls: readonly string[];
  readonly url: string;
  /** What to tell the user, if other machines can reach it. */
  readonly warning: string | undefined;
  readonly server: Server;
  /** Which of the addresses a page's request for a socket comes from, if any. */
  admit(request: IncomingMessage): number | undefined;
  close(): Promise<void>;
}

export interface PageOptions {
  /** With none, a free one is taken. */
  readonly port?: number;
  /** The name or address to listen on. The default is loopback. */
  readonly host?: string;
  /** How many secret addresses it has. The default is 1. */
  readonly addresses?: number;
  readonly page?: "main" | "editor";
  /** The script to give at /engine.js, for a page that plays by itself. */
  readonly engine?: string;
  /** Asked first, about each request that comes from the page itself. */
  answer?(request: IncomingMessage, path: string, address: number): Promise<Answer | undefined>;
}

/** Serves one of the built pages to browsers. Files are read once, so no request ever names one. */
export async function servePage(options: PageOptions): Promise<PageServer> {
  const { port = 0, addresses = 1, page = "main", engine, answer } = options;
  const host = checkedHost(options.host ?? LOOPBACK);
  const tokens = Array.from({ length: addresses }, drawToken);
  const addressOf = (request: IncomingMessage): number | undefined => {
    const address = tokens.findIndex((token) => hasToken(request, token));
    return address < 0 ? undefined : address;
  };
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
    const address = addressOf(request);
    if (!isOwnRequest(request, host, "optional")) return refusal(403, "Open the address that Warren printed.");
    if (!OPEN_PATHS.includes(path) && address === undefined)
      return refusal(403, "Open the whole address that Warren printed, with its token.");
    const isAsked = address !== undefined && (reads || isOwnRequest(request, host, "required"));
    const own = isAsked ? await answer?.(request, path, address) : undefined;
    if (!reads) return own ?? refusal(405, "Only GET and HEAD are answered.");
    if (path === PUZZLES_PATH)
      return found("application/json", JSON.stringify(await (await import("./puzzles.js")).puzzles()));
    return own ?? files.get(path) ?? refusal(404, "There is no such page.");
  };
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, async (request, response) => {
    const { status, headers, body } = await respond(request).catch((error) => refusal(500, messageOf(error)));
    response.writeHead(status, { ...SAFETY_HEADERS, ...headers });
    if (body instanceof Readable) pipeline(body, response, () => {});
    else response.end(body);
  });
  limitConnections(server);
  const bound = await listen(server, port, host);
  const shown = EVERY_ADDRESS.includes(bound.address) ? networkAddress() : host;
  const urls = tokens.map((token) => `http://${hostIn(shown, bound.port)}/?token=${token}`);
  const isLoopback = /^(127\.|::1$)/.test(bound.address);
  return {
    urls,
    url: urls[0],
    warning: isLoopback
      ? undefined
      : "Note: Other machines can reach this server, and nothing that it sends is encrypted.",
    server,
    admit: (request) => (isOwnRequest(request, host, "required") ? addressOf(request) : undefined),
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

function checkedHost(typed: string): string {
  const host = typed.trim().replace(/^\[(.*)\]$/, "$1");
  if (isIP(host) !== 0 || (/^[\w.-]*[a-z][\w.-]*$/i.test(host) && URL.canParse(`http://${host}`))) return host;
  throw new InputError(
    `--listen needs a name or an address of this machine, such as 0.0.0.0 for all of them, but found ${quote(typed)}. The port goes in --port.`,
  );
}

/** The address by which others on the network are likeliest to reach this machine. */
function networkAddress(): string {
  const all = Object.values(networkInterfaces()).flatMap((addresses = []) => addresses);
  return all.find(({ family, internal }) => family === "IPv4" && !internal)?.address ?? LOOPBACK;
}

function limitConnections(server: Server): void {
  const open = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on("connection", (socket) => {
    const alike = [...open].filter(({ remoteAddress }) => remoteAddress === socket.remoteAddress);
    if (alike.length >= MAX_CONNECTIONS_A_MACHINE) socket.destroy();
    else open.add(socket.once("close", () => open.delete(socket)));
  });
}

async function listen(server: Server, port: number, host: string): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EADDRNOTAVAIL" || code === "EAFNOSUPPORT" || syscall === "getaddrinfo")
      throw new InputError(`--listen: ${quote(host)} is no address of this machine. 0.0.0.0 stands for all of them.`);
    const problem = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${problem}. Choose another with --port, or leave --port out for a free one.`);
  }
  return server.address() as AddressInfo;
}
