import { useEffect, useState } from "react";

interface Address {
  readonly params: URLSearchParams;
  /** Counts up each time that the user goes to an address. */
  readonly visit: number;
}

const read = (visit: number): Address => ({ params: new URLSearchParams(location.hash.slice(1)), visit });

/** What follows the "#". It works in a file as on any host, and reaches no server. */
export function useAddress(): Address {
  const [address, setAddress] = useState(() => read(0));
  useEffect(() => {
    const changed = (): void => setAddress(({ visit }) => read(visit + 1));
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, []);
  return address;
}

export function addressOf(parts: Record<string, string | number | undefined>): string {
  const given = Object.entries(parts).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `#${new URLSearchParams(given)}`;
}
