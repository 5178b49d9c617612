import { useEffect, useState } from "react";
import type { Results } from "../protocol.js";
import { ask } from "./api.js";

/** Quick changes, such as typing, are examined together. */
const SETTLE_MS = 120;

/** The latest of each result. One that is `stale` is about an earlier text. */
export type Latest = { readonly [Part in keyof Results]?: Results[Part] & { readonly stale: boolean } };

/** Has the server examine each text, and drops the work on the one before. `setting` is a change to make first. */
export function useResults(text: string, isConnected: boolean, setting?: string): Latest {
  const [parts, setParts] = useState<Record<string, { about: string; value: object }>>({});
  useEffect(() => {
    if (!isConnected) return undefined;
    const stop = new AbortController();
    const listen = async (): Promise<void> => {
      const { body } = await ask("examine", { text, setting }, stop.signal);
      const reader = (body as NonNullable<typeof body>).pipeThrough(new TextDecoderStream()).getReader();
      for (let unfinished = "", read = await reader.read(); !read.done; read = await reader.read()) {
        const lines = (unfinished + read.value).split("\n");
        unfinished = lines.pop() ?? "";
        for (const [part, value] of lines.flatMap((line) => Object.entries<object>(JSON.parse(line)))) {
          setParts((before) => ({ ...before, [part]: { about: text, value } }));
        }
      }
    };
    // If the server has gone, the results stay stale, and the workspace says why.
    const timer = setTimeout(() => listen().catch(() => {}), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [text, isConnected, setting]);
  return Object.fromEntries(
    Object.entries(parts).map(([part, { about, value }]) => [part, { ...value, stale: about !== text }]),
  );
}
