import { useState } from "react";
import type { Settings } from "../protocol.js";
import { useListener } from "./use-listener.js";

/** An option may have any name, such as "seed", so in an address it follows this. */
const SET = "set.";

const read = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** What follows the "#". It works in a file as on any host, and reaches no server. `visit` counts the changes. */
export function useAddress(): { readonly params: URLSearchParams; readonly visit: number } {
  const [address, setAddress] = useState({ params: read(), visit: 0 });
  // Unlike "hashchange", this also tells of a step between two games that have one address.
  useListener("popstate", () => setAddress(({ visit }) => ({ params: read(), visit: visit + 1 })));
  return address;
}

/** It counts as a visit even if the address stays the same. */
export function goTo(address: string): void {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function addressOf(parts: Record<string, string | number | undefined>): string {
  const given = Object.entries(parts).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `#${new URLSearchParams(given)}`;
}

export function settingParts(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [SET + name, value]));
}

/** Undefined if the address sets no option. */
export function settingsIn(params: URLSearchParams): Settings | undefined {
  const given = [...params].flatMap(([name, value]) => (name.startsWith(SET) ? [[name.slice(SET.length), value]] : []));
  return given.length === 0 ? undefined : Object.fromEntries(given);
}
