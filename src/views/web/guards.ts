import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIPv6 } from "node:net";

export const LOOPBACK = "127.0.0.1";

/** A host as it stands in an address: in lower case, and an IPv6 one in brackets. */
export function hostIn(host: string, port: number | undefined): string {
  const bare = host.replace(/^::ffff:(?=\d+\.)|%.*/g, "");
  return new URL(`http://${isIPv6(bare) ? `[${bare}]` : bare}:${port}`).host;
}

/**
 * Whether a request comes from our own page. The Host stops a site whose name was rebound to this machine, and the Origin
 * stops any other site. A browser leaves the Origin out when it navigates, but never when it opens a socket. `name` is
 * what the server was told to listen on.
 */
export function isOwnRequest(
  { headers, socket }: IncomingMessage,
  name: string,
  origin: "required" | "optional",
): boolean {
  const { localAddress = LOOPBACK, localPort } = socket;
  if (headers.host === undefined || localPort === undefined) return false;
  if (![LOOPBACK, "localhost", name, localAddress].some((host) => hostIn(host, localPort) === headers.host))
    return false;
  return headers.origin === undefined ? origin === "optional" : headers.origin === `http://${headers.host}`;
}

export function drawToken(): string {
  return randomBytes(16).toString("hex");
}

/** Whether a request knows the secret part of the printed address. It stops the machine's other users. */
export function hasToken({ url = "" }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(new URLSearchParams(url.split("?")[1]).get("token") ?? "");
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}

export const SAFETY_HEADERS: Readonly<Record<string, string>> = {
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};
